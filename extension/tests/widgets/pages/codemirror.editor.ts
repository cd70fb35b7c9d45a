import { basicSetup, EditorView } from "codemirror";
import { offer } from "../rig/offer";

offer({
  code(parent) {
    const height = EditorView.theme({ "&": { height: "300px" } });
    const view = new EditorView({ parent, doc: "let old = 1;\n".repeat(300), extensions: [basicSetup, height] });
    return () => view.state.doc.toString();
  },
});
