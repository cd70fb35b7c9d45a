// Learns which changes a page keeps making by itself, such as a clock's or a ticker's, so that none is waited for.
import { isElement } from "./dom";

/** Changes to one kind of thing that are closer together than this are one streak. */
const STREAK_MS = 120;
const KEPT = 500;

const streaks = new Map<string, { first: number; last: number }>();

function sortOf(el: Element | null | undefined): string {
  const sort = el ? `${el.localName}.${el.classList[0] ?? ""}#${el.getAttribute("id") ?? ""}` : "";
  return sort.replace(/\d+/g, "");
}

/** Alike for the cells of a table, and for an element and its replacement. */
function kindOf(node: Node): string {
  const el = isElement(node) ? node : node.parentElement;
  return [el, el?.parentElement, el?.parentElement?.parentElement].map(sortOf).join(" ");
}

function firstOf(kind: string, now: number): number {
  const streak = streaks.get(kind);
  return streak && now - streak.last < STREAK_MS ? streak.first : now;
}

/** When the streak of changes to such a node began, or `now` if there is none. */
export const goesOnSince = (node: Node, now: number): number => firstOf(kindOf(node), now);

/** Returns when the streak began that a change belongs to. */
export function noteChange({ target }: MutationRecord, now: number): number {
  const kind = kindOf(target);
  const first = firstOf(kind, now);
  if (streaks.size >= KEPT) streaks.clear();
  streaks.set(kind, { first, last: now });
  return first;
}
