import "../rig/pose-as-mac";
import { basicSetup, EditorView } from "codemirror";
import { offer } from "../rig/offer";

function editor(parent: HTMLElement) {
  const named = EditorView.contentAttributes.of({ "aria-label": "Notes" });
  const view = new EditorView({ doc: "old one\nold two", extensions: [basicSetup, named], parent });
  return () => view.state.doc.toString();
}

offer({ replace: editor, chords: editor });
