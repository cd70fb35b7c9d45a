// Fields that turn what is typed into tags.
import { fold, type Handle } from "../../shared/markup";
import { intercept, is, lineage, queryAll, swallow } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { boxOf, isFramed, layerOf, wrappersOf } from "./widget";

const HOLD_MS = 3000;

/**
 * Whether a field is laid out to have tags before it: a bare input in a box that lets its content run on to more
 * lines, or that hides another input for the whole value.
 */
export function hasRoomForTags(el: HTMLElement): boolean {
  if (is(el, "textarea") || isFramed(el) || !lineage(el).slice(1, 5).some(mayBeBox)) return false;
  const wrappers = wrappersOf(el);
  const inside = wrappers.slice(1, is(el, "input") ? Math.min(wrappers.indexOf(boxOf(el)) + 1, 4) : 2);
  const hidesTwin = (at: HTMLElement) =>
    is(el, "input") && isFramed(at) && at.querySelector("input[hidden]:is([type=text],:not([type]))");
  return inside.some((at) => (wraps(at) && !endsInButton(at, el)) || hidesTwin(at));
}

function wraps(el: HTMLElement): boolean {
  const { display, flexFlow } = getComputedStyle(el);
  return display.endsWith("flex") && flexFlow === "row wrap";
}

/** A search bar or a chat has its button after the input, where a tag field has room. */
function endsInButton(box: HTMLElement, input: HTMLElement): boolean {
  const follows = (at: HTMLElement) => input.compareDocumentPosition(at) & Node.DOCUMENT_POSITION_FOLLOWING;
  const buttons = queryAll("button,[role=button],[type=submit]", box);
  return buttons.some((button) => follows(button) && isVisible(button) && !layerOf(button, input));
}

const mayBeBox = (el: HTMLElement): boolean => wraps(el) || isFramed(el);

/** The text around a field, in which its tags would show. */
export function textAround(el: HTMLElement): string {
  const around = lineage(el)
    .slice(1, 5)
    .findLast((at) => at !== document.documentElement);
  return around ? fold(textOf(around, { limit: 5000, skip: (at) => at === el })) : "";
}

let releaseForms = (): void => {};

/** Keeps forms from being sent while Enter is pressed to end a tag. */
export function holdForms(handle: Handle | null): void {
  releaseForms();
  if (!handle) return;
  // "submit" does not leave a shadow root.
  const stops = [intercept(["submit"], swallow), intercept(["submit"], swallow, elementOf(handle).getRootNode())];
  const timer = setTimeout(() => releaseForms(), HOLD_MS);
  releaseForms = () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}
