import { extractsAll, found } from "../rig/extraction";
import { holds, showsAll, type Widget } from "../rig/widget";

export default [
  extractsAll("virtual table"),
  extractsAll("fixed header"),
  {
    name: "read and scroll",
    async act({ call, ref }) {
      return call("scroll_page", { ref: await ref("pane"), direction: "bottom" });
    },
    judge: showsAll,
  },
  {
    name: "tree",
    act: async (hands) => hands.call("click_element", { ref: await found(hands, "Part 120", "treeitem") }),
    judge: holds([120]),
  },
] satisfies Widget[];
