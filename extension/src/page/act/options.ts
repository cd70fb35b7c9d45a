// The options of a select that a page has built itself.

import { bestMatches, type Control, fold, type Handle } from "../../shared/markup";
import { holds, lineage, queryAll, referenced } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { paneAround } from "../dom/panes";
import { isOn, roleOf } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { nameOf } from "../read/names";
import { currentValue } from "../read/states";
import { elementsShowing } from "../target/find-element";

const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem],[role=radio],input[type=radio]";

/** What could be seen before the select was opened, and so is not its own. */
let bystanders = new WeakSet<Element>();

export interface Offer {
  matches: Control[];
  names: string[];
}

function ownOptions(el: HTMLElement): HTMLElement[] {
  if (el.matches(OPTIONS))
    return [
      ...(
        el.closest("fieldset,[role=radiogroup],[role=listbox],form") ??
        el.parentElement ??
        el
      ).querySelectorAll<HTMLElement>(OPTIONS),
    ];
  const owners = [el, ...referenced(el, "aria-controls"), ...referenced(el, "aria-owns")];
  return owners.flatMap((owner) => queryAll(OPTIONS, owner)).filter(isVisible);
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

export function offer(handle: Handle, wanted: string): Offer {
  const el = elementOf(handle);
  const options = offeredOptions(el);
  const name = (option: HTMLElement) => nameOf(option, roleOf(option));
  const matches =
    options.length > 0
      ? bestMatches(options, wanted, name)
      : elementsShowing(wanted).filter((shown) => !bystanders.has(shown) && shown !== el);
  return { matches: matches.map((match) => controlOf(match)), names: options.map(name) };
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

function connected(handle: Handle): HTMLElement | undefined {
  try {
    return elementOf(handle);
  } catch {
    return undefined;
  }
}

/** Whether an option is on already, in a list where a click toggles it. */
export function isTicked(handle: Handle): boolean {
  const option = elementOf(handle);
  return isOn(option) ?? (option.ariaSelected === "true" && option.closest("[aria-multiselectable=true]") !== null);
}

/** Whether the page shows an option as chosen: in its own state, or in or beside the select. */
export function isChosen(handle: Handle, option: Control): boolean {
  const picked = connected(option.handle);
  if (picked && (picked.ariaSelected === "true" || isOn(picked))) return true;
  const el = connected(handle);
  if (!el) return true; // the choice replaced the select
  const skip = (at: HTMLElement) => at === picked || at.matches(OPTIONS);
  const name = fold(option.name.replace(/…$/, ""));
  const value = picked && holds(el, picked) ? "" : fold(currentValue(el));
  if (value && (value.includes(name) || name.includes(value))) return true;
  const around = lineage(el)
    .slice(0, 4)
    .filter((at) => at !== document.body && at !== document.documentElement);
  return around.some((at) => fold(textOf(at, { skip })).includes(name));
}
