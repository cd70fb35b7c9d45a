// Watches a press arrive. One that would land on anything but its target is swallowed, so that the page never sees it.

import { docOf, type Handle } from "../../shared/markup";
import { elementAt, intercept, is } from "../dom/dom";
import { doc } from "../dom/handles";

const WATCH_MS = 3000;

export interface Verdict {
  /** The pointer has moved in this frame. */
  hovered: boolean;
  press: "unseen" | "hit" | "missed";
  clicked?: boolean;
  /** The address of a link that was kept from opening its own tab, for the worker to open. */
  link?: string;
}

let verdict: Verdict = { hovered: false, press: "unseen" };
let disarm = (): void => {};

function newTabLink(event: Event): string | undefined {
  const link = (event.composedPath() as Element[]).find((at) => is(at, "a"));
  if (!link || link.hasAttribute("download") || !/^https?:/.test(link.href)) return undefined;
  return (link.target || document.querySelector("base")?.target) === "_blank" ? link.href : undefined;
}

export function expectPointer(isTarget: (hit: HTMLElement | null) => boolean, keepTabsBehind: boolean): void {
  disarm();
  const current: Verdict = { hovered: false, press: "unseen" };
  verdict = current;
  const lands = (event: MouseEvent): boolean => {
    try {
      return isTarget(elementAt(event.clientX, event.clientY));
    } catch {
      return false; // the target has just gone stale
    }
  };
  const stopWatching = intercept(
    ["pointermove", "pointerdown", "mousedown", "pointerup", "mouseup", "click"],
    (event) => {
      if (event.type === "pointermove") current.hovered = true;
      else if (event.type === "pointerdown" && current.press === "unseen")
        current.press = lands(event) ? "hit" : "missed";
      else if (event.type === "click") current.clicked = true;
      if (current.press !== "missed") return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
  );
  // A link that opens its own tab brings that tab and its window to the front.
  const divert = (event: Event): void => {
    if (!keepTabsBehind || event.defaultPrevented || current.press !== "hit") return;
    current.link = newTabLink(event);
    if (current.link) event.preventDefault();
  };
  addEventListener("click", divert);
  const timer = setTimeout(() => disarm(), WATCH_MS);
  disarm = () => {
    clearTimeout(timer);
    stopWatching();
    removeEventListener("click", divert);
  };
}

export const pointerHovered = (): boolean => verdict.hovered;

export const pointerClicked = (): boolean => verdict.clicked === true;

/** Ends the watch. If the target's document has given way to this one, the press has had its effect. */
export function pointerVerdict(target: Handle): Verdict {
  disarm();
  return docOf(target) === doc ? verdict : { hovered: true, press: "hit" };
}
