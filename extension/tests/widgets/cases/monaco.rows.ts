import { showsAll, type Widget } from "../rig/widget";

export default [
  { name: "find a line above", act: ({ call }) => call("find_in_page", { query: "value12 " }), judge: showsAll },
] satisfies Widget[];
