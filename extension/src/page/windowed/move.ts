// Moves a pane, whether the browser scrolls it or its own script does on the wheel.
import { nextFrame } from "../dom/activity";
import { childrenOf, elementAt, holds, isElement } from "../dom/dom";

const SHEET_DEPTH = 3;
/** An editor lays its lines on a sheet that is as long as a browser allows. */
const ENDLESS = 1e6;
/** A smaller turn says more about rounding than about the pane. */
const TELLING = 20;
const MAX_TURNS = 30;
/** Frames in which a pane must answer the wheel, and in which it must come to rest. */
const ANSWER_FRAMES = 3;
const GLIDE_FRAMES = 30;

/** How far each pane moves for one pixel of the wheel. */
const gearing = new WeakMap<Element, number>();

export const isPage = (pane: Element): boolean => pane === document.scrollingElement;

/** The part of the screen that a pane shows its content in. */
export function viewOf(pane: Element): DOMRect {
  if (isPage(pane)) return new DOMRect(0, 0, pane.clientWidth, pane.clientHeight);
  const { left, top } = pane.getBoundingClientRect();
  return new DOMRect(left + pane.clientLeft, top + pane.clientTop, pane.clientWidth, pane.clientHeight);
}

export function scrollsItself(pane: Element, sideways: boolean): boolean {
  return isPage(pane) || /auto|scroll/.test(getComputedStyle(pane)[sideways ? "overflowX" : "overflowY"]);
}

/** The boxes of the things near the top of a pane's tree, the largest first. A script moves that one. */
function sheetsOf(pane: Element, size: "width" | "height"): DOMRect[] {
  const boxes: DOMRect[] = [];
  let level = [pane];
  for (let depth = 0; depth < SHEET_DEPTH; depth++) {
    level = level.flatMap((el) => childrenOf(el).filter(isElement).slice(0, 10));
    boxes.unshift(...level.map((el) => el.getBoundingClientRect()));
  }
  return boxes.sort((a, b) => b[size] - a[size]);
}

/** How long the content of a pane that a script moves is. */
export function lengthOf(pane: Element, sideways: boolean): number {
  const size = sideways ? "width" : "height";
  const bounded = sheetsOf(pane, size).find((box) => box[size] < ENDLESS);
  return Math.max(bounded?.[size] ?? 0, viewOf(pane)[size] + 1);
}

export function offsetOf(pane: Element, sideways = false): number {
  const scrolled = sideways ? pane.scrollLeft : pane.scrollTop;
  if (scrolled !== 0 || scrollsItself(pane, sideways)) return scrolled;
  const side = sideways ? "left" : "top";
  return viewOf(pane)[side] - (sheetsOf(pane, sideways ? "width" : "height")[0] ?? viewOf(pane))[side];
}

/** The event goes to what is in the middle of the pane, since that is where a script may listen. True if one takes it. */
export function turnWheel(pane: Element, sideways: boolean, delta: number): boolean {
  const { left, top, width, height } = viewOf(pane);
  const point = { clientX: left + width / 2, clientY: top + height / 2 };
  const under = elementAt(point.clientX, point.clientY);
  const target = under && holds(pane, under) && !under.matches("input,select") ? under : pane;
  const axis = sideways ? "X" : "Y";
  // Editors still read the older measure, which Chrome does not derive for a script's event.
  const deltas = { [`delta${axis}`]: delta, [`wheelDelta${axis}`]: Math.round(-delta * 1.2) };
  const init = { ...point, ...deltas, bubbles: true, cancelable: true, composed: true };
  return !target.dispatchEvent(new WheelEvent("wheel", init));
}

async function restingOffset(pane: Element, sideways: boolean, from: number, to: number): Promise<number> {
  let last = from;
  for (let frame = 1; frame <= GLIDE_FRAMES; frame++) {
    await nextFrame();
    const now = offsetOf(pane, sideways);
    if (Math.abs(now - to) < 1 || (now === last && (now !== from || frame >= ANSWER_FRAMES))) return now;
    last = now;
  }
  return last;
}

/** Says whether the pane has answered. */
export async function wheelTo(pane: Element, sideways: boolean, to: number): Promise<boolean> {
  const began = offsetOf(pane, sideways);
  let at = began;
  let earlier: number | undefined;
  for (let turn = 0; turn < MAX_TURNS && Math.abs(to - at) >= 1; turn++) {
    const from = at;
    const gear = gearing.get(pane) ?? 1;
    const delta = (to - from) / gear;
    turnWheel(pane, sideways, delta);
    at = await restingOffset(pane, sideways, from, to);
    if (at === from) break;
    // An end cuts a move short, so a short one tells only once the next has gone further.
    const ratio = (at - from) / delta;
    const isTelling = Math.abs(delta) > TELLING && ratio > 0;
    gearing.set(pane, isTelling ? Math.max(earlier ?? gear, ratio) : gear);
    earlier = isTelling && ratio < gear ? ratio : undefined;
    if (turn > 0 && Math.abs(to - at) >= Math.abs(to - from)) break;
  }
  return at !== began;
}

export async function moveTo(pane: Element, sideways: boolean, to: number): Promise<void> {
  if (!scrollsItself(pane, sideways) && ((await wheelTo(pane, sideways, to)) || gearing.has(pane))) return;
  const by = to - offsetOf(pane, sideways);
  pane.scrollBy({ [sideways ? "left" : "top"]: by, behavior: "instant" });
}
