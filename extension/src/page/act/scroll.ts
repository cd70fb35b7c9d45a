// Scrolling of the page and of its inner panes.
import type { Scroll } from "../../gen/link/types.gen";
import type { Handle } from "../../shared/markup";
import { elementAt, isFrame, lineage, queryAll } from "../dom/dom";
import { frameIdOf } from "../dom/frames";
import { verified } from "../dom/handles";
import { isPane, overflows, paneAround } from "../dom/panes";
import { windowedLists } from "../windowed/detect";
import { lengthOf, moveTo, offsetOf, scrollsItself } from "../windowed/move";
import { scrollInTurns } from "./pacing";
import { wheelAround } from "./wheel";

type Direction = NonNullable<Scroll["direction"]>;

/** A step leaves some of the old screen in view. */
const STEP = 0.85;

let lastScrolled: Element | undefined;

const page = (): Element => document.scrollingElement ?? document.documentElement;

const centre = (): HTMLElement | null => elementAt(innerWidth / 2, innerHeight / 2);

/** What a person would scroll: a dialog's pane, else the page, else the pane in the middle of the screen. */
function mainPane(sideways: boolean): Element | undefined {
  const middle = paneAround(centre(), sideways);
  const floats = lineage(middle ?? null).some((at) => getComputedStyle(at).position === "fixed");
  return !floats && overflows(page(), sideways) ? page() : middle;
}

function largestPane(sideways: boolean): Element | undefined {
  const area = (el: Element) => el.clientWidth * el.clientHeight;
  return queryAll("*")
    .filter((el) => overflows(el, sideways) && isPane(el, getComputedStyle(el), sideways))
    .sort((a, b) => area(b) - area(a))[0];
}

/** The scrolled pane at whose visible top a reading starts, and that top. Undefined while nothing is scrolled. */
export function scrolledPane(): { pane: Element; top: number } | undefined {
  const onScreen = (el: Element) =>
    el.getBoundingClientRect().bottom > 0 && el.getBoundingClientRect().top < innerHeight;
  const pane = lastScrolled?.scrollTop && onScreen(lastScrolled) ? lastScrolled : mainPane(false);
  if (!pane?.scrollTop) return undefined;
  if (pane === page()) return { pane: document.documentElement, top: 0 };
  return { pane, top: Math.max(pane.getBoundingClientRect().top, 0) };
}

export type Scrolled = { frameId: number } | { moved: boolean; percent?: number };

function distance(direction: Direction, size: number, full: number): number {
  const step = size * STEP;
  return { up: -step, left: -step, down: step, right: step, top: -full, bottom: full }[direction];
}

async function scrollPane(pane: Element, direction: Direction, sideways: boolean, paced: boolean): Promise<Scrolled> {
  const size = sideways ? pane.clientWidth : pane.clientHeight;
  const full = sideways ? pane.scrollWidth : pane.scrollHeight;
  const by = distance(direction, size, full);
  const before = offsetOf(pane, sideways);
  const native = scrollsItself(pane, sideways);
  if (paced && native) await scrollInTurns(pane, sideways ? "left" : "top", by);
  else await moveTo(pane, sideways, before + by);
  lastScrolled = pane === page() ? undefined : pane;
  const after = offsetOf(pane, sideways);
  const length = native ? full : lengthOf(pane, sideways);
  return { moved: after !== before, percent: Math.min(Math.round((100 * Math.abs(after)) / (length - size)), 100) };
}

export async function scroll(handle: Handle | null, direction: Direction, paced: boolean): Promise<Scrolled> {
  const sideways = direction === "left" || direction === "right";
  const target = handle ? verified(handle) : undefined;
  windowedLists(); // notes those that move on the wheel alone as panes
  let pane = target ? paneAround(target, sideways) : mainPane(sideways);
  const middle = centre();
  const start = target ?? (pane ? undefined : middle);
  const wheeled = start && (await wheelAround(start, pane, sideways, (size, full) => distance(direction, size, full)));
  if (wheeled) return wheeled;
  if (!pane && target && overflows(page(), sideways)) pane = page();
  const frameId = !pane && !target && middle && isFrame(middle) ? frameIdOf(middle) : undefined;
  if (frameId !== undefined) return { frameId };
  pane ??= target ? undefined : largestPane(sideways);
  return pane ? scrollPane(pane, direction, sideways, paced) : { moved: false };
}

/** Brings an element to the middle of the screen, and says whether it had to move. */
export function reveal(handle: Handle): boolean {
  const el = verified(handle);
  const before = el.getBoundingClientRect();
  el.scrollIntoView({ block: before.height > innerHeight ? "start" : "center", inline: "center", behavior: "instant" });
  lastScrolled = paneAround(el, false);
  const after = el.getBoundingClientRect();
  return before.top !== after.top || before.left !== after.left;
}
