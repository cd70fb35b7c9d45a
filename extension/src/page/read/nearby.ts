// What a page shows beside a control without tying it to it: a label, a slider's number, the row that it is in.

import { clip, tidy } from "../../shared/markup";
import { isElement, isText, lineage } from "../dom/dom";
import { FIELDS } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { concealment, isVisible } from "../dom/visibility";

const LABEL_LIMIT = 100;

/** Prose and status lines are not labels. */
function isLabelLike(node: Node, text: string): boolean {
  if (/[:?*]$/.test(text) || (isElement(node) && node.matches("label,legend,th,dt"))) return true;
  return text.length <= 40 && text.split(" ").length <= 5 && !/(\w{4}\.|\.\.|[!…])$/.test(text);
}

function shownText(node: Node): string {
  if (isText(node)) return tidy(node.data);
  const shows = isElement(node) && !UNREAD.has(node.localName) && !concealment(node, getComputedStyle(node));
  return shows ? textOf(node, { limit: LABEL_LIMIT }) : "";
}

/** A label is kept while it stands, even when the page puts a message between it and its field. */
const guessed = new WeakMap<Element, { node: Node; text: string }>();

/** The closest text before a field, or after it, that no other field lies between. */
export function nearbyLabel(el: HTMLElement, side: "previousSibling" | "nextSibling"): string {
  const earlier = guessed.get(el);
  if (earlier?.node.isConnected && shownText(earlier.node) === earlier.text) return earlier.text;
  let at: HTMLElement | null = el;
  for (let level = 0; at && at !== document.body && level < 4; level++, at = at.parentElement) {
    for (let node = at[side]; node; node = node[side]) {
      const isStop = (other: Element) => other.matches(`${FIELDS},button`) || other.querySelector(`${FIELDS},button`);
      if (isElement(node) && isStop(node) && node.checkVisibility()) return "";
      const text = shownText(node);
      if (!/[\p{L}\p{N}]/u.test(text)) continue;
      if (text.length > LABEL_LIMIT || (side === "previousSibling" && !isLabelLike(node, text))) return "";
      guessed.set(el, { node, text });
      return text;
    }
  }
  return "";
}

/** The number that stands for a slider's position, where the slider does not declare it. */
export function nearbyNumber(handle: HTMLElement): string {
  const numberIn = (el: HTMLElement) =>
    /^\D{0,12}?(-?\d+(\.\d+)?)\D{0,4}$/.exec(tidy((el as HTMLInputElement).value ?? el.textContent))?.[1];
  for (const around of lineage(handle).slice(0, 4)) {
    for (const near of [around === handle ? handle : null, around.nextElementSibling, around.previousElementSibling]) {
      const leaves = near
        ? ([near, ...near.querySelectorAll("*")] as HTMLElement[]).filter((el) => el.childElementCount === 0)
        : [];
      const numbers = leaves.filter(isVisible).flatMap((el) => numberIn(el) ?? []);
      if (numbers.length === 1) return numbers[0] ?? "";
    }
  }
  return "";
}

/** How the largest part of the page that holds a control, and none of its namesakes, begins. */
export function surroundings(el: HTMLElement, namesakes: HTMLElement[]): string {
  const shared = new Set(namesakes.flatMap(lineage));
  const own = lineage(el).findLast((at) => !shared.has(at));
  return own && own !== el
    ? clip(textOf(own, { skip: (inner) => inner === el, limit: 60 }), 40).replaceAll('"', "'")
    : "";
}
