import { extractsAll, found } from "../rig/extraction";
import { holds, type Widget } from "../rig/widget";

export default [
  extractsAll("from the middle"),
  extractsAll("wide and pinned"),
  {
    name: "tick a far row",
    act: async (hands) => hands.call("click_element", { ref: await found(hands, "Part 150", "checkbox") }),
    judge: holds([150]),
  },
] satisfies Widget[];
