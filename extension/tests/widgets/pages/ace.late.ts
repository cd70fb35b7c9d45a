import ace from "ace-builds";
import "ace-builds/src-noconflict/mode-rust";
import { offer } from "../rig/offer";

offer({
  code(root) {
    root.innerHTML = '<h2>Script</h2><div id="editor" style="width:640px;height:320px">fn old() {}</div>';
    const editor = ace.edit("editor", { mode: "ace/mode/rust", textInputAriaLabel: "Script" });
    return () => editor.getValue();
  },
});
