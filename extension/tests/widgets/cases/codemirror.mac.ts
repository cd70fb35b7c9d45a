import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "replace",
    act: async ({ call, ref }) => call("fill_input", { ref: await ref('"Notes"'), value: "new" }),
    judge: holds("new"),
  },
  {
    name: "chords",
    async act({ call, ref }) {
      await call("press_key", { ref: await ref('"Notes"'), key: "Control+End" });
      return call("press_key", { key: "Control+Backspace" });
    },
    judge: holds("old one\nold "),
  },
] satisfies Widget[];
