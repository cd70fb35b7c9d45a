// Finds the lists, grids and editors that draw only what is in view. They keep room for the rest, which stays blank.
import { childrenOf, is, isElement, isText, lineage, styleOf } from "../dom/dom";
import { noteWheelPane, overflows } from "../dom/panes";
import { noteRacks } from "../dom/reused-rows";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { ROWS } from "../table/layout";
import { WindowedList } from "./list";
import { isPage, scrollsItself, viewOf } from "./move";

/** What is lower than this holds no list, and is not looked into. */
const LOWEST = 60;
/** What is no higher than this is taken for one row. */
const HIGHEST_ROW = 150;
const HIGHEST_BLANK_LINE = 30;
/** What has drawn so many things draws them all. */
const MAX_DRAWN = 500;
const SOLID = "img,svg,canvas,video,iframe,object,embed,input,select,textarea";
/** Drawings and running text, which are most of a long page's elements and hold no list. */
const LISTLESS = new Set("svg h1 h2 h3 h4 h5 h6 a b i em strong small sup sub cite abbr time img br".split(" "));
const INLINE_SIZE = /(?:height|padding[\w-]*|basis|block-size):[^;]*?([\d.]+(?:e\+?\d+)?)px/g;

interface Span {
  top: number;
  bottom: number;
}

/** Scripts keep room by a size in an element's own style. */
function roomKeptBy(el: Element): number {
  const sizes = el.getAttribute("style")?.matchAll(INLINE_SIZE) ?? [];
  return Math.max(0, ...Array.from(sizes, ([, size]) => Number(size)));
}

export const hasText = (el: Element): boolean => /\S/.test(el.textContent) || textOf(el, { limit: 0 }) !== "";

const clips = (el: Element): boolean => overflows(el, false) && getComputedStyle(el).overflowY !== "visible";

/** The stretches that none of the spans covers. */
function gapsIn(spans: Span[], { top, bottom }: Span): Span[] {
  const gaps: Span[] = [];
  let reached = top;
  for (const span of [...spans.toSorted((a, b) => a.top - b.top), { top: bottom, bottom }]) {
    if (span.top > reached) gaps.push({ top: reached, bottom: span.top });
    reached = Math.max(reached, span.bottom);
  }
  return gaps;
}

/** What is drawn in an area, and the rack: the element whose children make up most of that. */
class Survey {
  readonly spans: Span[] = [];
  rack?: HTMLElement;
  room = 0;
  private best = 0;

  constructor(private readonly highestRow: number) {}

  /** Returns the height of the text in an element. */
  into(el: HTMLElement): number {
    const children = childrenOf(el).filter(isElement);
    const heights = new Map<number, number>();
    let width = 0;
    for (const child of children) {
      const box = child.getBoundingClientRect();
      const height = this.measure(child, box);
      if (height === 0) continue;
      heights.set(Math.round(box.top), Math.max(height, heights.get(Math.round(box.top)) ?? 0));
      width = Math.max(width, box.width);
    }
    const sum = [...heights.values()].reduce((a, b) => a + b, 0);
    const score = (sum - Math.max(0, ...heights.values())) * width;
    if (score > this.best && heights.size > 1) {
      this.best = score;
      this.rack = el;
    }
    return sum;
  }

  private measure(el: HTMLElement, box: DOMRect): number {
    const room = roomKeptBy(el);
    this.room = Math.max(this.room, room);
    const height = Math.max(box.height, box.height === 0 ? el.scrollHeight : 0);
    const isWhole = () =>
      el.childElementCount > MAX_DRAWN ||
      el.matches(SOLID) ||
      (el.matches(ROWS) && hasText(el)) ||
      clips(el) ||
      childrenOf(el).some((node) => isText(node) && /\S/.test(node.data));
    if (box.height === 0 && !el.checkVisibility() && getComputedStyle(el).display !== "contents") return 0;
    if (box.height === 0 || (height > this.highestRow && !isWhole())) return this.into(el);
    const text = hasText(el);
    if (text || height <= HIGHEST_BLANK_LINE || el.matches(SOLID) || el.querySelector(SOLID)) this.spans.push(box);
    return text ? height : 0;
  }
}

function extentOf(area: HTMLElement, pane: Element): Span {
  if (area !== pane) return area.getBoundingClientRect();
  const reversed = getComputedStyle(pane).flexDirection === "column-reverse";
  const top = viewOf(pane).top - pane.scrollTop - (reversed ? pane.scrollHeight - pane.clientHeight : 0);
  return { top, bottom: top + pane.scrollHeight };
}

