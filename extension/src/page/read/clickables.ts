// Elements that act as controls without saying so. These are guesses, so they yield to the controls inside them.
import { flatDescendants, is, shadowOf } from "../dom/dom";
import { CONTROL_SELECTOR, FIELDS, POINTING, reacts } from "../dom/roles";
import { textOf } from "../dom/text";
import { isReleased } from "./released";

/** Beyond these, an element with a listener is a container that listens for its descendants. */
const MAX_ELEMENTS = 60;
const MAX_TEXT = 300;

const CONTAINERS =
  "dialog,form,main,[role$=dialog],[role=tabpanel],[role=tablist],[role=menu],[class*=resizable-handle]";

export const isControl = (el: HTMLElement): boolean => el.matches(CONTROL_SELECTOR) || reacts(el);

const isDrawn = (el: Element): boolean => el.checkVisibility();

const isDrawnControl = (el: HTMLElement): boolean => isControl(el) && isDrawn(el);

const isComponentPart = (el: HTMLElement): boolean => is(el, "slot") || el.localName.includes("-");

export function holdsControls(el: HTMLElement): boolean {
  const root = shadowOf(el) ?? el;
  const inner = root.firstElementChild ? [...root.querySelectorAll<HTMLElement>("*")] : [];
  // Following slots and shadow roots is slow, so it is done only where there are any.
  const isComposed = !isReleased() && (is(el, "slot") || inner.some(isComponentPart));
  return isComposed ? flatDescendants(el).some(isDrawnControl) : inner.some(isDrawnControl);
}

/** A tab or a menu item around one link with the same words is one control. */
export function wrapsItsDouble(el: HTMLElement): boolean {
  const [only, second] = [...el.querySelectorAll<HTMLElement>("*")].filter(isDrawnControl);
  return only !== undefined && !second && !only.matches(FIELDS) && textOf(only) === textOf(el);
}

/** A list that listens for its items, as delegated handlers do. */
function isList(el: HTMLElement): boolean {
  const [first, ...rest] = el.children;
  if (!first || rest.length === 0) return false;
  const alike = (item: Element) => item.localName === first.localName && item.classList[0] === first.classList[0];
  return rest.every(alike) && (el.matches("ul,ol,tbody,tr") || first.classList.length > 0 || rest.length > 1);
}

/**
 * Judges an element without a role: "item" is clickable, and the children of a "list" are.
 * `points` says that the pointer cursor begins at it; `listed`, that its parent is a list.
 */
export function guess(el: HTMLElement, points: boolean, listed: boolean): "item" | "list" | undefined {
  if (!points && !listed && !reacts(el)) return undefined;
  if (getComputedStyle(el).cursor.endsWith("-resize") || el.matches(CONTAINERS)) return undefined;
  if (el === document.body || el === document.documentElement) return undefined;
  if (el.matches("table,tbody,thead") || (!listed && isList(el) && (!points || el.matches("ul,ol")))) {
    return el.errandListens || points || listed ? "list" : undefined;
  }
  if (listed && is(el, "tr") && !points) return el.querySelector("th") || holdsControls(el) ? undefined : "item";
  const small = el.getElementsByTagName("*").length <= MAX_ELEMENTS && textOf(el).length <= MAX_TEXT;
  if (!small && !points) return undefined;
  if (!holdsControls(el)) return "item";
  // A component listens for the controls that are drawn in it.
  if (!isReleased() && (is(el, "slot") || shadowOf(el) || el.querySelector("slot"))) return undefined;
  const isForm = el.querySelector("input:not([type=checkbox],[type=hidden]),select,textarea") !== null;
  return !isForm && !listed && textOf(el, { skip: isControl }) ? "item" : undefined;
}

export const startsPointing = (cursor: string, inherited: string): boolean =>
  cursor !== inherited && POINTING.has(cursor);
