// What a select that a page has built itself holds. The text in its box decides; an option's marks count only where
// the box says nothing against them, since many lists mark whatever the pointer is on.
import type { Control, Handle } from "../../shared/markup";
import { focusedElement, holds, lineage, queryAll } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { isOn, takesTyping } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { currentValue } from "../read/states";
import { itemsOf, mentions, sameOption } from "./option-words";
import { entriesOf, headlineOf, nameOfEntry, noteBystanders, OPTIONS } from "./options";
import { boxOf, faceOf, isExpanded, isFramed, layerOf, leavesIn, ownText, piecesIn } from "./widget";

/**
 * - `held`: the select shows the option.
 * - `marked`: the option has gained a tick, and the select does not name it.
 * - `taken`: something else shows that the page took it: a changed box, a new mention or a hidden value.
 * - `lost`: it was held, and the click took it off.
 * - `branch`: it led to more options.
 * - `other`: the select shows another option.
 */
export type Evidence = "held" | "marked" | "taken" | "lost" | "branch" | "other" | "none";

export interface Holding {
  evidence: Evidence;
  /** What the select shows. */
  pieces: string[];
  /** The entries that the click has brought up. */
  further: string[];
}

const TICK_CLASS = /(^|[\s_-])(checked|selected|chosen|ticked|on)(\s|$)/;

/** Text that was typed into a field to search it. It is no value until an option has been chosen. */
const drafts = new WeakMap<HTMLElement, string>();
let select: { el: HTMLElement; box: HTMLElement; pieces: string[]; wasOpen: boolean } | undefined;
let clicked:
  | { entry: HTMLElement; names: string[]; entries: HTMLElement[]; rivals: string[]; before: ReturnType<typeof signs> }
  | undefined;

export const markDraft = (el: HTMLElement): void => void drafts.set(el, ownText(el));

const isDraft = (el: HTMLElement): boolean => takesTyping(el) && drafts.get(el) === ownText(el);

/** What the select shows now. */
export function shownPieces(): string[] {
  if (!select?.box.isConnected) return [];
  const { el, box } = select;
  if (box === el && isDraft(el)) return [];
  const isListed = (at: HTMLElement) => clicked?.entries.includes(at) === true;
  const isList = (at: HTMLElement) => clicked !== undefined && at.contains(clicked.entry) && !holds(at, el);
  return piecesIn(box, (at) => isDraft(at) || isListed(at) || isList(at));
}

/** Call it before a select is opened or typed into. */
export function beforeChoosing(handle: Handle): { open: boolean; face: Control; pieces: string[] } {
  const el = elementOf(handle);
  const goesOn = select?.el === el && clicked !== undefined && isExpanded(el) === undefined && isListOpen();
  const open = goesOn || noteBystanders(el);
  const box = boxOf(el);
  const entries = open ? entriesOf(el) : [];
  const pieces = box === el && isDraft(el) ? [] : piecesIn(box, (at) => isDraft(at) || entries.includes(at));
  select = { el, box, pieces, wasOpen: open && !goesOn };
  clicked = undefined;
  return { open, face: controlOf(faceOf(el)), pieces };
}

/** Counts what could be a tick in an option: a class, a picture, or a style sheet's content. */
function ticksIn(option: HTMLElement): number {
  const item = option.closest<HTMLElement>(`${OPTIONS},a,li`) ?? option;
  const marks = [item, ...queryAll("*", item)].flatMap((el) => {
    const style = getComputedStyle(el);
    if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return [];
    const drawn = ["::before", "::after"].map((part) => !/^(none|normal)$/.test(getComputedStyle(el, part).content));
    return [...drawn, el.matches("svg,img,i,:checked"), TICK_CLASS.test(el.getAttribute("class") ?? "")];
  });
  return marks.filter(Boolean).length;
}

/** In the list of a combobox, aria-selected often means only the highlight. */
function isMarked(entry: HTMLElement, el: HTMLElement): boolean {
  return isOn(entry) ?? (entry.ariaSelected === "true" && !el.closest("[role=combobox]"));
}

/** A hint beside a select may mention an option, so a longer text counts only if it is new or in the select's frame. */
function shows(shown: string[], names: string[], rivals: string[]): boolean {
  const isValue = (piece: string) => select !== undefined && (isFramed(select.box) || !select.pieces.includes(piece));
  const has = (piece: string, name: string) =>
    itemsOf(piece, rivals).some((item) => sameOption(item, name)) || (isValue(piece) && mentions(piece, name, rivals));
  return shown.some((piece) => names.some((name) => has(piece, name)));
}

