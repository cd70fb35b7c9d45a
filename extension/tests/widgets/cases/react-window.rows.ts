import { extractsAll, found } from "../rig/extraction";
import { holds, type Widget } from "../rig/widget";

export default [
  extractsAll("uneven rows"),
  {
    name: "far and near buttons",
    async act(hands) {
      const near = await hands.ref('button "Track"');
      const far = await found(hands, "Part 177", 'button "Track"');
      await hands.call("click_element", { ref: near });
      return hands.call("click_element", { ref: far });
    },
    judge: holds([1, 177]),
  },
] satisfies Widget[];
