// Finds how a list goes on: by numbers, by arrows, by a button that adds rows, or by scrolling.
import type { Pager } from "../../gen/link/types.gen";
import type { Control, Handle } from "../../shared/markup";
import { is, lineage } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { overflows, paneAround } from "../dom/panes";
import { reacts } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { countOf, type Found, NAVIGATION } from "./found";
import { isNumbered, type Numbers, numbersAmong } from "./numbers";
import type { Stated } from "./stated";
import type { Surroundings } from "./surroundings";
import { destinationOf, inPagerMarkup, isOff, pageIn, type Way, wayOf } from "./ways";

export interface PagerFound extends Pick<Pager, "page" | "pages" | "doubtful"> {
  back?: Control;
  next?: Control;
  lastRow?: Handle;
}

type Arrows = Partial<Record<Way, HTMLElement>>;

const PRESSABLE = "a[href],button,input:is([type=button],[type=submit],[type=image]),[role=button],[role=link]";

function controlsIn({ all }: Surroundings): HTMLElement[] {
  const clickable = (el: HTMLElement) =>
    reacts(el) && el.childElementCount < 2 && !el.closest(PRESSABLE) && !el.matches("input,select,textarea");
  return all.filter(
    (el) => (el.matches(PRESSABLE) || (clickable(el) && !el.querySelector(PRESSABLE))) && isVisible(el),
  );
}

/** A link to the next record, site or step of a form is no pager, whatever it is called. */
function leavesTheList(el: HTMLElement): boolean {
  const form = is(el, "button") || is(el, "input") ? el.form : null;
  if (el.matches("[type=submit],button:not([type])") && form?.method === "post") return !inPagerMarkup(el);
  const url = destinationOf(el);
  if (!url || (url.origin === location.origin && (pageIn(url) ?? pageIn(location)) !== undefined)) return false;
  const stem = (path: string) => path.replace(/[/_-]?\d*(\.\w+)?\/?$/, "");
  if (url.origin !== location.origin || stem(url.pathname) !== stem(location.pathname)) return true;
  const record = new URLSearchParams(location.search).get("id") ?? /(\d+)\W*$/.exec(location.pathname)?.[1];
  const stays = url.pathname === location.pathname && (url.searchParams.get("id") ?? record) === record;
  return record !== undefined && !stays && !inPagerMarkup(el);
}

/** The nearest control of each way. A menu's "More" is not a list's. */
function arrowsAmong(controls: HTMLElement[], { section }: Surroundings): Arrows {
  const arrows: Arrows = {};
  for (const el of controls.filter((control) => !isNumbered(control) && !leavesTheList(control))) {
    const way = wayOf(el);
    const astray = (!section.has(el) || el.closest(NAVIGATION) !== null) && !inPagerMarkup(el);
    if (way && !el.ariaHasPopup && !(astray && way === "more")) arrows[way] ??= el;
  }
  return arrows;
}

/** Controls that say nothing that is understood are known by where they stand, around "1-20 of 31" or the numbers. */
function arrowsBeside(middle: HTMLElement, controls: HTMLElement[], list: HTMLElement): Arrows {
  const boxes = lineage(middle).filter((box, i) => i < 3 && !box.contains(list));
  const others = controls.filter((control) => !isNumbered(control) && !leavesTheList(control));
  const inside = boxes.map((box) => others.filter((control) => box.contains(control))).find((all) => all.length > 1);
  if (!inside || inside.some((control) => /\p{L}{2}/u.test(textOf(control)) && !inPagerMarkup(control))) return {};
  const [a, b, c, d] = inside;
  if (inside.length === 2) return { previous: a, next: b };
  return inside.length === 4 ? { first: a, previous: b, next: c, last: d } : {};
}

/** Where the window of numbers ends at the page shown, the control after it goes on. */
function afterNumbers({ box, controls: numbered, current = 0 }: Numbers, controls: HTMLElement[]) {
  const isEllipsis = (control: HTMLElement) => box.contains(control) && /^(…|\.{3})$/.test(textOf(control));
  const before = numbered.get(current - 1);
  const follows = (control: HTMLElement) =>
    before?.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING;
  return controls.find((control) => isEllipsis(control) && follows(control));
}

/** Numbers with none marked could be a rating's, unless something else says that there are pages. */
function trusted(numbers: Numbers | undefined, more: boolean): Numbers | undefined {
  if (!numbers || numbers.current || more || inPagerMarkup(numbers.box)) return numbers;
  return [...numbers.controls.values()].some(destinationOf) ? numbers : undefined;
}

function lastRowOf({ rows }: Found): Handle | undefined {
  const last = rows.at(-1);
  const scrolls = last && (paneAround(last, false) || overflows(document.scrollingElement ?? document.body, false));
  return scrolls ? controlOf(last).handle : undefined;
}

const usable = (...controls: (HTMLElement | undefined)[]) => controls.find((el) => el && !isOff(el));

/** `turnedTo` is the page that the hub has come to, if it has begun at the first. */
export function pagerOf(found: Found, near: Surroundings, stated: Stated, turnedTo?: number): PagerFound {
  const controls = controlsIn(near);
  const more = (stated.total ?? 0) > countOf(found);
  const numbers = trusted(numbersAmong(controls, found.el), more);
  const middle = stated.at ?? numbers?.box;
  let arrows = arrowsAmong(controls, near);
  if (middle && Object.keys(arrows).length === 0) arrows = arrowsBeside(middle, controls, found.el);
  const forward = arrows.next ?? arrows.more ?? (arrows.previous ? undefined : arrows.last);
  if (!numbers && !forward && !arrows.previous && !arrows.first) {
    const whole = stated.total === countOf(found);
    return { page: stated.page, pages: stated.pages, lastRow: whole ? undefined : lastRowOf(found) };
  }

  const page = numbers?.current ?? stated.page ?? (stated.from === 1 ? 1 : undefined);
  const counted = page ?? (forward ? undefined : turnedTo);
  const following = counted ? numbers?.controls.get(counted + 1) : undefined;
  const atEnd = stated.page !== undefined && stated.page === stated.pages;
  const next = atEnd ? undefined : usable(following, forward, numbers && afterNumbers(numbers, controls));
  const [lowest] = [...(numbers?.controls ?? [])].filter(([number]) => number < (page ?? 2));
  const back = page === 1 ? undefined : usable(numbers?.controls.get(1), arrows.first, lowest?.[1], arrows.previous);
  const telling = (el?: HTMLElement) => el && (inPagerMarkup(el) || destinationOf(el) || el === arrows.more);
  return {
    page: page ?? (numbers && counted),
    pages: stated.pages ?? numbers?.highest,
    back: back && controlOf(back, "button"),
    next: next && controlOf(next, "button"),
    doubtful: !middle && !more && !telling(next ?? back),
  };
}
