// What a label is.
import { fold } from "../../shared/markup";
import { isElement } from "../dom/dom";
import { textOf } from "../dom/text";

export const LONGEST_LABEL = 80;

/** A label's words, without the colon or the star that follow them. */
export const bareLabel = (text: string): string => text.replace(/^[\s*]+|[\s*:：]+$/g, "");

export const labelKey = (text: string): string => fold(bareLabel(text));

export const wordsAt = (node: Node): string =>
  isElement(node) ? textOf(node, { limit: LONGEST_LABEL * 2 }) : (node.textContent ?? "").trim();

export const hasColon = (node: Node): boolean => /[:：]\s*\*?$/.test(wordsAt(node));

/** How an element's text is set, by which labels are told from values. */
export function looksOf(el: HTMLElement): string {
  let inner = el;
  while (inner.childElementCount === 1 && inner.firstElementChild?.textContent.trim() === el.textContent.trim()) {
    inner = inner.firstElementChild as HTMLElement;
  }
  const { fontWeight, fontSize, color, textTransform } = getComputedStyle(inner);
  return [el.localName, fontWeight, fontSize, inner.closest("a") ? "" : color, textTransform].join();
}
