import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "day",
    act: async ({ call, ref }) => call("fill_input", { ref: await ref('"Arrival"'), value: "2027-03-04" }),
    judge: holds(["2027-03-04"]),
  },
] satisfies Widget[];
