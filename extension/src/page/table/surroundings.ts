// The part of a page that belongs to a table: where its pager and its count may be.
import { childrenOf, isElement, lineage } from "../dom/dom";
import { type Found, shows, TABLES } from "./found";

const MAX_EACH_WAY = 1500;
const HEADINGS = "h1,h2,h3,h4,[role=heading]";
const WIDGETS = "dialog,[role=dialog],[class*=carousel],[class*=calendar],[class*=datepicker],[role=tablist]";

export interface Surroundings {
  /** The shown elements outside its rows, the nearest first. */
  all: HTMLElement[];
  /** Those from its heading down to the next heading. */
  section: Set<HTMLElement>;
}

const isRival = (el: HTMLElement): boolean =>
  el.matches(TABLES) && el.querySelector("th,[role=columnheader]") !== null && el.querySelector("td") !== null;

function inOrder({ el: list, rows }: Found): { before: HTMLElement[]; after: HTMLElement[] } {
  const own = new Set(rows);
  const line = new Set(lineage(list));
  const before: HTMLElement[] = [];
  const after: HTMLElement[] = [];
  let side = before;
  const visit = (el: HTMLElement): void => {
    if (own.has(el) || el.localName === "thead" || after.length > MAX_EACH_WAY) return;
    if (!line.has(el) && (!shows(el) || el.matches(WIDGETS))) return;
    if (el === list) side = after;
    if (!line.has(el)) side.push(el);
    if (line.has(el) || !isRival(el)) childrenOf(el).filter(isElement).forEach(visit);
  };
  visit(document.documentElement);
  return { before: before.slice(-MAX_EACH_WAY).reverse(), after };
}

const upTo = (elements: HTMLElement[], at: number): HTMLElement[] => (at < 0 ? elements : elements.slice(0, at));

const isHeading = (el: HTMLElement): boolean => el.matches(HEADINGS);

/** What stands between two tables belongs to the upper one, as far down as the lower one's heading. */
export function surroundings(found: Found): Surroundings {
  const { before, after } = inOrder(found);
  const rivalAbove = before.findIndex(isRival);
  const clear = upTo(before, rivalAbove);
  const heading = clear.findIndex(isHeading);
  const titled = heading < 0 && rivalAbove < 0 ? clear : clear.slice(0, heading + 1);
  const above = rivalAbove < 0 ? clear : titled;

  const rivalBelow = after.findIndex(isRival);
  const open = upTo(after, rivalBelow);
  const ownBelow = upTo(open, open.findIndex(isHeading));
  const below = rivalBelow < 0 ? open : ownBelow;

  const line = lineage(found.el);
  const distances = new Map<Element | null, number>(line.map((el, i) => [el, i]));
  const distance = (el: HTMLElement) => distances.get(lineage(el).find((at) => distances.has(at)) ?? null) ?? 0;
  const all = [...below, ...above.toReversed()]
    .map((el) => ({ el, distance: distance(el) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ el }) => el);
  return { all, section: new Set([...titled, ...ownBelow]) };
}
