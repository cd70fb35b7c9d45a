import { TOKEN } from "../../rig/hub";
import { holds, type Widget } from "../rig/widget";

export default [
  {
    name: "drop",
    async act({ call, hub }) {
      const headers = { Authorization: `Bearer ${TOKEN}`, "Content-Type": "application/octet-stream" };
      await fetch(`${hub.url}/api/v1/files?name=receipt.txt`, { method: "POST", headers, body: "12 teas" });
      return call("upload_file", { text: "Drop a receipt here", file: "receipt.txt" });
    },
    judge: holds(["receipt.txt: 12 teas"]),
  },
  {
    name: "open",
    act: async ({ call, ref }) => call("click_element", { ref: await ref('"Recipes"'), count: 2 }),
    judge: holds(["recipes"]),
  },
] satisfies Widget[];
