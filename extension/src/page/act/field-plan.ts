// Tells the worker how a field takes a value.

import type { Control, Handle } from "../../shared/markup";
import { is, lineage, queryAll } from "../dom/dom";
import { controlOf, verified } from "../dom/handles";
import { FIELDS, isOn, roleOf, takesTyping } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { isSecret } from "../read/secrets";
import { type When, whensIn } from "./date-words";
import { EXAMPLES, pageLanguages } from "./dates";
import { isPainted } from "./editors";
import { type Section, sectionsAt } from "./sections";
import { hasRoomForTags } from "./tags";
import { faceOf, isExpanded, layerOf, selectBehind, standInFor, wrappersOf } from "./widget";

export type FieldKind =
  "text" | "editor" | "painted" | "native" | "toggle" | "choice" | "stepper" | "file" | "readonly" | "none";

export interface FieldPlan extends Control {
  kind: FieldKind;
  /** The boxes of a value that is split over several, such as a code or a phone number, from this one on. */
  boxes: { handle: Handle; length: number }[];
  /** The value as a moment or a range, if it is one, and the field's sections for each. */
  whens: When[];
  sections: Section[][];
  /** Those in which the field may name a month. */
  languages: string[];
  /** What a person sees of a select whose own input is hidden. */
  face: Handle;
  picksDates: boolean;
  placeholder: string;
  secret: boolean;
  /** It has a list that opens, or stands for a native select. */
  suggests: boolean;
  /** It only searches the options of a hidden native select that takes several. */
  searches: boolean;
  /** It has room for tags. */
  wraps: boolean;
  /** It takes several lines. */
  lines: boolean;
  numeric: boolean;
  /** It edits a grid's cell, and so may go when it loses the focus. */
  inCell: boolean;
  /** Of a slider. */
  upright: boolean;
}

const LONGEST_BOX = 6;

export function kindOf(el: HTMLElement): FieldKind {
  const role = roleOf(el);
  if (role === "file") return "file";
  if (is(el, "select")) return "native";
  if (isOn(el) !== undefined) return "toggle";
  const chooses = /^(combobox|listbox)$/.test(role) || el.hasAttribute("aria-haspopup");
  const opensPicker = /dialog|grid/.test(el.ariaHasPopup ?? "");
  if (isPainted(el)) return "painted";
  if (el.matches("input[readonly],textarea[readonly],input[aria-readonly=true]"))
    return chooses && !opensPicker ? "choice" : "readonly";
  if (el.matches("[role=combobox] input[inputmode=none],input[role=combobox][inputmode=none]") && !opensPicker)
    return "choice";
  if (role === "spinbutton" && !is(el, "input")) return "stepper";
  if (is(el, "input") && el.type in EXAMPLES) return "native";
  if (takesTyping(el)) return el.isContentEditable ? "editor" : "text";
  if (chooses || el.querySelector(":scope > select")) return "choice";
  return role === "slider" || el.hasAttribute("aria-valuenow") ? "stepper" : "none";
}

function boxesFrom(el: HTMLElement): FieldPlan["boxes"] {
  const isBox = (at: HTMLElement): at is HTMLInputElement =>
    is(at, "input") && takesTyping(at) && at.maxLength > 0 && at.maxLength <= LONGEST_BOX;
  if (!isBox(el)) return [];
  const fieldsIn = (at: HTMLElement) => [...at.querySelectorAll<HTMLElement>(FIELDS)].filter(isVisible);
  const fields =
    lineage(el)
      .slice(1, 4)
      .map(fieldsIn)
      .find((found) => found.length > 1) ?? [];
  const following = fields.slice(fields.indexOf(el));
  const { top, height } = el.getBoundingClientRect();
  const end = following.findIndex((at) => !isBox(at) || Math.abs(at.getBoundingClientRect().top - top) > height);
  return following
    .slice(0, end < 0 ? undefined : end)
    .filter(isBox)
    .map((box) => ({ handle: controlOf(box).handle, length: box.maxLength }));
}

/** A label, or a wrapper around one field, stands for that field. A native select may have a stand-in. */
function fieldFor(given: HTMLElement): HTMLElement {
  let el = given;
  if (kindOf(el) === "none" || kindOf(el) === "choice") {
    const isOwn = (at: HTMLElement) => isPainted(at) || (isVisible(at) && !layerOf(at, given));
    const inner = is(el, "label")
      ? [el.control]
      : queryAll(`${FIELDS},[contenteditable],[role=textbox]`, el).filter(isOwn);
    if (inner.length === 1 && inner[0] && kindOf(inner[0]) !== "none") el = inner[0];
  }
  const labelled = kindOf(el) === "none" && el.id ? queryAll(`[aria-labelledby~="${CSS.escape(el.id)}"]`) : [];
  const [named, second] = labelled.filter((at) => kindOf(at) !== "none" && isVisible(at));
  if (named && !second && !el.matches("a,button,[role]")) el = named;
  // An editor may keep a second, read-only text area beside the element that takes its keys.
  const siblings = is(el, "textarea") && el.readOnly ? queryAll("[role=textbox]", el.parentElement ?? el) : [];
  el = siblings.find(isPainted) ?? el;
  const standIn = is(el, "select") ? standInFor(el) : undefined;
  return standIn ? fieldFor(standIn) : el;
}

/** A list that is never closed is a palette of commands, not a select. */
const seenClosed = new WeakSet<HTMLElement>();

function suggests(el: HTMLElement): boolean {
  if (isExpanded(el) !== true) seenClosed.add(el);
  if (el.closest("[role=combobox]") || el.ariaHasPopup === "listbox") return seenClosed.has(el);
  const hidesSelect = (at: HTMLElement) => at.querySelector(":scope > select")?.checkVisibility() === false;
  if (selectBehind(el)) return true;
  return el.parentElement !== null && hidesSelect(el.parentElement) && wrappersOf(el).length > 1;
}

const invitesClick = (el: HTMLElement): boolean => getComputedStyle(el).cursor === "pointer";

export function planField(handle: Handle, value: string): FieldPlan {
  const el = fieldFor(verified(handle));
  const control = controlOf(el);
  const whens = whensIn(value, pageLanguages());
  const kind = kindOf(el) === "readonly" && whens.length === 0 && invitesClick(el) ? "choice" : kindOf(el);
  const sections = whens.length > 0 ? sectionsAt(el, whens.length) : [];
  const typed = kind === "text" || kind === "editor";
  return {
    ...control,
    kind,
    boxes: boxesFrom(el),
    whens,
    sections,
    languages: pageLanguages(),
    face: el.closest("[role=combobox]") || sections.length > 0 ? controlOf(faceOf(el)).handle : control.handle,
    picksDates: /dialog|grid/.test(el.ariaHasPopup ?? ""),
    placeholder: el.getAttribute("placeholder") ?? "",
    secret: isSecret(el, control.name),
    suggests: kind === "text" && suggests(el),
    searches: kind === "text" && selectBehind(el)?.multiple === true,
    wraps: typed && hasRoomForTags(el),
    lines: !is(el, "input"),
    numeric: control.role === "spinbutton" || /numeric|decimal/.test(el.inputMode),
    inCell: el.closest("td,[role=gridcell]") !== null,
    upright: el.ariaOrientation === "vertical",
  };
}
