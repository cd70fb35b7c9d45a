// The blocks of a reading that hold controls, so that a row or a menu can be kept together.
import type { Region } from "../../gen/link/types.gen";
import type { Box } from "../dom/sightings";

const isAlike = (el: Element, other: Element | null): boolean =>
  other?.localName === el.localName && other.classList[0] === el.classList[0];

function isItem(el: HTMLElement): boolean {
  if (el.matches("tr,li,article,[role=row],[role=listitem]")) return true;
  return isAlike(el, el.nextElementSibling) || isAlike(el, el.previousElementSibling);
}

export function regionsOf(boxes: Box[]): Region[] {
  return boxes.filter(({ from, to }) => to > from).map(({ el, from, to }) => ({ from, to, item: isItem(el) }));
}
