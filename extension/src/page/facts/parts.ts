// What the gatherers of facts share.
import { clip } from "../../shared/markup";
import { textOf } from "../dom/text";

export const BUTTONS = "button,[role=button],input:is([type=submit],[type=image],[type=button],[type=reset])";
export const DIALOGS = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true]";

export const classesOf = (el: Element): string => el.getAttribute("class") ?? "";

export const sizeOf = (el: Element): number => el.getElementsByTagName("*").length;

/** The value of the first of some attributes that is set. */
export function firstAttribute(el: Element | null | undefined, names: string[]): string | undefined {
  return names.map((name) => el?.getAttribute(name)).find(Boolean) ?? undefined;
}

/** What an element shows, less its buttons and its clocks. */
export function wordsOf(el: Element, limit: number, skip?: (inner: HTMLElement) => boolean): string {
  const unread = (inner: HTMLElement) => inner.matches(`${BUTTONS},relative-time,[role=timer]`) || !!skip?.(inner);
  return clip(textOf(el, { limit, skip: unread }), limit);
}
