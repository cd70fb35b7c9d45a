// What a watch needs of a frame beside its lines.
import { queryAll } from "../dom/dom";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { bySelector } from "../target/find-element";

const ITEMS = "tr,li,[role=row],[role=listitem]";
const MAX_TEXT = 200_000;

/** A line for each row or item, so that a difference names the one that changed. */
function linesIn(el: HTMLElement): string[] {
  const items = [...el.querySelectorAll<HTMLElement>(ITEMS)].filter(isVisible);
  return [el, ...items].map((part) => textOf(part, { limit: MAX_TEXT, skip: (inner) => inner.matches(ITEMS) }));
}

export function whole(selector: string): { selected: string[]; password: boolean; status?: number } {
  const matches = selector && bySelector(selector) ? queryAll(selector) : [];
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    selected: matches.filter(isVisible).flatMap(linesIn),
    password: queryAll("input[type=password]").some(isVisible),
    status: load?.responseStatus,
  };
}
