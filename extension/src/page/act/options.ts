// The options of a select that a page has built itself: those with a role, or else whatever text its opening shows.

import { bestMatches, type Control, type Handle } from "../../shared/markup";
import { focusedElement, holds, is, lineage, queryAll } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { overflows } from "../dom/panes";
import { isDisabled, roleOf, takesTyping } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { nameOf } from "../read/names";
import { releasedName } from "../read/released-names";
import { quotes, sameOption } from "./option-words";
import { boxOf, hangsFrom, isExpanded, layerOf, leavesIn, listsOf, ownText, takesSeveral } from "./widget";

export const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem],[role=radio],input[type=radio]";

/** What could be seen before the select was opened, and so is not in its list. */
let bystanders = new WeakSet<Element>();
/** The list floats, so whatever appears in the select itself is its value. */
let floats = false;

export interface Option extends Control {
  disabled: boolean;
}

export interface Offer {
  matches: Option[];
  /** The matches have the very name that was asked for. */
  exact: boolean;
  names: string[];
  /** The select says that it takes several options. */
  several: boolean;
}

/** Native radio buttons belong together by their name and their form, wherever they stand. */
function radioGroupOf(el: HTMLElement): HTMLElement[] {
  if (!is(el, "input") || el.type !== "radio" || !el.name) return [];
  const radios = [...(el.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("input[type=radio]")];
  return radios.filter(({ name, form }) => name === el.name && form === el.form);
}

function ownOptions(el: HTMLElement): HTMLElement[] {
  const radios = radioGroupOf(el);
  if (radios.length > 1) return radios;
  if (el.matches(OPTIONS))
    return queryAll(OPTIONS, el.closest("fieldset,[role=radiogroup],[role=listbox],form") ?? el.parentElement ?? el);
  const owners = [el, ...listsOf(el)];
  return queryAll(OPTIONS).filter((option) => lineage(option).some((at) => owners.includes(at)) && isVisible(option));
}

/** The item that a piece of text is in, since a list may wrap the part that a search has matched. */
function itemAround(leaf: HTMLElement): HTMLElement {
  const endsItem = (at: HTMLElement) => roleOf(at) !== "" || getComputedStyle(at).display !== "inline";
  return lineage(leaf).find(endsItem) ?? leaf;
}

function plainEntries(el: HTMLElement): HTMLElement[] {
  const leaves = leavesIn(document.body).filter((leaf) => !bystanders.has(leaf) && leaf !== el && !is(leaf, "input"));
  return [...new Set(leaves.map(itemAround))].filter((item) => item !== el);
}

/** The entries that the select's list shows now. */
export function entriesOf(el: HTMLElement): HTMLElement[] {
  const isNew = (option: HTMLElement) => !bystanders.has(option);
  const inList = (found: HTMLElement[]) => {
    const floating = found.filter((entry) => layerOf(entry, el));
    return floating.length > 0 || floats ? floating : found;
  };
  const own = inList(ownOptions(el).filter(isNew));
  if (own.length > 0) return own;
  const others = inList(queryAll(OPTIONS).filter((option) => isNew(option) && isVisible(option)));
  return others.length > 0 ? others : inList(plainEntries(el));
}

/** The floating lists of a select that is open already. */
function openLayers(el: HTMLElement): HTMLElement[] {
  const box = boxOf(el);
  const hanging = leavesIn(box).filter((leaf) => hangsFrom(leaf, box));
  const parts = [...listsOf(el), ...(hanging.length > 1 ? hanging : [])];
  return [...new Set(parts)].flatMap((part) => layerOf(part, el) ?? []).filter((layer) => leavesIn(layer).length > 0);
}

/** Notes what is on the page before a select is opened, and says whether it is open already. */
export function noteBystanders(el: HTMLElement): boolean {
  const expanded = isExpanded(el);
  const box = boxOf(el);
  // A closed select may show its value as an option.
  const own = ownOptions(el).filter((option) => expanded !== false || hangsFrom(option, box));
  const lists = [...own, ...(expanded === false ? [] : openLayers(el))];
  floats = false;
  bystanders = new WeakSet();
  if (expanded && lists.length === 0) return true;
  const listed = new Set(lists);
  const seen = [...queryAll(OPTIONS).filter(isVisible), ...(own.length > 0 ? [] : leavesIn(document.body))];
  bystanders = new WeakSet(seen.filter((at) => !lineage(at).some((around) => listed.has(around))));
  return lists.length > 0;
}

export const nameOfEntry = (entry: HTMLElement): string =>
  entry.matches(OPTIONS) ? nameOf(entry, roleOf(entry)) : textOf(entry);

/** An option's first line, where a description follows. */
export function headlineOf(entry: HTMLElement): string {
  // biome-ignore lint/performance/useDomNodeTextContent: only this knows where lines end
  const lines = entry.innerText?.split("\n") ?? [];
  return lines.find((line) => /[\p{L}\p{N}]/u.test(line))?.trim() ?? ownText(entry);
}

/** A stored workflow may have the name that an earlier release gave. */
function exactMatches(entries: HTMLElement[], wanted: string): HTMLElement[] {
  const released = (entry: HTMLElement) => (entry.matches(OPTIONS) ? releasedName(entry, roleOf(entry)) : "");
  for (const name of [nameOfEntry, headlineOf, released]) {
    const matches = entries.filter((entry) => sameOption(name(entry), wanted));
    if (matches.length > 0 && wanted.trim()) return matches;
  }
  return [];
}

export function offer(handle: Handle, wanted: string, onlyExact: boolean): Offer {
  const el = elementOf(handle);
  const entries = entriesOf(el);
  floats ||= entries.some((entry) => entry.matches(OPTIONS) && layerOf(entry, el));
  const exact = exactMatches(entries, wanted);
  // 'No results for "Cherry"' and 'Create "Cherry"' are no options for a cherry.
  const real = () => entries.filter((entry) => !quotes(nameOfEntry(entry), wanted));
  const matches = exact.length > 0 || onlyExact ? exact : bestMatches(real(), wanted, nameOfEntry);
  return {
    matches: matches.map((match) => ({ ...controlOf(match), name: nameOfEntry(match), disabled: isDisabled(match) })),
    exact: exact.length > 0,
    names: entries.map(nameOfEntry),
    several: takesSeveral(el) || entries[0]?.closest("[aria-multiselectable=true]") != null,
  };
}

/** Where typing narrows the list: the select's own input, or one that its opening has shown. */
export function searchBoxOf(handle: Handle): Control | null {
  const el = elementOf(handle);
  const [first] = entriesOf(el);
  const layer = first && layerOf(first, el);
  const focused = focusedElement();
  const belongs = focused && (holds(boxOf(el), focused) || layerOf(focused, el));
  const search = [el, ...(belongs ? [focused] : []), ...(layer ? queryAll("input", layer).filter(isVisible) : [])].find(
    (at) => takesTyping(at) && !at.matches("[readonly],[aria-readonly=true],[inputmode=none]"),
  );
  return search ? controlOf(search) : null;
}

/** Moves a list to its start, or on to the options that it has not drawn yet. Says whether it moved. */
export function scrollOptions(handle: Handle, to: "start" | "next"): boolean {
  const last = entriesOf(elementOf(handle)).at(-1);
  const scrolls = (at: HTMLElement) => overflows(at, false) && getComputedStyle(at).overflowY !== "visible";
  const pane = lineage(last ?? null).find((at) => at !== last && scrolls(at));
  if (!last || !pane || pane === document.body || pane === document.documentElement) return false;
  const before = pane.scrollTop;
  const drawn = last.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  pane.scrollTo({ top: to === "start" ? 0 : before + Math.max(drawn, pane.clientHeight / 2), behavior: "instant" });
  return pane.scrollTop !== before;
}

/** What to click to see the options under one: a tree's item has an arrow for that. Null if they show already. */
export function branchOf(handle: Handle): Control | null {
  const option = elementOf(handle);
  if (roleOf(option) !== "treeitem") return controlOf(option);
  if (option.ariaExpanded === "true") return null;
  return controlOf(queryAll("button,svg,i", option).find(isVisible) ?? option);
}
