// The mark of a recording, and the toast of a workflow that has started by itself.
import { discard, layer, piece } from "./layer";

const TOAST_MS = 5000;

/** Returns the function that removes the note. */
export function showNote(text: string, className = ""): () => void {
  const note = piece(`badge raised note ${className}`, layer());
  note.role = "status";
  note.textContent = text;
  return () => discard(note);
}

export function toast(text: string): void {
  setTimeout(showNote(text), TOAST_MS);
}
