// What a control means beside its name: the part of the page that it is in, and the row that it belongs to.

import type { Meaning } from "../../gen/link/types.gen";
import { clip, fold, type Handle, tidy } from "../../shared/markup";
import { childrenOf, is, isElement, isText, lineage, parentOf, queryAll, referenced } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { FIELDS, isDisabled, isOn, roleOf, TOGGLES, VALUED } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { releasedName } from "../read/released-names";
import { isSecret } from "../read/secrets";
import { identityOf } from "./identity";
import { shapeOf } from "./shape";

/** The edition of the rules by which controls are named. Errand 0.1.0 gave none. */
const NAMING = 2;
const MAX_TEXTS = 30;
const MAX_KEYS = 6;
const TEXT_LIMIT = 80;
const LONGEST_ROW = 1500;
const MIN_COLUMNS = 3;

const HEADINGS = "h1,h2,h3,h4,h5,h6,legend,caption,[role=heading]";
const CONTROLS = `${FIELDS},button,[role=button]`;
const ROWS = "tr,li,article,[role=row],[role=listitem]";
const CARD_CLASS = /(^|[\s_-])(card|entry|tile|result|product)(\s|$)/;
const MARKS = ["id", "name", "data-testid", "data-test", "data-qa", "placeholder"];
/** Amounts, times, dates and counts, which change while a row stays the same row. */
const PASSING = /\p{Sc}|\d[.,]\d\d\b|\d:\d\d|\d[-/.]\d\d?[-/.]\d|\(\d+\)|\b(ago|há|il y a|today|yesterday)\b/iu;

function labelOf(el: HTMLElement): string {
  const labels = referenced(el, "aria-labelledby").map((source) => textOf(source));
  return labels.join(" ") || tidy(el.getAttribute("aria-label") ?? "");
}

/** The heading that a neighbour is, or wraps. One that stands over controls of its own is theirs. */
function headingIn(node: Node): HTMLElement | undefined {
  if (!isElement(node)) return undefined;
  const wraps = !node.matches("section,fieldset,form,article,aside,nav,table,ul,ol") && node.childElementCount <= 4;
  const heading = node.matches(HEADINGS) ? node : wraps ? node.querySelector<HTMLElement>(HEADINGS) : null;
  return heading?.checkVisibility() && (heading === node || !node.querySelector(CONTROLS)) ? heading : undefined;
}

/** The page's own title is no section: it often names what the page happens to show. */
function sectionOf(el: HTMLElement): string {
  const line = lineage(el);
  for (const [i, around] of line.slice(1).entries()) {
    const children = childrenOf(around);
    const at = children.indexOf(line[i] as Node);
    const enclosed = around.matches("section,fieldset,form,article,aside,dialog,[role=dialog]");
    const before = children.slice(Math.max(at - 300, 0), at).reverse();
    for (const node of enclosed ? [...before, ...children.slice(at + 1, at + 20)] : before) {
      const heading = headingIn(node);
      if (heading) return is(heading, "h1") && !enclosed ? "" : clip(textOf(heading), TEXT_LIMIT);
    }
    const label = around.matches("main,body,html") ? "" : labelOf(around);
    if (label) return clip(label, TEXT_LIMIT);
    if (around.matches("nav,aside,dialog,[role=dialog]")) return `(${around.getAttribute("role") ?? around.localName})`;
  }
  return "";
}

/** `others` holds the control's namesakes, and every element around one. */
function textsIn(nodes: Node[], el: HTMLElement, others: (node: Node) => boolean): string[] {
  const texts: string[] = [];
  const visit = (node: Node): void => {
    if (texts.length >= MAX_TEXTS || node === el || others(node)) return;
    if (isText(node) && /[\p{L}\p{N}]/u.test(node.data)) texts.push(clip(tidy(node.data), TEXT_LIMIT));
    if (!isElement(node) || UNREAD.has(node.localName) || node.matches(CONTROLS)) return;
    if (node.checkVisibility() || getComputedStyle(node).display === "contents") childrenOf(node).forEach(visit);
  };
  nodes.forEach(visit);
  return texts;
}

/** One of several like rows, whose markup may be long. A table that lays out a page has none. */
function isRecord(el: HTMLElement): boolean {
  const isAlike = (other: Element | null) =>
    other?.localName === el.localName && other.childElementCount === el.childElementCount;
  if (!el.matches(ROWS) || ![el.previousElementSibling, el.nextElementSibling].some(isAlike)) return false;
  const hasColumns = el.matches("tr,[role=row]") && el.childElementCount >= MIN_COLUMNS && !el.querySelector("table");
  return hasColumns || textOf(el, { limit: LONGEST_ROW }).length <= LONGEST_ROW;
}

