import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "radios",
    act: async ({ call, ref }) => call("click_element", { ref: await ref('radio "Large"') }),
    judge: holds("l"),
  },
  {
    name: "switch",
    act: async ({ call, ref }) => call("fill_input", { ref: await ref('switch "Offers"'), value: "true" }),
    judge: holds([false, true]),
  },
] satisfies Widget[];
