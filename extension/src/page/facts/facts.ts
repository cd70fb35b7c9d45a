// Gathers what the hub's gate judges a press by. Nothing is decided here, and no language is known.
import type { Facts } from "../../gen/link/types.gen";
import { is } from "../dom/dom";
import { declaredBy, questionsOf } from "./declared";
import { looksOf } from "./looks";
import { dialogAround, passageAround } from "./passage";
import { pickersIn } from "./pickers";
import { rowAround, rowText, selection } from "./rows";

/** A select beside a button, as for a bulk action, does nothing until that button is pressed. */
function waits(field: HTMLElement | undefined, control: HTMLElement): boolean {
  if (!field || field === control || !is(field, "select") || field.hasAttribute("onchange")) return false;
  return field.form !== null || field.parentElement?.contains(control) === true;
}

/** `control` is what a click or Enter presses, and `form` its form or group of fields. */
export function factsOf(control: HTMLElement, form?: HTMLElement, field?: HTMLElement): Facts {
  const dialog = dialogAround(control);
  const row = rowAround(control, dialog);
  return {
    lang: control.closest("[lang]")?.getAttribute("lang") ?? undefined,
    ...looksOf(control),
    waits: waits(field, control),
    declared: declaredBy(control),
    ...questionsOf(control),
    ...passageAround(control, dialog, row),
    ...(row ? { row: rowText(row) } : selection()),
    pickers: form && pickersIn(form),
  };
}
