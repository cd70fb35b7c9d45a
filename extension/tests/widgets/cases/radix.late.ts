import { chooses } from "../rig/setting";
import { holds, type Widget } from "../rig/widget";

export default [
  chooses("select", 'combobox "Fruit"', "Cherry", "cherry"),
  {
    name: "context menu",
    async act({ call, ref }) {
      const opened = await call("click_element", { text: "Minutes.docx", button: "right" });
      if (!opened.ok) return opened;
      return call("click_element", { ref: await ref('menuitem "Duplicate"') });
    },
    judge: holds(["Duplicate Minutes.docx"]),
  },
] satisfies Widget[];
