import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "cell",
    async act({ call, ref }) {
      await call("click_element", { text: "South", count: 2 });
      return call("fill_input", { ref: await ref("textbox"), value: "Cellar", submit: true });
    },
    judge: holds(["North", "Cellar"]),
  },
] satisfies Widget[];
