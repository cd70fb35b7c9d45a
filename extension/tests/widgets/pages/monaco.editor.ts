import * as monaco from "monaco-editor";
import { offer } from "../rig/offer";

const editor = (options: monaco.editor.IStandaloneEditorConstructionOptions) => (root: HTMLElement) => {
  root.innerHTML = '<div style="height:300px"></div>';
  const value = "let old = 1;\nlet older = 2;";
  const made = monaco.editor.create(root.firstElementChild as HTMLElement, { value, language: "rust", ...options });
  return () => made.getValue();
};

offer({ code: editor({}), textarea: editor({ editContext: false }) });
