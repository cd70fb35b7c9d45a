// Finds elements in this frame, and describes them for the hub.

import type { Element as Described, Point } from "../../gen/link/types.gen";
import { parseUrl } from "../../shared/address";
import { bestMatches, type Control, clip, fold, type Handle, quote, tidy } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { elementAt, focusedElement, is, isFrame, lineage, queryAll } from "../dom/dom";
import { frameIdOf, viewportOf } from "../dom/frames";
import { controlOf, namesakesOf, shownRole, verified } from "../dom/handles";
import { autocompleteOf, roleOf, takesTyping, VALUED } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { triggerAround } from "../read/latent";
import { surroundings } from "../read/nearby";
import { currentValue, stateWords } from "../read/states";

const MAX_OPTIONS = 40;

export type Description = Omit<Described, "ref"> & Control;

/** An element, or the child frame in which to go on looking. */
export type Lead = { handle: Handle } | { frameId?: number; point?: Point };

function takes(el: HTMLElement, role: string): Described["takes"] {
  if (role === "file") return "file";
  if (takesTyping(el)) return "text";
  if (/^(select|combobox|listbox)$/.test(role) || el.ariaHasPopup === "listbox") return "option";
  return VALUED.has(role) ? "text" : undefined;
}

export function describe(handle: Handle): Description {
  const el = verified(handle);
  const control = controlOf(el);
  const link = lineage(el).find((at) => is(at, "a") && at.hasAttribute("href"));
  const namesakes = namesakesOf(el);
  return {
    ...control,
    handle,
    within: namesakes.length > 0 ? surroundings(el, namesakes) : undefined,
    state: stateWords(el, control.role).trim() || undefined,
    filled: VALUED.has(control.role) && currentValue(el).trim() !== "",
    options: is(el, "select")
      ? [...el.options].slice(0, MAX_OPTIONS).map((option) => clip(tidy(option.label), 100))
      : undefined,
    takes: takes(el, control.role),
    type: is(el, "input") || is(el, "button") ? el.type : undefined,
    autocomplete: autocompleteOf(el) || undefined,
    href: link && absolute(link.getAttribute("href") ?? ""),
    frame_url: location.href,
  };
}

/** Whether a control, or the label that is drawn in its place, is still displayed. */
export function isDisplayed(handle: Handle): boolean {
  const el = verified(handle);
  const drawn = [el, ...el.children, ...((is(el, "input") || is(el, "select") ? el.labels : null) ?? [])];
  return drawn.some((part) => part.checkVisibility({ visibilityProperty: true })) || triggerAround(el) !== undefined;
}

const absolute = (href: string): string => parseUrl(href, document.baseURI)?.href ?? href;

/** The control that an element is a part or the label of, else the element. */
export function controlAround(el: HTMLElement): HTMLElement {
  const around = lineage(el).find((at) => is(at, "label") || roleOf(at) || shownRole(at) === "clickable");
  return (around && is(around, "label") ? around.control : around) ?? el;
}

export function bySelector(selector: string): { handle: Handle; visible: boolean } | null {
  let matches: HTMLElement[];
  try {
    matches = queryAll(selector);
  } catch {
    throw new Refusal("arguments", `${quote(selector)} is not a valid CSS selector. Give a ref instead.`);
  }
  const visible = matches.find(isVisible);
  const el = visible ?? matches[0];
  return el ? { handle: controlOf(el).handle, visible: visible !== undefined } : null;
}

/** The innermost visible elements that show a text. */
export function elementsShowing(text: string): HTMLElement[] {
  const wanted = fold(text).replaceAll(" ", "");
  const holders = queryAll("*").filter((el) => {
    if (UNREAD.has(el.localName) || el.childElementCount > 8) return false;
    const content = el.textContent;
    return content.length < text.length + 2000 && fold(content).replaceAll(" ", "").includes(wanted);
  });
  const shown = holders.slice(0, 300).filter(isVisible);
  const innermost = shown.filter((el) => !shown.some((other) => other !== el && el.contains(other)));
  return bestMatches(innermost, text, (el) => textOf(el, { limit: 2000 }));
}

export function byText(text: string): Control[] {
  return [...new Set(elementsShowing(text).slice(0, 10).map(controlAround))].map((el) => controlOf(el));
}

export function byFocus(): Lead {
  const el = focusedElement() ?? document.body ?? document.documentElement;
  return isFrame(el) ? { frameId: frameIdOf(el) } : { handle: controlOf(el).handle };
}

/** `point` is in pixels of this frame's viewport. */
export function byPoint(point: Point): Lead {
  const el = elementAt(point.x, point.y);
  if (!el) throw new Refusal("not_found", "There is nothing at that point.");
  if (!isFrame(el)) return { handle: controlOf(controlAround(el)).handle };
  const { left, top, scale } = viewportOf(el);
  return { frameId: frameIdOf(el), point: { x: (point.x - left) / scale, y: (point.y - top) / scale } };
}

export const toPixels = ({ x, y }: Point): Point => ({ x: x * innerWidth, y: y * innerHeight });