/** The texts around a control, and whether they are those of a row. `crowded` counts the namesakes in each element. */
function rowOf(
  el: HTMLElement,
  name: string,
  crowded: Map<Node, number>,
  released: boolean,
): { texts: string[]; isRow: boolean } {
  const line = lineage(el);
  const others = (node: Node) => crowded.has(node) && !line.includes(node as HTMLElement);
  const read = (nodes: Node[]) => textsIn(nodes, el, others).filter((text) => fold(text) !== fold(name));
  const small = line.slice(1).filter((at) => at !== document.body && at.textContent.length <= LONGEST_ROW);
  const smallRow = small.find((at) => at.matches(ROWS) || CARD_CLASS.test(at.getAttribute("class") ?? ""));
  const row = smallRow ?? (released ? undefined : line.slice(1).find(isRecord));
  const own = line.findLast((at) => crowded.get(at) === 1) ?? el;
  const alone = own === line.at(-1);
  if (row && (alone || line.indexOf(row) <= line.indexOf(own))) {
    const texts = read([row]);
    if (texts.length > 0 || alone) return { texts, isRow: true };
  }
  if (alone) return { texts: small.map((at) => read([at])).find((texts) => texts.length > 0) ?? [], isRow: false };
  const inside = read([own]);
  if (inside.length > 0) return { texts: inside, isRow: false };
  // In a list without wrappers, a control's texts stand between the namesake before it and itself.
  const parent = parentOf(own) ?? own;
  const siblings = childrenOf(parent);
  const before = siblings.slice(0, siblings.indexOf(own));
  const between = read(before.slice(before.findLastIndex(others) + 1));
  const shared = line.findLast((at) => crowded.get(at) === crowded.get(parent)) ?? parent;
  if (!row && between.length > 0 && shared === line.at(-1)) return { texts: between, isRow: false };
  // Namesakes in one item have the same texts, so that neither passes for the only one.
  const item = row ?? (shared === line.at(-1) ? parent : shared);
  return { texts: textsIn([item], el, () => false), isRow: row !== undefined };
}

function marksOf(el: HTMLElement): Record<string, string> {
  // An id with digits is likely to be generated, and then moves to another element.
  const lasting = MARKS.map((key) => [key, el.getAttribute(key) ?? ""] as const).filter(
    ([key, value]) => value && value.length <= TEXT_LIMIT && !(key === "id" && /\d/.test(value)),
  );
  return Object.fromEntries(lasting);
}

export const LOGIN_PATH = /\b(log-?[io]n|sign[-_]?[io]n|sso|o?auth2?|authorize|authenticate|entrar|connexion)\b/i;

export function asksForLogin(): boolean {
  const fields = queryAll("input").filter(isVisible) as HTMLInputElement[];
  const passwords = fields.filter((field) => field.type === "password");
  if (passwords.length > 0) return passwords.length === 1 && !passwords[0]?.autocomplete.includes("new-password");
  const asksWho = fields.some((field) => field.type === "email" || /username|one-time-code/.test(field.autocomplete));
  return asksWho && LOGIN_PATH.test(`${location.hostname} ${location.pathname}`);
}

/** Describes namesakes: all the controls of this frame that share a role and a name. */
export function meanings(handles: Handle[], released = false): Meaning[] {
  const elements = handles.map(elementOf);
  const crowded = new Map<Node, number>();
  for (const at of elements.flatMap(lineage)) crowded.set(at, (crowded.get(at) ?? 0) + 1);
  const found = elements.map((el) => {
    const control = controlOf(el);
    const name = released ? releasedName(el, roleOf(el)) : control.name;
    return { el, control, section: sectionOf(el), ...rowOf(el, name, crowded, released) };
  });
  return found.map(({ el, control, section, texts, isRow }) => {
    const rivals = found.filter((other) => other.el !== el && other.section === section);
    const tellsApart = (keys: string[]) =>
      keys.length > 0 && !rivals.some((other) => keys.every((key) => other.texts.includes(key)));
    const lasting = texts.filter((text) => !PASSING.test(text));
    const keys = [lasting.slice(0, MAX_KEYS), lasting].find(tellsApart) ?? texts;
    return {
      naming: released ? undefined : NAMING,
      section,
      row: texts,
      keys: isRow || rivals.length > 0 ? keys : [],
      marks: marksOf(el),
      identity: identityOf(el),
      shape: shapeOf(el),
      twins: found.length - 1,
      framed: window !== top,
      on: TOGGLES.has(control.role) ? (isOn(el) ?? false) : undefined,
      off: isDisabled(el) || el.closest(".disabled") !== null,
      secret: VALUED.has(control.role) && isSecret(el, control.name),
    };
  });
}
