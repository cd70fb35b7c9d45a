import { extractsAll } from "../rig/extraction";
import { showsAll, type Widget } from "../rig/widget";

export default [
  { name: "find a line", act: ({ call }) => call("find_in_page", { query: "value555" }), judge: showsAll },
  extractsAll("as tall as its text"),
] satisfies Widget[];
