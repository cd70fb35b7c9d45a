// Scrolling of a box that hides its overflow, if its own script moves it on the wheel.
import { nextFrame } from "../dom/activity";
import { lineage } from "../dom/dom";
import { overflows } from "../dom/panes";
import { lengthOf, offsetOf, turnWheel, wheelTo } from "../windowed/move";

/** Less than this is a clipped line of text. */
const SMALLEST = 50;

const LONG_WAY = 1e6;

/** Some lists move nothing: they write other rows into the same places. */
async function redraws(box: HTMLElement, sideways: boolean, delta: number): Promise<boolean> {
  const before = box.textContent;
  if (!turnWheel(box, sideways, delta)) return false;
  await nextFrame();
  await nextFrame();
  return box.textContent !== before;
}

/** Tries the nearest such box around an element and inside its pane. Undefined if that does not answer. */
export async function wheelAround(
  el: HTMLElement,
  pane: Element | undefined,
  sideways: boolean,
  distance: (size: number, full: number) => number,
): Promise<{ moved: true; percent?: number } | undefined> {
  const line = lineage(el);
  const sizeOf = (at: Element) => (sideways ? at.clientWidth : at.clientHeight);
  const hides = (at: Element) => /hidden|clip/.test(getComputedStyle(at)[sideways ? "overflowX" : "overflowY"]);
  const isLonger = (at: Element) => overflows(at, sideways) || lengthOf(at, sideways) > sizeOf(at) + 4;
  const inside = pane && line.includes(pane as HTMLElement) ? line.slice(0, line.indexOf(pane as HTMLElement)) : line;
  const boxes = inside.filter((at) => at.clientHeight >= SMALLEST && hides(at));
  const box = boxes.find(isLonger);
  if (!box) {
    const [nearest] = boxes;
    return nearest && (await redraws(nearest, sideways, distance(sizeOf(nearest), LONG_WAY)))
      ? { moved: true }
      : undefined;
  }
  const [size, full] = [sizeOf(box), lengthOf(box, sideways)];
  if (!(await wheelTo(box, sideways, offsetOf(box, sideways) + distance(size, full)))) return undefined;
  return { moved: true, percent: Math.min(Math.round((100 * Math.abs(offsetOf(box, sideways))) / (full - size)), 100) };
}
