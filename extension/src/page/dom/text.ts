// The text that an element shows.

import { tidy } from "../../shared/markup";
import { childrenOf, is, isElement, isText, OVERLAY_TAG, styleOf } from "./dom";
import { type Backdrops, concealment, textShows } from "./visibility";

export const UNREAD = new Set(
  `script style noscript template head title desc metadata defs symbol datalist video audio object embed ${OVERLAY_TAG}`.split(
    " ",
  ),
);

export interface TextOptions {
  /** Include what only a screen reader gives: alt text, inner labels and clipped text. */
  spoken?: boolean;
  /** Include what is hidden only because the element itself is. */
  veiled?: boolean;
  /** It stops after the first piece of text that goes beyond this. */
  limit?: number;
  skip?: (el: HTMLElement) => boolean;
  /** Gives the text to put in the place of a shown element's own, if any. */
  swap?: (el: HTMLElement, style: CSSStyleDeclaration) => string | undefined;
}

/** The text that an element shows, without the values of fields inside it. */
export function textOf(root: Element, { spoken = false, veiled, limit = 400, skip, swap }: TextOptions = {}): string {
  const backdrops: Backdrops = new Map();
  let text = "";
  const collect = (el: Element, style?: CSSStyleDeclaration): void => {
    let shows = veiled || (spoken && el === root) ? true : undefined;
    for (const child of childrenOf(el)) {
      if (text.length > limit) return;
      if (isText(child)) {
        const data = child.data.replace(/\s+/g, " ");
        if (data === " ") text += text === "" || text.endsWith(" ") ? "" : " ";
        else {
          shows ??= textShows(el, style ?? styleOf(el), backdrops);
          if (shows) text += data;
        }
      } else if (isElement(child) && !UNREAD.has(child.localName) && !skip?.(child)) visit(child);
    }
  };
  const visit = (el: HTMLElement): void => {
    if (is(el, "select") || is(el, "textarea")) return;
    const style = styleOf(el);
    const display = style.display;
    const hidden = concealment(el, style, display);
    if (hidden && !(spoken && hidden === "clipped")) return;
    const alternative = spoken && (el.getAttribute("aria-label") ?? el.getAttribute("alt"));
    const gap = alternative || display !== "inline" || is(el, "br") ? " " : "";
    if (text) text += gap;
    const swapped = alternative || swap?.(el, style);
    if (swapped !== undefined) text += swapped;
    else collect(el, style);
    if (text) text += gap;
  };
  collect(root);
  return tidy(text);
}
