// A form's field as a person reads it.

import { is } from "../dom/dom";
import { FIELDS, isOn, TOGGLES, VALUED } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { releasedName } from "./released-names";
import { isSecret } from "./secrets";
import { currentValue } from "./states";

const LISTED_OPTIONS = 100;

export function namesItsField(el: HTMLElement): boolean {
  if (!is(el, "label") || !el.control || el.closest("td,th,dt")) return false;
  return el.control.matches(FIELDS) && !el.control.ariaLabel && isVisible(el.control);
}

export function fieldText(el: HTMLElement, role: string, inCell = false): string {
  // Watches compare this text with what they have stored.
  const name = releasedName(el, role);
  let value = VALUED.has(role) && !isSecret(el, name) ? currentValue(el) : "";
  if (TOGGLES.has(role)) value = isOn(el) ? "☑" : "☐";
  if (is(el, "select") && !isSecret(el, name)) {
    const options = [...el.options].filter((option) => !option.disabled).map((option) => option.label);
    value += ` (${options.slice(0, LISTED_OPTIONS).join(", ")})`;
  }
  if (inCell || !name) return value;
  return `${name.replace(/[\s:*]+$/, "")}: ${value.trim() || "–"}`;
}