function signs(entry: HTMLElement, names: string[], rivals: string[]) {
  const elsewhere = leavesIn(
    document.body,
    (at) => at === entry || at.matches(`${OPTIONS},[aria-live]`) || isDraft(at),
  );
  const namesIt = (at: HTMLElement) => names.some((name) => mentions(ownText(at), name, rivals));
  return {
    selected: entry.closest("[aria-multiselectable=true] [aria-selected=true]") !== null,
    ticks: entry.isConnected ? ticksIn(entry) : 0,
    mentions: elsewhere.filter(namesIt).length,
    hidden: queryAll("input[type=hidden]").map(currentValue).join("\n"),
  };
}

/** Says whether the option is chosen already, where a click might take it off. `rivals` are all the names seen. */
export function beforeClickingOption(handle: Handle, rivals: string[]): boolean {
  const entry = elementOf(handle);
  if (!select) return false;
  const names = [nameOfEntry(entry).replace(/…$/, ""), headlineOf(entry)].filter(Boolean);
  clicked = { entry, names, rivals, entries: entriesOf(select.el), before: signs(entry, names, rivals) };
  const highlighted = entry.closest("[aria-selected]")?.ariaSelected === "true";
  const named = select.pieces.some((piece) => names.some((name) => sameOption(piece, name)));
  const toggles = isOn(entry) !== undefined || entry.closest("[aria-multiselectable=true]") !== null;
  return (named && highlighted) || (toggles && isMarked(entry, select.el));
}

function evidenceIn(now: string[], further: string[]): Evidence {
  if (!select || !clicked) return "none";
  const { el, box, pieces: earlier } = select;
  const { entry, names, rivals, before } = clicked;
  const inView = entry.isConnected && isVisible(entry);
  if (shows(now, names, rivals)) return "held";
  if (!box.isConnected || !box.checkVisibility()) return "taken"; // the choice replaced the select
  if (shows(earlier, names, rivals)) return "lost";
  const gained = now.filter((piece) => !earlier.includes(piece));
  const isRival = (piece: string) => rivals.some((rival) => sameOption(piece, rival));
  if (gained.some(isRival)) return "other";
  if (further.length > 0 && gained.length === 0 && inView && !isDraft(el)) return "branch";
  // An input that keeps the very words that were typed, once its list has closed.
  const typed = isDraft(el) ? ownText(el) : "";
  const begins = (name: string) => name.toLowerCase().startsWith(typed.toLowerCase());
  if (typed && !inView && (names.some(begins) || entry.matches(OPTIONS))) return "held";
  const after = signs(entry, names, rivals);
  if (inView && (isMarked(entry, el) || after.ticks > before.ticks)) return "marked";
  if (inView && (after.ticks < before.ticks || (before.selected && !after.selected))) return "lost";
  const replaced = earlier.some((piece) => !now.includes(piece));
  if (after.mentions > before.mentions || (gained.length > 0 && (replaced || isFramed(box)))) return "taken";
  if (now.some(isRival)) return "other";
  const wasMarked = entry.isConnected && (isMarked(entry, el) || after.ticks > before.ticks);
  return wasMarked || after.hidden !== before.hidden ? "taken" : "none";
}

export function evidenceOfChoice(): Holding {
  const entries = select?.el.isConnected && clicked?.entry.isConnected ? entriesOf(select.el) : [];
  const further = entries.map(nameOfEntry).filter((name) => !clicked?.rivals.includes(name));
  const now = shownPieces();
  const evidence = evidenceIn(now, further);
  if (evidence !== "held" || !select || !isDraft(select.el) || now.length > 0)
    return { evidence, pieces: now, further };
  drafts.delete(select.el);
  return { evidence, pieces: shownPieces(), further };
}

/** Whether the select has a list open that can be closed. */
export function isListOpen(): boolean {
  if (!select?.el.isConnected) return false;
  const { el, wasOpen } = select;
  const isListed = (entry: HTMLElement) => !clicked || clicked.rivals.includes(nameOfEntry(entry));
  const isEntry = (entry: HTMLElement) => isListed(entry) && (layerOf(entry, el) || (!wasOpen && !holds(entry, el)));
  const count = () => entriesOf(el).filter(isEntry).length;
  // A single name may be the choice itself, shown somewhere.
  return isExpanded(el) ?? (count() > 1 || (clicked !== undefined && !wasOpen && isVisible(clicked.entry)));
}

/** In a dialog, Escape may close more than the list, unless the list has the focus. There the select is left instead. */
export function leaveOrEscape(): "left" | "escape" {
  const focused = focusedElement();
  const inDialog = lineage(select?.el ?? null).some((at) => at.matches("dialog,[role=dialog],[aria-modal=true]"));
  if (!select || !inDialog || (focused && !takesTyping(focused) && layerOf(focused, select.el))) return "escape";
  focused?.blur();
  return "left";
}
