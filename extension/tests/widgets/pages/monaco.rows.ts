import { editor } from "monaco-editor/editor/editor.api.js";
import { offer } from "../rig/offer";
import { sourceText } from "../rig/stock";

offer({
  "find a line above"(root) {
    root.style.cssText = "height:600px;width:800px";
    const made = editor.create(root, { value: sourceText(300), minimap: { enabled: false } });
    made.setScrollTop(3000);
    return () => (made.getScrollTop() === 3000 ? made.getModel()?.getLineContent(12) : "The view has moved.");
  },
});
