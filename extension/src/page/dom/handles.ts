// Handles stay with an element while it keeps its meaning. A handle passes to no other element but its twin.

import { type Control, type Handle, label } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { nameOf } from "../read/names";
import { isText } from "./dom";
import { reusedRowOf } from "./reused-rows";
import { leadsSomewhere, roleOf } from "./roles";

/** Tells this document from every other, a reloaded one included. */
export const doc = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36).slice(-7) ?? "";

interface Meaning {
  /** The element's own role, or "". */
  role: string;
  name: string;
  /** How the element's row begins, which tells one "Delete" from the next. */
  row: string;
}

interface Entry extends Meaning {
  handle: Handle;
  element: WeakRef<HTMLElement>;
  shownAs: string;
  /** What the element meant before, to which a toggle returns. */
  before?: Entry;
}

const entries = new Map<Handle, Entry>();
const latest = new WeakMap<HTMLElement, Entry>();
const read = new WeakSet<HTMLElement>();
const nowhere = document.createElement("div");
let count = 0;
let seekTwins = (_: Handle): void => {};

function rowOf(el: HTMLElement, role: string): string {
  if (role === "link" ? leadsSomewhere(el) : !/^(button|checkbox|)$/.test(role)) return "";
  const row = el.parentElement?.closest("tr,li,[role=row],[role=listitem]") ?? reusedRowOf(el);
  if (!row) return "";
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (isText(node) && node.data.trim() && !node.parentElement?.closest("button")) return node.data.trim();
  }
  return "";
}

function meaningOf(el: HTMLElement, role = roleOf(el)): Meaning {
  return { role, name: nameOf(el, role), row: rowOf(el, role) };
}

/** A row whose numbers changed is the same row, unless they were a sibling's: then the rows have moved. */
function stillMeans(entry: Entry, now: Meaning): boolean {
  if (entry.role !== now.role || entry.name !== now.name) return false;
  if (entry.row === now.row) return true;
  if (reusedRowOf(entry.element.deref() ?? nowhere)) return false;
  if (entry.row.replace(/\d+/g, "") !== now.row.replace(/\d+/g, "")) return false;
  return ![...entries.values()].some((other) => other.row === now.row && other.name === now.name);
}

function forgetCollected(): void {
  for (const [handle, entry] of entries) if (!entry.element.deref()) entries.delete(handle);
}

function newEntry(el: HTMLElement, meaning: Meaning): Entry {
  if (++count % 20_000 === 0) forgetCollected();
  const shownAs = el === document.body ? "page" : "text";
  const entry = { ...meaning, handle: `${doc}:${count}`, element: new WeakRef(el), shownAs };
  entries.set(entry.handle, entry);
  return entry;
}

export const noteRead = (el: HTMLElement): void => void read.add(el);

/** Whether no reading has shown an element yet. */
export const isUnread = (el: HTMLElement): boolean => !read.has(el);

/** Lets the handle of an element that is gone name its twin. */
export function handOver(handle: Handle, twin: HTMLElement): boolean {
  const entry = entries.get(handle);
  if (!entry) return false;
  entry.element = new WeakRef(twin);
  entry.row = rowOf(twin, entry.role);
  entry.before = undefined;
  latest.set(twin, entry);
  return true;
}

export const drawnElementOf = (handle: Handle): HTMLElement | undefined => entries.get(handle)?.element.deref();

export const handleOf = (el: HTMLElement): Handle | undefined => latest.get(el)?.handle;

/** Leaves a handle with no element, until it is handed over. */
export function takeAway(handle: Handle): void {
  const entry = entries.get(handle);
  const el = entry?.element.deref();
  if (el && latest.get(el) === entry) latest.delete(el);
  if (entry) entry.element = new WeakRef(nowhere);
}

/** A handle for a control that is not drawn at the moment. */
export function reserve(role: string, name: string, shownAs: string): Handle {
  const entry = newEntry(nowhere, { role, name, row: "" });
  entry.shownAs = shownAs;
  return entry.handle;
}

/** Sets how twins are looked for when a handle's element is gone. */
export function onGone(seek: (handle: Handle) => void): void {
  seekTwins = seek;
}

/** Describes an element as a control. `generic` is the role to show if it has none of its own. */
export function controlOf(el: HTMLElement, generic?: string, role = roleOf(el)): Control {
  const meaning = meaningOf(el, role);
  let entry = latest.get(el);
  if (!entry || !stillMeans(entry, meaning)) {
    const before = entry;
    entry = before?.before && stillMeans(before.before, meaning) ? before.before : newEntry(el, meaning);
    if (before) before.before = undefined;
    entry.before = before;
    latest.set(el, entry);
  }
  entry.shownAs = role || generic || entry.shownAs;
  return { handle: entry.handle, role: entry.shownAs, name: entry.name };
}

/** The role that a reading has shown for an element, if it has shown it as a control. */
export function shownRole(el: HTMLElement): string | undefined {
  const role = latest.get(el)?.shownAs;
  return role === "text" || role === "page" ? undefined : role;
}

/** The other visible controls that have been shown with the same role and name. */
export function namesakesOf(el: HTMLElement): HTMLElement[] {
  const own = latest.get(el);
  return [...entries.values()].flatMap((entry) => {
    const other = entry.name === own?.name && entry.shownAs === own.shownAs ? entry.element.deref() : undefined;
    return other && other !== el && latest.get(other) === entry && other.checkVisibility() ? [other] : [];
  });
}

const wasOf = (entry: Entry) => ({ role: entry.shownAs, name: entry.name });

/** The element, whatever it has come to mean: for the later steps of an action that has begun. */
export function elementOf(handle: Handle): HTMLElement {
  const entry = entries.get(handle);
  const el = entry?.element.deref();
  if (el?.isConnected) return el;
  if (!entry) throw new Refusal("not_found", "That ref is from an earlier page. Use read_page for new refs.");
  throw new Refusal("not_found", `That ref is stale: ${label(wasOf(entry))} is gone.`, wasOf(entry));
}

/** The element, provided that it still means what it meant when it got its handle. */
export function verified(handle: Handle): HTMLElement {
  const entry = entries.get(handle);
  if (entry && !entry.element.deref()?.isConnected) seekTwins(handle);
  const el = elementOf(handle);
  // An element that is not drawn has no text to name it by. Acting on it fails as not visible.
  if (
    !entry ||
    stillMeans(entry, meaningOf(el)) ||
    (!el.checkVisibility({ visibilityProperty: true }) && !el.matches("input"))
  )
    return el;
  throw new Refusal("not_found", `That ref is stale: ${label(wasOf(entry))} has changed.`, wasOf(entry));
}
