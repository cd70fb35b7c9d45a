// A field that a page has built of several elements: its box, what opens it, and what it shows as its value.
import { tidy } from "../../shared/markup";
import { childrenOf, holds, is, isElement, isText, lineage, queryAll, referenced } from "../dom/dom";
import { FIELDS, takesTyping } from "../dom/roles";
import { UNREAD } from "../dom/text";
import { concealment, isVisible, TRANSPARENT, textShows } from "../dom/visibility";

const BOX_LEVELS = 6;
const BOX_HEIGHT = 400;
const REGIONS = "html,body,main,form,dialog,tr,[role=dialog],[role=row]";
const NO_VALUE = "legend,select,[aria-live],[role=status],[role=log],[role=alert],[role=tooltip]";

/** The outermost thing around `el` that floats over the page, unless `field` floats with it. */
export function layerOf(el: HTMLElement, field: HTMLElement): HTMLElement | undefined {
  const shared = lineage(field);
  return lineage(el).findLast((at) => !shared.includes(at) && /absolute|fixed/.test(getComputedStyle(at).position));
}

/** Whether an element has an edge or a ground of its own. */
export function isFramed(el: HTMLElement): boolean {
  const { borderBottomWidth, borderBottomColor, boxShadow } = getComputedStyle(el);
  const bordered = Number.parseFloat(borderBottomWidth) > 0 && borderBottomColor !== TRANSPARENT;
  return (bordered || boxShadow !== "none") && !concealment(el, getComputedStyle(el));
}

/** The field and those of its ancestors that hold no other field. */
export function wrappersOf(el: HTMLElement): HTMLElement[] {
  const isOther = (at: HTMLElement) => !holds(el, at) && !holds(at, el) && !layerOf(at, el) && isVisible(at);
  const wrappers = [el];
  for (const at of lineage(el).slice(1, BOX_LEVELS + 1)) {
    if (at.matches(REGIONS) || at.offsetHeight > BOX_HEIGHT) break;
    if (queryAll(`${FIELDS},[role=combobox]`, at).some(isOther)) break;
    wrappers.push(at);
  }
  return wrappers;
}

/** What a person sees as the field: the frame that is drawn around it, or else all that is its alone. */
export function boxOf(el: HTMLElement): HTMLElement {
  const wrappers = wrappersOf(el);
  return wrappers.find((at) => !takesTyping(at) && isFramed(at)) ?? wrappers.at(-1) ?? el;
}

/** The elements that a field says hold its options. */
export function listsOf(el: HTMLElement): HTMLElement[] {
  const owners = [el, el.parentElement?.closest("[role=combobox]") ?? el];
  return owners.flatMap((owner) => [...referenced(owner, "aria-controls"), ...referenced(owner, "aria-owns")]);
}

/** Undefined if the field does not say. */
export function isExpanded(el: HTMLElement): boolean | undefined {
  const declared = el.ariaExpanded ?? el.closest("[role=combobox]")?.ariaExpanded;
  return declared ? declared === "true" : undefined;
}

/** The visible elements that have text of their own, or a value. */
export function leavesIn(root: HTMLElement, skip?: (el: HTMLElement) => boolean): HTMLElement[] {
  const leaves: HTMLElement[] = [];
  const visit = (el: HTMLElement, inClipped: boolean): void => {
    if (UNREAD.has(el.localName) || skip?.(el)) return;
    const style = getComputedStyle(el);
    const hidden = concealment(el, style);
    if (hidden && hidden !== "clipped") return;
    const clipped = inClipped || hidden === "clipped";
    if (style.visibility === "visible" && ownText(el) && (!clipped || isVisible(el))) leaves.push(el);
    for (const child of childrenOf(el)) if (isElement(child)) visit(child, clipped);
  };
  visit(root, false);
  return leaves;
}

export function ownText(el: HTMLElement): string {
  if (is(el, "input")) return takesTyping(el) && el.type !== "password" ? tidy(el.value) : "";
  const texts = childrenOf(el).filter(isText);
  return tidy(texts.map((text) => text.data).join(""));
}

/** Whether an element lies above or below a box, as a list does that drops from it. */
export function hangsFrom(el: HTMLElement, box: HTMLElement): boolean {
  const [inner, outer] = [el.getBoundingClientRect(), box.getBoundingClientRect()];
  const middle = inner.top + inner.height / 2;
  return outer.height > 0 && (middle > outer.bottom || middle < outer.top);
}

/** The pieces of text that a box shows as its value. Its label, its list and what it says to screen readers are none. */
export function piecesIn(box: HTMLElement, skip: (el: HTMLElement) => boolean): string[] {
  const isLabel = (el: HTMLElement) => is(el, "label") && !el.querySelector(FIELDS);
  return leavesIn(box, (el) => el !== box && (skip(el) || isLabel(el) || el.matches(NO_VALUE)))
    .filter((leaf) => !hangsFrom(leaf, box) || !layerOf(leaf, box))
    .filter((leaf) => is(leaf, "input") || textShows(leaf, getComputedStyle(leaf), new Map()))
    .map(ownText)
    .filter((text) => /[\p{L}\p{N}]/u.test(text));
}

/** What to press to open a select. Its input may be hidden or a sliver, and its label only gives the focus. */
export function faceOf(el: HTMLElement): HTMLElement {
  const takesPress = (at: HTMLElement) => at.offsetWidth >= 2 && at.offsetHeight >= 2 && isVisible(at);
  return el.checkVisibility() ? (lineage(el).slice(0, BOX_LEVELS).find(takesPress) ?? el) : el;
}

/** The page's own select that is drawn in place of a native one, which then only carries the value for a form. */
export function standInFor(select: HTMLSelectElement): HTMLElement | undefined {
  const isReached = getComputedStyle(select).pointerEvents !== "none" && select.checkVisibility();
  if (isVisible(select) || (isReached && select.tabIndex >= 0 && select.ariaHidden !== "true")) return undefined;
  const own = "[role=combobox],[aria-haspopup]";
  const beside = [select.nextElementSibling, select.previousElementSibling].flatMap((at) =>
    at ? [at as HTMLElement, ...queryAll(own, at)] : [],
  );
  return [...lineage(select).slice(1, 4), ...beside].find((at) => at.matches(own) && isVisible(at));
}

/** The hidden native select beside the box that a field is in. A field with a name carries a value of its own. */
export function selectBehind(el: HTMLElement): HTMLSelectElement | undefined {
  const boxes = el.hasAttribute("name") ? [] : wrappersOf(el).slice(1, 4);
  const beside = boxes.flatMap((box) => [box.nextElementSibling, box.previousElementSibling]);
  return beside.filter((at) => at !== null && is(at, "select")).find((select) => !isVisible(select));
}

/** Whether a select says that it takes several options. */
export function takesSeveral(el: HTMLElement): boolean {
  const several = "[aria-multiselectable=true],select[multiple]";
  const parts = [wrappersOf(el).at(-1) ?? el, ...listsOf(el)];
  return selectBehind(el)?.multiple || parts.some((part) => part.matches(several) || part.querySelector(several));
}
