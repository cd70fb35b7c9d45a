// Elements that scroll by themselves.
import { isReleased } from "../read/released";
import { lineage } from "./dom";

const wheelPanes = new WeakSet<Element>();

/** Notes an element that hides its overflow, and that its own script moves. */
export const noteWheelPane = (el: Element): void => void wheelPanes.add(el);

export function overflows(el: Element, sideways: boolean): boolean {
  return sideways ? el.scrollWidth > el.clientWidth + 4 : el.scrollHeight > el.clientHeight + 4;
}

/** Whether an element scrolls by itself: sideways, up and down, or with no `sideways` either way. */
export function isPane(el: Element, style: CSSStyleDeclaration, sideways?: boolean): boolean {
  const overflow = sideways ? style.overflowX : style.overflowY;
  if (overflow === "visible") return false;
  if (sideways === undefined) return isPane(el, style, false) || isPane(el, style, true);
  if (overflow !== "auto" && overflow !== "scroll") return !sideways && wheelPanes.has(el) && !isReleased();
  const passesToPage = el === document.body && getComputedStyle(document.documentElement).overflow === "visible";
  return el !== document.documentElement && !passesToPage && overflows(el, sideways);
}

export const paneAround = (el: Element | null, sideways: boolean): Element | undefined =>
  lineage(el).find((at) => isPane(at, getComputedStyle(at), sideways));
