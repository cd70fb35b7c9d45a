// What a press is about: the row that holds the control, or the rows that are selected.

import type { Facts } from "../../gen/link/types.gen";
import { lineage } from "../dom/dom";
import { labelsOf } from "../read/label-text";
import { BUTTONS, classesOf, sizeOf, wordsOf } from "./parts";

const MAX_ROW = 160;
const MAX_LISTED = 10;
const ROW_DEPTH = 7;
const ROW_SIZE = 200;
const ROWS = "tr,li,[role=row],[role=listitem]";
const NO_ROWS = "nav,thead,[role=navigation],[role=menu],[role=menubar],[role=toolbar],[role=tablist]";
const BOXES = "[type=checkbox],[role=checkbox]";
const TICKED = "input[type=checkbox]:checked:not([role=switch]),[role=checkbox][aria-checked=true]";
const SELECTED = ":is(tr,[role=row])[aria-selected=true],tr.selected";

export const rowText = (row: HTMLElement): string => wordsOf(row, MAX_ROW, (inner) => inner.matches("[role=menu]"));

/** One of several like boxes, each with a control of the same kind. */
function isRepeated(at: HTMLElement, kind: string): boolean {
  const isLike = (other: Element | null) =>
    other?.localName === at.localName && classesOf(other) === classesOf(at) && other.querySelector(kind);
  const named = classesOf(at) !== "" || at.localName === "article";
  return named && [at.previousElementSibling, at.nextElementSibling].some(isLike);
}

/** A row says something beside the control. A list of buttons, or a table that lays out a form, has none. */
export function rowAround(control: HTMLElement, dialog?: HTMLElement, kind = BUTTONS): HTMLElement | undefined {
  const own = wordsOf(control, MAX_ROW);
  for (const at of lineage(control).slice(1, ROW_DEPTH + 1)) {
    if (at === dialog || at === document.body || sizeOf(at) > ROW_SIZE) return undefined;
    if (at.closest(NO_ROWS) || !(at.matches(ROWS) || isRepeated(at, kind))) continue;
    if (wordsOf(at, MAX_ROW, (inner) => inner === control).replace(own, "") !== "") return at;
  }
  return undefined;
}

export function selection(): Pick<Facts, "selected" | "count"> {
  const rows = new Set<HTMLElement>(document.querySelectorAll<HTMLElement>(SELECTED));
  for (const box of document.querySelectorAll<HTMLElement>(TICKED)) {
    const isSetting = labelsOf(box).some((label) => wordsOf(label, MAX_ROW) !== "");
    const row = box.closest<HTMLElement>(ROWS) ?? (isSetting ? undefined : rowAround(box, undefined, BOXES));
    if (row) rows.add(row);
  }
  const shown = [...rows].filter((row) => !row.closest(NO_ROWS) && row.checkVisibility());
  return shown.length > 0 ? { selected: shown.slice(0, MAX_LISTED).map(rowText), count: shown.length } : {};
}
