import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "font awesome",
    act: async ({ call, ref }) => call("click_element", { ref: await ref('button "print"') }),
    judge: holds(["print"]),
  },
  {
    name: "ligatures",
    async act({ call, ref }) {
      await call("click_element", { ref: await ref('button "Balance"') });
      return call("click_element", { ref: await ref('button "shopping cart"') });
    },
    judge: holds(["balance", "cart"]),
  },
] satisfies Widget[];
