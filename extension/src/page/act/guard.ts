// Watches a press arrive. One that would land on anything but its target is swallowed, so that the page never sees it.

import { docOf, type Handle } from "../../shared/markup";
import { elementAt, intercept, is, swallow } from "../dom/dom";
import { doc } from "../dom/handles";
import { takesTyping } from "../dom/roles";
import { textOf } from "../dom/text";

const WATCH_MS = 3000;
const MIDDLE = 1;
const PRESS_EVENTS = [
  ...(["pointerdown", "mousedown", "pointerup", "mouseup"] as const),
  ...(["click", "auxclick", "dblclick", "contextmenu"] as const),
];

export interface Verdict {
  /** The pointer has moved in this frame. */
  hovered: boolean;
  /** "half" is a double click whose second press would have landed on something else. */
  press: "unseen" | "hit" | "missed" | "half";
  clicked?: boolean;
  /** The address of a link that was kept from opening its own tab, for the worker to open. */
  link?: string;
  /** The page left a right click to the browser. */
  noMenu?: boolean;
}

let verdict: Verdict = { hovered: false, press: "unseen" };
let disarm = (): void => {};

function newTabLink(event: MouseEvent): string | undefined {
  const link = (event.composedPath() as Element[]).find((at) => is(at, "a"));
  if (!link || link.hasAttribute("download") || !/^https?:/.test(link.href)) return undefined;
  const target = link.target || document.querySelector("base")?.target;
  return target === "_blank" || event.button === MIDDLE ? link.href : undefined;
}

/** Runs after the page's own listeners, also where one of them stops the event, unless they have cancelled it. */
function afterPage(event: Event, signal: AbortSignal, handle: () => void): void {
  for (const at of event.composedPath()) {
    const listener = (heard: Event): void => {
      if (heard === event && (event.cancelBubble || at === window) && !event.defaultPrevented) handle();
    };
    at.addEventListener(event.type, listener, { signal });
  }
}

/** Keeps the browser from doing what only a person could end, or what nobody asked for. */
function holdDefault(event: MouseEvent, current: Verdict, keepTabsBehind: boolean): void {
  if (event.type === "contextmenu") {
    current.noMenu = true;
    event.preventDefault();
  } else if (event.type === "mousedown" && event.button === MIDDLE) {
    event.preventDefault(); // it would begin to scroll by itself
  } else if (keepTabsBehind && (event.type === "click" || (event.type === "auxclick" && event.button === MIDDLE))) {
    // A link that opens its own tab brings that tab and its window to the front.
    const link = newTabLink(event);
    current.link ??= link;
    if (link) event.preventDefault();
  }
}

export function expectPointer(isTarget: (hit: HTMLElement | null) => boolean, keepTabsBehind: boolean): void {
  disarm();
  const current: Verdict = { hovered: false, press: "unseen" };
  verdict = current;
  const watch = new AbortController();
  let pressed = { text: "", button: 0, trusted: true };
  const lands = (hit: HTMLElement | null): boolean => {
    try {
      return isTarget(hit);
    } catch {
      return false; // the target has just gone stale
    }
  };
  const judge = ({ clientX, clientY, button, isTrusted }: MouseEvent): void => {
    const hit = elementAt(clientX, clientY);
    if (current.press === "unseen") {
      current.press = lands(hit) ? "hit" : "missed";
      pressed = { text: hit ? textOf(hit) : "", button, trusted: isTrusted };
    } else if (current.press === "hit" && !lands(hit)) {
      // The first press may have had its target drawn anew, or turned into its editor.
      const same = hit && (takesTyping(hit) || (pressed.text !== "" && textOf(hit) === pressed.text));
      if (!same) current.press = "half";
    }
  };
  const stops = [
    intercept(["pointermove"], () => {
      current.hovered = true;
    }),
    intercept(PRESS_EVENTS, (event) => {
      // A press that the page passes on by itself is not a second one.
      const isOurs = current.press === "unseen" || event.isTrusted === pressed.trusted;
      if (event.type === "pointerdown" && isOurs) judge(event);
      if (/click$|^contextmenu$/.test(event.type)) current.clicked = true;
      if (current.press === "missed" || (current.press === "half" && isOurs)) return swallow(event);
      if (current.press === "hit") afterPage(event, watch.signal, () => holdDefault(event, current, keepTabsBehind));
    }),
    // On Linux the middle button pastes whatever the user last selected, anywhere.
    intercept(["paste"], (event) => pressed.button === MIDDLE && swallow(event)),
  ];
  const timer = setTimeout(() => disarm(), WATCH_MS);
  disarm = () => {
    clearTimeout(timer);
    watch.abort();
    for (const stop of stops) stop();
  };
}

export const pointerHovered = (): boolean => verdict.hovered;

export const pointerClicked = (): boolean => verdict.clicked === true;

/** Ends the watch. If the target's document has given way to this one, the press has had its effect. */
export function pointerVerdict(target: Handle): Verdict {
  disarm();
  return docOf(target) === doc ? verdict : { hovered: true, press: "hit" };
}
