import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "context",
    async act({ call, ref }) {
      await call("click_element", { text: "Packing", button: "right" });
      return call("click_element", { ref: await ref('menuitem "Archive"') });
    },
    judge: holds(["Archive Packing"]),
  },
] satisfies Widget[];
