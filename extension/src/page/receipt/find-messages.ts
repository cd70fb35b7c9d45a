// Finds the messages that a page shows, and tells errors by their markup and their colour, never by their words.
import type { PageMessage } from "../../gen/link/types.gen";
import { clip } from "../../shared/markup";
import { lineage, referenced } from "../dom/dom";
import { FIELDS, roleOf } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { nameOf } from "../read/names";

const TEXT_LIMIT = 300;
/** More text than this is content. */
const LONGEST = 1000;
const MAX_CANDIDATES = 300;

const ERROR_WORDS = "error|danger|invalid|fail|negative|critical|text-red|destructive";
const NOTICE_WORDS = "alert|toast|snackbar|flash|notice|notif|message|msg|success|warning|confirmation";
const LIVE = "[role=alert],[role=status],[aria-live=polite],[aria-live=assertive]";
const HINTED = `${ERROR_WORDS}|${NOTICE_WORDS}`.split("|").map((word) => `[class*=${word} i],[id*=${word} i]`);
const CANDIDATES = `${LIVE},${HINTED}`;
const ERROR = new RegExp(`(?<!no |non |no-)\\b(${ERROR_WORDS})`);
const NOTICE = new RegExp(`\\b(${NOTICE_WORDS})`);
const CALM = /\b(success|positive|info|confirmation|ok|warning)\b/;
const FIELD = `${FIELDS},[contenteditable=true],[role=textbox],[role=combobox]`;
const NO_MESSAGE = "a,button,[role=button],[role=menuitem],[role=option],nav,pre,code,[contenteditable=true]";

export interface Found extends PageMessage {
  el: HTMLElement;
  about?: HTMLElement;
}

function hintsOf(el: HTMLElement): string {
  const hints = ["class", "id", "data-type", "data-status", "data-variant"].map((name) => el.getAttribute(name) ?? "");
  // A utility class with a colon applies only in some state.
  const plain = hints.join(" ").replace(/\S*:\S*/g, "");
  return plain
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
}

function isRed(color: string): boolean {
  const [red = 0, green = 0, blue = 0, alpha = 1] = color.startsWith("rgb")
    ? (color.match(/[\d.]+/g) ?? []).map(Number)
    : [];
  return alpha > 0.5 && red > 110 && green < red * 0.45 && blue < red * 0.5 && Math.abs(green - blue) < 50;
}

/** The nearest markup that says anything decides, since one box may serve for good news and bad. */
function isError(el: HTMLElement): boolean {
  const around = lineage(el)
    .slice(0, 4)
    .filter((at) => at === el || (at !== document.body && !at.querySelector(FIELD)));
  for (const hints of around.map(hintsOf)) {
    if (CALM.test(hints)) return false;
    if (ERROR.test(hints)) return true;
  }
  const { color, backgroundColor } = getComputedStyle(el);
  return isRed(color) || isRed(backgroundColor);
}

function isMessage(el: HTMLElement): boolean {
  const live = el.matches(LIVE);
  if (!live && !ERROR.test(hintsOf(el)) && !NOTICE.test(hintsOf(el))) return false;
  if (el.textContent.length > LONGEST * 4 || el.matches(`body,html,label:not(.error),${FIELD}`)) return false;
  if (el.querySelector(`${FIELD},table`) || el.closest(NO_MESSAGE)) return false;
  const row = el.closest("tr,[role=row]");
  const inData = row && !row.querySelector(`:is(${FIELD}):not([type=checkbox])`) && !el.closest(LIVE);
  return !inData && isVisible(el);
}

const shownFields = (around: Element): HTMLElement[] =>
  [...around.querySelectorAll<HTMLElement>(FIELD)].filter(
    (field) => field.checkVisibility() && !field.matches("[type=submit]"),
  );

/** The field of the smallest box that holds the message and any field, if there is only one. A form is no such box. */
function fieldAround(el: HTMLElement): HTMLElement | undefined {
  for (const box of lineage(el).slice(1, 5)) {
    if (box.matches("form,body,main")) return undefined;
    const fields = shownFields(box);
    const [first] = fields;
    const oneGroup = fields.every((field) => field.getAttribute("name") === first?.getAttribute("name"));
    if (first) return (fields.length === 1 || oneGroup) && !box.querySelector("form") ? first : undefined;
  }
  return undefined;
}

const describers = (field: HTMLElement): HTMLElement[] =>
  [...referenced(field, "aria-errormessage"), ...referenced(field, "aria-describedby")].filter(isVisible);

export const fieldName = (field: HTMLElement): string => nameOf(field, roleOf(field));

function found(el: HTMLElement, error: boolean, about?: HTMLElement): Found {
  const text = el === about ? "" : textOf(el, { limit: LONGEST, skip: (inner) => inner.matches("button") });
  return { el, about, error, text: clip(text, TEXT_LIMIT), field: about && fieldName(about) };
}

/** A field's description is its error only if nothing better is, since help is tied to it in the same way. */
function errorsOf(field: HTMLElement, others: Found[]): Found[] {
  if (others.some(({ about, error }) => about === field && error)) return [];
  const [named] = referenced(field, "aria-errormessage").filter(isVisible);
  return [found(named ?? describers(field).at(-1) ?? field, true, field)];
}

export function findMessages(roots: (Document | ShadowRoot)[]): Found[] {
  const all = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll<HTMLElement>(selector)]);
  const invalid = all("[aria-invalid=true]").filter((field) => field.checkVisibility());
  const described = all(`:is(${FIELD}):is([aria-errormessage],[aria-describedby])`);
  const ties = described.flatMap((field) => describers(field).map((describer) => ({ field, describer })));
  const worded = (el: HTMLElement) => /\p{L}/u.test(el.textContent) && el.checkVisibility();
  const candidates = all(CANDIDATES).filter(worded).slice(0, MAX_CANDIDATES).filter(isMessage);
  const innermost = candidates.filter((el) => !candidates.some((other) => other !== el && el.contains(other)));
  const messages = innermost.flatMap((el) => {
    const tied = ties.find(({ describer }) => describer.contains(el) || el.contains(describer))?.field;
    const items = el.matches("ul,ol") ? [...el.querySelectorAll<HTMLElement>(":scope > li")] : [el];
    return items.map((item) => found(item, isError(item), tied ?? (isError(item) ? fieldAround(el) : undefined)));
  });
  const said = messages.filter(({ text }) => text !== "");
  return [...said, ...invalid.flatMap((field) => errorsOf(field, said))];
}
