import { basicSetup, EditorView } from "codemirror";
import { offer } from "../rig/offer";
import { sourceText } from "../rig/stock";

function editor(parent: HTMLElement, height: string) {
  const extensions = [basicSetup, EditorView.theme({ "&": { height } })];
  return new EditorView({ doc: sourceText(600), parent, extensions });
}

offer({
  "find a line"(root) {
    const view = editor(root, "400px");
    return () => view.state.doc.line(555).text;
  },
  "as tall as its text"(root) {
    const view = editor(root, "auto");
    return () => ({ rows: [["text"], ...[...view.state.doc.iterLines()].map((line) => [line])], moved: scrollY !== 0 });
  },
});
