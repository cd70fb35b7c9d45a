// The options of a select that a page has built itself.

import { bestMatches, type Control, type Handle } from "../../shared/markup";
import { lineage, queryAll, referenced } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { paneAround } from "../dom/panes";
import { roleOf } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { nameOf } from "../read/names";
import { elementsShowing } from "../target/find-element";
import { sameOption } from "./option-words";

export const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem],[role=radio],input[type=radio]";

/** What could be seen before the select was opened, and so is not its own. */
let bystanders = new WeakSet<Element>();

export interface Offer {
  matches: Control[];
  names: string[];
}

const ownersOf = (el: HTMLElement): HTMLElement[] => [
  el,
  ...referenced(el, "aria-controls"),
  ...referenced(el, "aria-owns"),
];

function ownOptions(el: HTMLElement): HTMLElement[] {
  if (el.matches(OPTIONS))
    return [
      ...(
        el.closest("fieldset,[role=radiogroup],[role=listbox],form") ??
        el.parentElement ??
        el
      ).querySelectorAll<HTMLElement>(OPTIONS),
    ];
  return ownersOf(el)
    .flatMap((owner) => queryAll(OPTIONS, owner))
    .filter(isVisible);
}

function offeredOptions(el: HTMLElement): HTMLElement[] {
  const own = ownOptions(el);
  return own.length > 0 ? own : queryAll(OPTIONS).filter((option) => !bystanders.has(option) && isVisible(option));
}

/** Notes what is on the page before a select is opened, and says whether it is open already. */
export function beforeChoosing(handle: Handle, wanted: string): boolean {
  const el = elementOf(handle);
  const open = el.ariaExpanded === "true" || ownOptions(el).length > 0;
  bystanders = new WeakSet(open ? [] : [...queryAll(OPTIONS).filter(isVisible), ...elementsShowing(wanted)]);
  return open;
}

/** The item that a piece of text is in, since a list may wrap the part that a search has matched. */
function itemAround(el: HTMLElement): HTMLElement {
  const endsItem = (at: HTMLElement) => roleOf(at) !== "" || getComputedStyle(at).display !== "inline";
  return lineage(el).find(endsItem) ?? el;
}

/** An option's name is its whole text, or its first line where a description follows. */
function exactMatches(options: HTMLElement[], wanted: string, name: (option: HTMLElement) => string): HTMLElement[] {
  // biome-ignore lint/performance/useDomNodeTextContent: only this knows where lines end
  const headline = (option: HTMLElement) => option.innerText?.trim().split("\n")[0] ?? "";
  const whole = options.filter((option) => sameOption(name(option), wanted));
  return whole.length > 0 ? whole : options.filter((option) => sameOption(headline(option), wanted));
}

/** The entries of a list that gives them no role. */
function plainEntries(el: HTMLElement): HTMLElement[] {
  return ownersOf(el)
    .flatMap((owner) => queryAll("a,li:not(:has(a))", owner))
    .filter(isVisible);
}

export function offer(handle: Handle, wanted: string, exact: boolean): Offer {
  const el = elementOf(handle);
  const options = offeredOptions(el);
  const name = (option: HTMLElement) => nameOf(option, roleOf(option));
  let matches: HTMLElement[];
  if (options.length > 0) matches = (exact ? exactMatches : bestMatches)(options, wanted, name);
  else {
    const shown = elementsShowing(wanted).filter((at) => !bystanders.has(at) && at !== el);
    matches = exact ? shown.filter((at) => exactMatches([itemAround(at)], wanted, textOf).length > 0) : shown;
  }
  const names = [...new Set(options.length > 0 ? options : plainEntries(el))].map(name);
  return { matches: matches.map((match) => controlOf(match)), names };
}

/** Moves a list that draws only the options in view. Says whether it moved. */
export function scrollOptions(handle: Handle, to: "start" | "next"): boolean {
  const [first] = offeredOptions(elementOf(handle));
  const pane = first && paneAround(first, false);
  if (!pane || pane.clientHeight >= innerHeight) return false;
  const before = pane.scrollTop;
  pane.scrollTo({ top: to === "start" ? 0 : before + pane.clientHeight, behavior: "instant" });
  return pane.scrollTop !== before;
}
