// Scrolls an element into the part of the window that fixed and sticky bars leave free.
import { centreOf, elementAt, holds, lineage } from "../dom/dom";
import { isPane } from "../dom/panes";

const STEP = 6;

const isPinned = (el: Element): boolean => /^(fixed|sticky)$/.test(getComputedStyle(el).position);

/** The middle of the longest stretch from 0 to `length` where `isFree` holds. */
function middleOfGap(length: number, isFree: (at: number) => boolean): number | undefined {
  let best: { start: number; end: number } | undefined;
  let start = 0;
  for (let end = 0; end < length; end += STEP) {
    if (!isFree(end)) start = end + STEP;
    else if (!best || end - start > best.end - best.start) best = { start, end };
  }
  return best && (best.start + best.end) / 2;
}

function clearAlong(el: HTMLElement, sideways: boolean): void {
  const panes = lineage(el).filter((at) => at !== el && isPane(at, getComputedStyle(at), sideways));
  const { x, y } = centreOf(el);
  const goal = middleOfGap(sideways ? innerWidth : innerHeight, (at) => {
    const hit = sideways ? elementAt(at, y) : elementAt(x, at);
    if (!hit || (panes[0] && !holds(panes[0], hit))) return false;
    return !lineage(hit).some((layer) => isPinned(layer) && !holds(layer, el));
  });
  if (goal === undefined) return;
  for (const pane of [...panes, window]) {
    const distance = centreOf(el)[sideways ? "x" : "y"] - goal;
    if (Math.abs(distance) < 1) return;
    pane.scrollBy({ [sideways ? "left" : "top"]: distance, behavior: "instant" });
  }
}

export function scrollClearOfBars(el: HTMLElement): void {
  for (const sideways of [false, true]) {
    const { x, y } = centreOf(el);
    if (holds(el, elementAt(x, y))) return;
    clearAlong(el, sideways);
  }
}
