import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { offer } from "../rig/offer";

offer({
  text(root) {
    root.innerHTML = '<b id="caption">Message</b><div style="width:480px;border:1px solid gray"></div>';
    const editor = new Editor({
      element: root.querySelector("div"),
      extensions: [StarterKit],
      content: "<p>Old <strong>text</strong></p><ul><li>More</li></ul>",
      editorProps: { attributes: { "aria-labelledby": "caption" } },
    });
    return () => editor.getText({ blockSeparator: "\n" }).trimEnd();
  },
});
