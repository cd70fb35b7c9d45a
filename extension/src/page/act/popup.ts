// Closes what the focused field has opened over another control, such as its suggestions.
import { alphanumeric, fold, label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { nextFrame } from "../dom/activity";
import { focusedElement, holds, lineage } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { takesTyping } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { isSecret } from "../read/secrets";
import { currentValue } from "../read/states";
import { textAround } from "./tags";
import { boxOf, listsOf } from "./widget";

/** How far a popup may be from its field's edge. */
const GAP = 24;
/** Many lists stay for a moment after their field is left, so that a click on them can land. */
const CLOSING_MS = 500;
const DIALOGS = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true],[popover]";

let noted: { field: HTMLElement; popup: HTMLElement } | undefined;

const floats = (el: HTMLElement): boolean => /absolute|fixed/.test(getComputedStyle(el).position);

/** Whether a layer lies just under or over an element, in line with it. A bar across the window belongs to no field. */
function isAnchored(layer: HTMLElement, anchor: HTMLElement): boolean {
  const [a, b] = [layer.getBoundingClientRect(), anchor.getBoundingClientRect()];
  const anyNear = (...gaps: number[]) => gaps.some((gap) => Math.abs(gap) <= GAP);
  const [left, right] = [a.left - b.left, a.right - b.right];
  const isBar = a.width >= document.documentElement.clientWidth;
  return !isBar && anyNear(a.top - b.bottom, a.bottom - b.top) && anyNear(left, right, (left + right) / 2);
}

/** The field's popup that an element is in, if any. */
function popupAround(el: Element, field: HTMLElement): HTMLElement | undefined {
  const lists = listsOf(field);
  const anchors = [field, boxOf(field)];
  const isOwn = (layer: HTMLElement) =>
    lists.some((list) => holds(layer, list)) || anchors.some((anchor) => isAnchored(layer, anchor));
  return lineage(el).find((at) => !holds(at, field) && floats(at) && isOwn(at));
}

/** Says whether `hit` is in a popup of the focused field that `target` can do without, and keeps it for closePopup. */
export function notePopup(hit: HTMLElement, target: Element): boolean {
  const field = focusedElement();
  noted = undefined;
  if (!field || !(takesTyping(field) || field.role === "combobox") || holds(target, field)) return false;
  const popup = popupAround(hit, field);
  if (popup && !popupAround(target, field)) noted = { field, popup };
  return noted !== undefined;
}

async function closes(popup: HTMLElement): Promise<boolean> {
  const isOpen = () => popup.isConnected && isVisible(popup);
  const end = performance.now() + CLOSING_MS;
  do await nextFrame();
  while (isOpen() && performance.now() < end);
  return !isOpen();
}

/** A script's key reaches a field that has been left, and the browser does not empty a search box for it. */
function sendEscape(field: HTMLElement): void {
  const key = { key: "Escape", code: "Escape", keyCode: 27, bubbles: true, cancelable: true, composed: true };
  for (const type of ["keydown", "keyup"]) field.dispatchEvent(new KeyboardEvent(type, key));
}

/** Leaves the field, as the coming click would. Escape is a last resort, and none where it might close a dialog. */
export async function closePopup(): Promise<void> {
  if (!noted) return;
  const { field, popup } = noted;
  const control = controlOf(field);
  const typed = takesTyping(field) ? currentValue(field) : "";
  const mayBeInDialog = lineage(field).some((at) => at.matches(DIALOGS) || floats(at));
  field.blur();
  if (!(await closes(popup)) && !mayBeInDialog) {
    sendEscape(field);
    await closes(popup);
  }
  const left = currentValue(field);
  const becameTag = left.trim() === "" && textAround(field).includes(fold(typed));
  if (typed.trim() === "" || alphanumeric(left) === alphanumeric(typed) || becameTag) return;
  const shown = isSecret(field, control.name) ? "something else" : quote(left, 200);
  throw new Refusal("fill", `Not done: ${label(control)} was left to close its list, and it now holds ${shown}.`);
}
