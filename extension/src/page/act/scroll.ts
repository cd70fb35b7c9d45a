// Scrolling of the page and of its inner panes.
import type { Scroll } from "../../gen/link/types.gen";
import type { Handle } from "../../shared/markup";
import { elementAt, isFrame, lineage, queryAll } from "../dom/dom";
import { frameIdOf } from "../dom/frames";
import { verified } from "../dom/handles";
import { isPane, overflows, paneAround } from "../dom/panes";
import { scrollInTurns } from "./pacing";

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

export async function scroll(handle: Handle | null, direction: Direction, paced: boolean): Promise<Scrolled> {
  const sideways = direction === "left" || direction === "right";
  let pane = handle ? paneAround(verified(handle), sideways) : mainPane(sideways);
  if (!pane && handle && overflows(page(), sideways)) pane = page();
  const middle = centre();
  const frameId = !pane && !handle && middle && isFrame(middle) ? frameIdOf(middle) : undefined;
  if (frameId !== undefined) return { frameId };
  pane ??= handle ? undefined : largestPane(sideways);
  if (!pane) return { moved: false };

  const size = sideways ? pane.clientWidth : pane.clientHeight;
  const full = sideways ? pane.scrollWidth : pane.scrollHeight;
  const step = size * STEP;
  const by = { up: -step, left: -step, down: step, right: step, top: -full, bottom: full }[direction];
  const offset = sideways ? "scrollLeft" : "scrollTop";
  const before = pane[offset];
  const side = sideways ? "left" : "top";
  if (paced) await scrollInTurns(pane, side, by);
  else pane.scrollBy({ [side]: by, behavior: "instant" });
  lastScrolled = pane === page() ? undefined : pane;
  return { moved: pane[offset] !== before, percent: Math.round((100 * Math.abs(pane[offset])) / (full - size)) };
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
