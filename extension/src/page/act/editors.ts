// Editors that keep their text to themselves, and draw only a part of it. They give it up and take it through the
// clipboard's events, which are made here and never touch the system's clipboard.
import type { Handle } from "../../shared/markup";
import { focusedElement, is } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { isVisible } from "../dom/visibility";

/** Whether an element only takes the keys of an editor that is painted around it. */
export function isPainted(el: HTMLElement): boolean {
  if (!el.checkVisibility({ visibilityProperty: true })) return false;
  if (is(el, "textarea")) return !el.readOnly && (el.offsetWidth <= 2 || el.offsetHeight <= 2 || !isVisible(el));
  return Boolean((el as { editContext?: unknown }).editContext);
}

/** Says whether the editor took the event. */
function send(handle: Handle, type: "copy" | "paste", clipboardData: DataTransfer): boolean {
  const event = new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !(focusedElement() ?? elementOf(handle)).dispatchEvent(event);
}

/** Unlike typing, a paste gets no closing brackets and no indents added. Says whether the editor took it. */
export function pasteInto(handle: Handle, text: string): boolean {
  const data = new DataTransfer();
  data.setData("text/plain", text);
  return send(handle, "paste", data);
}

/** The selected text, or null if the editor leaves copying to the browser. */
export function copyFrom(handle: Handle): string | null {
  const data = new DataTransfer();
  send(handle, "copy", data);
  return data.types.includes("text/plain") ? data.getData("text/plain") : null;
}
