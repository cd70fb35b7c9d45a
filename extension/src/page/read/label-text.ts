// The words of a name, without the icons, the shortcuts and the passing remarks that stand among them.
import { squeeze, tidy } from "../../shared/markup";
import { referenced } from "../dom/dom";
import { takesTyping } from "../dom/roles";
import { type TextOptions, textOf } from "../dom/text";
import { generatedText, ligatureOf } from "./icons";

const CHORD = /(?:(?:ctrl|control|alt|option|shift|cmd|command|meta)\s?[-+]\s?|[⌘⌥⇧⌃]\s?\+?)+\S{1,6}?/.source;
const SHORTCUT = new RegExp(`\\s*(?:[[(]${CHORD}[\\])]|(?<=^|\\s)${CHORD})$`, "i");
const ACCESS_KEY = /\s*\[[A-Za-z/]\]$/;
/** An editor may tell a screen reader where its cursor is, which changes with each key. */
const CURSOR_PLACE = /(?:^|[,.;:–-]\s*)(?:cursor|caret|curseur)\b[^,]*\d.*$/i;
const REMARKS = "[role=alert],[role=tooltip],[aria-live],[class*=error i],[class*=invalid i],[class*=counter i]";
const TOOLTIPS = ["title", "data-bs-original-title", "data-original-title", "data-tooltip-content", "data-tooltip"];

export const withoutShortcut = (text: string): string => text.replace(SHORTCUT, "");

export const attribute = (el: Element, name: string): string => tidy(el.getAttribute(name) ?? "");

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

export function tooltipOf(el: HTMLElement): string {
  const tip = TOOLTIPS.map((name) => attribute(el, name)).find(Boolean) ?? "";
  return withoutShortcut(tip).replace(ACCESS_KEY, "");
}

const withoutIcons = (el: HTMLElement, style: CSSStyleDeclaration) => (ligatureOf(el, style) ? " " : undefined);

export const wordsOf = (el: HTMLElement, options: TextOptions = {}): string =>
  textOf(el, { spoken: true, swap: withoutIcons, ...options });

export function authoredName(el: HTMLElement): string {
  const label = withoutShortcut(attribute(el, "aria-label"));
  const own = label && takesTyping(el) ? label.replace(CURSOR_PLACE, "") : label;
  if (!el.hasAttribute("aria-labelledby")) return own;
  // A select is often labelled by its caption and by what shows its value, which lies in it.
  const sources = referenced(el, "aria-labelledby").filter((source) => source !== el || !own);
  const captions = el.matches("[role=combobox],[aria-haspopup=listbox]")
    ? sources.filter((at) => !el.contains(at))
    : [];
  return squeeze((captions.length > 0 ? captions : sources).map((source) => wordsOf(source)).join(" ")) || own;
}

/** A custom element's labels are known only to itself, so they are looked up. */
export function labelsOf(el: HTMLElement): HTMLLabelElement[] {
  if (!el.localName.includes("-")) return [...((el as HTMLInputElement).labels ?? [])];
  const root = el.getRootNode() as Document;
  const tied = el.id ? [...root.querySelectorAll<HTMLLabelElement>(`label[for="${CSS.escape(el.id)}"]`)] : [];
  const around = el.closest("label");
  return tied.length === 0 && around?.control === el ? [around] : tied;
}

/** A label that wraps its field may also hold an eye button, a counter or an error, all of which come and go. */
function captionIn(label: HTMLLabelElement, field: HTMLElement): string {
  const passes = (inner: HTMLElement) => label.contains(field) && inner.matches(`button,[role=button],${REMARKS}`);
  return (
    wordsOf(label, { skip: (inner) => inner === field || passes(inner) }) ||
    wordsOf(label, { skip: (inner) => inner === field }) ||
    generatedText(label)
  );
}

export const labelText = (el: HTMLElement): string =>
  squeeze(
    labelsOf(el)
      .map((label) => captionIn(label, el))
      .join(" "),
  );
