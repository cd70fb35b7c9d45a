// Records what the user puts into fields: one action for each field, which every further key replaces.
import { focusedElement, is } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { takesTyping } from "../dom/roles";
import { currentValue } from "../read/states";
import { meanings } from "../target/meaning";
import { endEffects, followEffects, plainLines } from "./effects";
import { type Described, newKey, see, tellAction } from "./observed";

/** An editor that takes keys itself has drawn them by then. */
const DRAWN_MS = 50;

let editing: { el: HTMLElement; key: string; element: Described; value?: string } | undefined;
/** Reads a rich editor after a key that it took for itself. */
let catchUp: (() => void) | undefined;

function contentOf(field: HTMLElement): string {
  if (!field.isContentEditable) return currentValue(field);
  // biome-ignore lint/performance/useDomNodeTextContent: only this keeps an editor's line breaks
  const text = field.innerText.replace(/[\u200B\uFEFF]/g, "");
  return text.replace(/\n{2,}/g, "\n").trim();
}

/** Ends the action of the field that is being edited. */
export function endEditing(): void {
  catchUp?.();
  editing = undefined;
}

function noteValue(field: HTMLElement): void {
  if (editing?.el !== field) {
    endEffects();
    const { element, lines } = see(() => field);
    editing = { el: field, key: newKey(), element };
    if (!takesTyping(field)) followEffects(editing.key, plainLines(lines));
  }
  const { key, element } = editing;
  const value = contentOf(field);
  if (value === editing.value) return;
  editing.value = value;
  // What is typed may show only now that it is a card's number.
  const secret = element.meaning?.secret || meanings([controlOf(field).handle])[0]?.secret;
  const verb = is(field, "select") ? "select" : element.role === "file" ? "upload" : "fill";
  const elements = [{ ...element, meaning: { ...element.meaning, secret } }];
  const action = { do: secret ? "fill" : verb, elements, value: secret ? "" : value } as const;
  tellAction({ key, action, typing: takesTyping(field) });
}

export function onInput(event: Event): void {
  const el = focusedElement()?.isContentEditable ? focusedElement() : (event.composedPath()[0] as HTMLElement);
  const field = el?.matches("input,select,textarea") || el?.isContentEditable ? el : focusedElement();
  if (field && !field.matches("[type=checkbox],[type=radio]")) noteValue(field);
}

/** Many rich editors cancel a key or a paste and draw its result themselves, so that no input event comes. */
export function onEditorInput(): void {
  const editor = focusedElement();
  if (!editor?.isContentEditable || catchUp) return;
  const before = contentOf(editor);
  const timer = setTimeout(() => catchUp?.(), DRAWN_MS);
  catchUp = () => {
    clearTimeout(timer);
    catchUp = undefined;
    if (editor.isConnected && contentOf(editor) !== before) noteValue(editor);
  };
}

/**
 * A tag field takes what was typed out of its box at a separator. Returns a function that says, once the page has
 * had the key, whether it did, and then puts the action back to what was typed before the key.
 */
export function expectTag(el: HTMLElement): (() => boolean) | undefined {
  const typed = editing;
  const value = typed?.value;
  if (typed?.el !== el || !value || typed.element.meaning?.secret || !is(el, "input")) return undefined;
  return () => {
    if (editing !== typed || el.value !== "") return false;
    tellAction({ key: typed.key, action: { do: "fill", elements: [typed.element], value }, typing: true });
    return true;
  };
}
