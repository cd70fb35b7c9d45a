// What follows a control's name: its value and its states.

import { type Control, quote } from "../../shared/markup";
import { is } from "../dom/dom";
import { isDisabled, isOn, roleOf, VALUED } from "../dom/roles";
import { textOf } from "../dom/text";
import { ownCaption } from "./field-names";
import { nearbyNumber } from "./nearby";
import { isReleased } from "./released";
import { isSecret } from "./secrets";

const VALUE_LIMIT = 1000;
const LISTED_OPTIONS = 12;

export function currentValue(el: HTMLElement): string {
  if (is(el, "select")) return [...el.selectedOptions].map((option) => option.label).join(", ");
  if (is(el, "input") && el.type === "file") return [...(el.files ?? [])].map((file) => file.name).join(", ");
  if (is(el, "input") || is(el, "textarea")) return el.value;
  const declared = el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow");
  return declared ?? (roleOf(el) === "slider" ? nearbyNumber(el) : textOf(el, { limit: 100_000 }));
}

function valueText(el: HTMLElement, { role, name }: Control): string {
  const value = role === "listbox" ? "" : currentValue(el);
  // An empty field is asked too, so that a password is known before it is typed and revealed.
  const secret = isSecret(el, name);
  const isCaption = value === name && !isReleased() && ownCaption(el) === name;
  let text = "";
  if (value.trim() && !isCaption) text = secret ? " = (hidden)" : ` = ${quote(value, VALUE_LIMIT)}`;
  if (value.length > VALUE_LIMIT) text += ` (${value.length} characters in all)`;
  if (is(el, "select")) {
    const { length } = el.options;
    const drawnOpen = (el.multiple || el.size > 1) && length <= LISTED_OPTIONS;
    const listed = drawnOpen ? `: ${[...el.options].map((option) => quote(option.label)).join(", ")}` : "";
    text += ` (${length} option${length === 1 ? "" : "s"}${listed})${el.multiple ? " multiple" : ""}`;
  }
  if (role === "slider" && el.matches("input,[role]")) {
    const bound = (side: string, otherwise: number) =>
      Number(el.getAttribute(side) ?? el.getAttribute(`aria-value${side}`) ?? otherwise);
    text += ` (${bound("min", 0)} to ${bound("max", 100)})`;
  }
  return text;
}

function fieldState(el: HTMLElement): string {
  let text = el.hasAttribute("readonly") || el.ariaReadOnly === "true" ? " readonly" : "";
  if ((el.hasAttribute("required") || el.ariaRequired === "true") && !currentValue(el)) text += " required";
  if (el.ariaInvalid === "true" || el.matches(":user-invalid")) text += " invalid";
  return text;
}

function openness(el: HTMLElement): string {
  const details = is(el, "summary") ? el.parentElement : null;
  const expanded = details ? String(details.hasAttribute("open")) : el.getAttribute("aria-expanded");
  if (expanded === null) return "";
  return expanded === "true" ? " expanded" : " collapsed";
}

/** Widgets without ARIA keep their state in a class. */
function classState(el: HTMLElement): string {
  const classes = el.getAttribute("class") ?? "";
  if (/(^|[\s_-])(open|opened|expanded)(\s|$)/.test(classes)) return " expanded";
  return /(^|[\s_-])(active|selected|checked)(\s|$)/.test(classes) ? " selected" : "";
}

/** A button that opens a list shows its choice, which a label then keeps out of its name. */
function choiceText(el: HTMLElement, { name }: Control): string {
  if (el.ariaHasPopup !== "listbox" || isReleased()) return "";
  const shown = textOf(el, { limit: VALUE_LIMIT });
  return /[\p{L}\p{N}]/u.test(shown) && !name.includes(shown) ? ` = ${quote(shown, VALUE_LIMIT)}` : "";
}

/** Empty, or begins with a space. */
export function stateOf(el: HTMLElement, control: Control): string {
  const { role } = control;
  if (role === "link" && el.getAttributeNames().every((name) => !name.startsWith("aria-"))) return "";
  return (VALUED.has(role) ? valueText(el, control) : choiceText(el, control)) + stateWords(el, role);
}

/** Each with a space before it. */
export function stateWords(el: HTMLElement, role: string): string {
  let text = VALUED.has(role) ? fieldState(el) : "";
  if (el.ariaChecked === "mixed" || (is(el, "input") && el.indeterminate)) text += " mixed";
  else if (isOn(el)) text += el.hasAttribute("aria-pressed") ? " pressed" : " checked";
  if (el.ariaSelected === "true") text += " selected";
  if (el.ariaCurrent && el.ariaCurrent !== "false") text += " current";
  text += openness(el);
  if (role === "clickable") text ||= classState(el);
  return isDisabled(el) ? `${text} disabled` : text;
}
