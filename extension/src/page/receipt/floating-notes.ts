// Toasts that no role and no class gives away: a few words that are put over the page.
import { clip } from "../../shared/markup";
import { isElement, OVERLAY_TAG } from "../dom/dom";
import { FIELDS } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";

const LONGEST = 300;
const MAX_ADDED = 20;
const NO_NOTE = `${FIELDS},table,dialog,[role$=dialog],[role=menu],[role=listbox],[role=option],[role=tooltip],${OVERLAY_TAG}`;

const floating = new Set<HTMLElement>();

const isFixed = (el: Element | null): boolean => el !== null && getComputedStyle(el).position === "fixed";

export function noteAdded(records: MutationRecord[]): void {
  const added = records
    .slice(0, MAX_ADDED)
    .flatMap(({ addedNodes }) => (addedNodes.length <= 3 ? [...addedNodes] : []));
  for (const el of added.filter(isElement)) {
    const { length } = el.textContent;
    if (!el.isConnected || length === 0 || length > LONGEST || el.closest(NO_NOTE) || el.querySelector(NO_NOTE))
      continue;
    const stack = el.parentElement;
    const isStacked = stack !== null && stack.textContent.length <= LONGEST * 2 && isFixed(stack);
    if (isFixed(el) || isStacked) floating.add(el);
  }
}

/** Those that show now, apart from the ones that are or hold a message with markup. */
export function floatingNotes(marked: HTMLElement[]): { el: HTMLElement; text: string }[] {
  for (const el of floating) if (!el.isConnected) floating.delete(el);
  return [...floating]
    .filter((el) => isVisible(el) && !marked.some((other) => el.contains(other) || other.contains(el)))
    .map((el) => ({ el, text: clip(textOf(el, { skip: (inner) => inner.matches("button") }), LONGEST) }));
}