/** A list fills the view, and has room for at least one more row out of it. */
function listIn(area: HTMLElement, pane: HTMLElement): WindowedList | undefined {
  const view = viewOf(pane);
  if (area.childElementCount > MAX_DRAWN || view.height < LOWEST) return undefined;
  const survey = new Survey(Math.min(HIGHEST_ROW, view.height * 0.6));
  survey.into(area);
  const rack = survey.rack ?? area.querySelector<HTMLElement>("[role=row]")?.parentElement;
  if (!rack || rack.childElementCount > MAX_DRAWN) return undefined;
  const extent = extentOf(area, pane);
  const room = Math.max(survey.room, area === pane ? 0 : roomKeptBy(area));
  const isKept = ({ top, bottom }: Span) => bottom - top <= room * 1.1 || (area === pane && bottom - top > view.height);
  const mayHaveRoom = gapsIn(survey.spans, extent).some((gap) => gap.bottom - gap.top > 12 && isKept(gap));
  if (!mayHaveRoom && !rack.querySelector("[role=gridcell],[role=cell]")) return undefined;

  const list = new WindowedList(area, pane, rack);
  const { moving, pitch } = list.draw();
  const inView = ({ top, bottom }: Span) => Math.min(bottom, view.bottom) - Math.max(top, view.top);
  const gaps = gapsIn([...survey.spans, ...moving], extent).filter(({ top, bottom }) => bottom - top >= pitch * 0.9);
  const drawn = (moving.at(-1)?.bottom ?? 0) - (moving[0]?.top ?? 0);
  const fills = moving.length >= (isPage(pane) ? 4 : 2) && drawn >= view.height / 2;
  list.hidesRows = fills && gaps.some((gap) => isKept(gap) && inView(gap) <= pitch * 1.5);
  return (list.hidesRows || list.across) && isVisible(pane) ? list : undefined;
}

/** An element that is no box of its own, such as a custom one, has no height whatever it holds. */
const mayHoldBoxes = (el: HTMLElement): boolean => childrenOf(el).some(isElement) && styleOf(el).display !== "none";

function candidatesIn(el: HTMLElement, areas: Map<HTMLElement, HTMLElement>, pane: HTMLElement): void {
  if (el.childElementCount > MAX_DRAWN) return;
  for (const child of childrenOf(el)) {
    if (!isElement(child) || LISTLESS.has(child.localName)) continue;
    const height = child.scrollHeight;
    if (height < LOWEST && (height > 0 || is(child, "code") || !mayHoldBoxes(child))) continue;
    const isPane = height > 0 && child !== document.body && clips(child);
    const isWide = height > 0 && overflows(child, true) && scrollsItself(child, true);
    if (isPane || (isWide && child.querySelector("[role=row]"))) areas.set(child, child);
    else if (roomKeptBy(child) >= HIGHEST_ROW) {
      const area = lineage(child).find(hasText);
      if (area && !areas.has(area) && area !== document.documentElement) areas.set(area, pane);
    }
    candidatesIn(child, areas, isPane || (child === document.body && isOwnPane(child)) ? child : pane);
  }
}

const isOwnPane = (body: HTMLElement): boolean =>
  clips(body) && getComputedStyle(document.documentElement).overflow !== "visible";

export function windowedLists(): WindowedList[] {
  const areas = new Map<HTMLElement, HTMLElement>();
  const page = document.scrollingElement as HTMLElement | null;
  if (page && document.documentElement) candidatesIn(document.documentElement, areas, page);
  const found: WindowedList[] = [];
  for (const [area, pane] of areas) {
    const isKnown = found.some((list) => list.pane === pane && list.area.contains(area));
    const list = isKnown || !(overflows(pane, false) || area === pane) ? undefined : listIn(area, pane);
    if (list) found.push(list);
  }
  // An editor's line numbers move with its text, in a box around both.
  const mirrors = (outer: WindowedList, inner: WindowedList) =>
    outer.pane !== inner.pane && !scrollsItself(outer.pane, false) && outer.pane.contains(inner.pane);
  const lists = found.filter((list) => !found.some((other) => mirrors(list, other)));
  for (const { pane, hidesRows } of lists) if (hidesRows && !scrollsItself(pane, false)) noteWheelPane(pane);
  noteRacks(lists.map(({ rack }) => rack));
  return lists;
}
