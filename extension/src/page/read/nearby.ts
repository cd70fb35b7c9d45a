// What a page shows beside a control without tying it to it: a slider's number, the row that it is in.

import { clip, tidy } from "../../shared/markup";
import { lineage } from "../dom/dom";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";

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
