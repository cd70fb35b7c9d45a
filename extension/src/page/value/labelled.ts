// Finds the values that a label names. The label must be the whole of one: "Subtotal" and "Total due" are not "Total".
import { tidy } from "../../shared/markup";
import { childrenOf, is, isElement, isText, lineage, parentOf, queryAll, referenced } from "../dom/dom";
import { FIELDS, roleOf } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { nameOf } from "../read/names";
import { CELLS } from "../table/layout";
import { type Beside, besideCell } from "./cells";
import { hasColon, LONGEST_LABEL, labelKey, looksOf, wordsAt } from "./label";
import { isField, type Shown, shownIn } from "./shown";

const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading]";
const MENUS = "nav,[role=navigation],[role=menu],[role=menubar],[role=tablist],[role=listbox],option";
const PRESSED = "a[href],button,[role=button]";
const SEPARATOR = /\s[·•|]\s|;\s|\n|,\s(?=[^,:]{1,40}:\s)/;
const FIGURE = /^(.*?\p{L})\s+([-+−#]?\p{Sc}?\s?\d[\d.,\s]*(?:\p{Sc}|%|[A-Z]{3})?)$/u;
const PASSWORD = /\b(password|passphrase|senha|mot de passe)$/;

export interface Labelled extends Shown {
  nodes: Node[];
}

const isBreak = (node: Node): boolean => isElement(node) && node.matches("br,hr");

const isInline = (node: Node): boolean => !isElement(node) || getComputedStyle(node).display.startsWith("inline");

const isFilled = (node: Node): boolean =>
  /[^\s:：*]/.test(wordsAt(node)) || (isElement(node) && (isField(node) || node.querySelector(FIELDS) !== null));

export function siblingsOf(node: Node): Node[] {
  const parent = isElement(node) ? parentOf(node) : node.parentElement;
  const all = parent ? childrenOf(parent) : [];
  return all.filter((one) => isText(one) || (isElement(one) && !UNREAD.has(one.localName) && isShown(one)));
}

const isShown = (el: HTMLElement): boolean => is(el, "br") || isVisible(el);

/** The nodes after one, to the end of its line or the next label. */
function restOfLine(start: Node): Node[] {
  const siblings = siblingsOf(start);
  const after = siblings.slice(siblings.indexOf(start) + 1);
  const end = after.findIndex((node) => isBreak(node) || !isInline(node) || (isElement(node) && hasColon(node)));
  return end < 0 ? after : after.slice(0, end);
}

/** "Grand <b>total</b>" has no label "total", but "<b>Name:</b> Ada <b>Total:</b> 12" has. */
function continuesWords(node: Node): boolean {
  const siblings = siblingsOf(node);
  const before = siblings.slice(0, siblings.indexOf(node));
  const line = before.slice(before.findLastIndex((one) => isBreak(one) || !isInline(one)) + 1);
  const last = line.findLast((one) => wordsAt(one) !== "");
  if (!isInline(node) || !last || !/\p{L}$/u.test(wordsAt(last))) return false;
  return isElement(node) ? isText(last) && !line.some((one) => /[:：]/.test(wordsAt(one))) : !line.some(hasColon);
}

function underTerm(term: HTMLElement): Beside[] {
  const after = siblingsOf(term).filter(isElement);
  const later = after.slice(after.indexOf(term) + 1);
  const end = later.findIndex((el) => is(el, "dt"));
  return [{ nodes: end < 0 ? later : later.slice(0, end) }];
}

/** A row of labels over a row of values, in no table. */
function inRowBelow(label: HTMLElement, row: HTMLElement[]): Node | undefined {
  if (row.length < 2 || row.some((el) => looksOf(el) !== looksOf(label) || /\d/.test(wordsAt(el)))) return undefined;
  const next = parentOf(label)?.nextElementSibling;
  const below = next ? childrenOf(next).filter(isElement) : [];
  const differ = below.length === row.length && below.every((el) => looksOf(el) !== looksOf(label));
  return differ ? below[row.indexOf(label)] : undefined;
}

function besideBox(label: HTMLElement): Beside[] {
  if (continuesWords(label)) return [];
  const rest = isInline(label) ? restOfLine(label) : [];
  if (rest.some(isFilled)) {
    const words = tidy(rest.map(wordsAt).join(" "));
    const goesOn = !hasColon(label) && /^[\p{L}(][^:：\d]{0,30}[:：](\s|$)/u.test(words);
    return goesOn
      ? []
      : [{ nodes: rest, weak: !hasColon(label) && isText(rest.find(isFilled) ?? label) && /^\p{Ll}/u.test(words) }];
  }
  const siblings = siblingsOf(label);
  const parts = siblings.filter((node) => node === label || isFilled(node));
  const below = inRowBelow(label, parts.filter(isElement));
  if (below) return [{ nodes: [below] }];

  const at = parts.indexOf(label);
  const next = parts[at + 1];
  const adjacent = siblings.slice(siblings.indexOf(label) + 1).find(isElement);
  const isSlot = adjacent && !isBreak(adjacent) && !isFilled(adjacent) && !adjacent.matches("i,svg,img,button,a");
  const isLabel = (node: Node) => hasColon(node) || (isElement(node) && isSlot && looksOf(node) === looksOf(label));
  if (next && !isLabel(next)) return [{ nodes: isInline(next) ? [next, ...restOfLine(next)] : [next] }];
  if (isSlot || hasColon(label)) return [{ nodes: isSlot ? [adjacent] : [] }];
  return !next && at === 1 && parts[0] ? [{ nodes: [parts[0]] }] : []; // a figure over its caption
}

/** Climbs to the element that stands beside the value. */
function outermost(label: HTMLElement): HTMLElement {
  const isAlone = (el: HTMLElement) => siblingsOf(el).every((node) => node === el || !isFilled(node));
  const hasSlot = (el: HTMLElement) => el.nextElementSibling?.matches("div,span,p,dd,strong,b,output");
  let el = label;
  for (let up = parentOf(el); up && up !== document.body; up = parentOf(el)) {
    const inCell = up.matches(`dt,${CELLS}`);
    if (el.matches(`dt,${CELLS}`) || !isAlone(el) || (hasSlot(el) && !inCell && !el.closest("dt,th"))) break;
    el = up;
  }
  return el;
}

function besideLabel(inner: HTMLElement): Beside[] {
  const tag = inner.closest("label");
  if (tag?.control && labelKey(textOf(tag)) === labelKey(textOf(inner)) && isVisible(tag.control)) {
    return [{ nodes: [tag.control] }];
  }
  const label = outermost(inner);
  if (label.matches("dt")) return underTerm(label);
  const inTable = label.matches(CELLS) ? besideCell(label) : undefined;
  const weak = !hasColon(label) && (inner.closest(`${HEADINGS},${PRESSED}`) !== null || label.matches("li,dd"));
  return inTable ?? besideBox(label).map((one) => ({ ...one, weak: weak || one.weak }));
}

/** "Total: 12" in one text, which may go on in the elements after it. */
function withinText(node: Text, key: string): Labelled[] {
  const pieces = node.data.replace(/\s+/g, " ").split(SEPARATOR);
  return pieces.flatMap((piece, i): Labelled[] => {
    const byColon = /^(.*?)[:：](.*)$/.exec(piece.trim());
    const last = i === pieces.length - 1;
    const [, label = piece, value = ""] = byColon ?? FIGURE.exec(piece.trim()) ?? [];
    if (labelKey(label) !== key || (i === 0 && continuesWords(node))) return [];
    const rest = last ? restOfLine(node) : [];
    if (!value.trim() && !rest.some(isFilled)) {
      const siblings = siblingsOf(node);
      const next = siblings.slice(siblings.indexOf(node) + 1).find(isFilled);
      const isValue = last && next && !/[:：](\s|$)/.test(wordsAt(next));
      return isValue ? [{ ...shownIn([next]), nodes: [next], weak: !byColon }] : [];
    }
    const gap = /\s$/.test(piece) || /^\s/.test(rest[0]?.textContent ?? "") ? " " : "";
    const more = shownIn(rest);
    const text = tidy(value + gap + (more.text.split(SEPARATOR)[0] ?? ""));
    const pending = more.pending || shownIn([document.createTextNode(text)]).pending;
    return [{ ...more, text, pending, nodes: [node, ...rest], weak: !byColon }];
  });
}

function namedFields(key: string): Beside[] {
  const named = queryAll(`${FIELDS},output,[role],[aria-labelledby]`).filter((el) => {
    const labels = referenced(el, "aria-labelledby").map((label) => textOf(label));
    if (isField(el) || is(el, "output")) return labelKey(nameOf(el, roleOf(el))) === key && !el.matches("[type=radio]");
    return labelKey(labels.join(" ")) === key && !el.querySelector("[id]") && el.childElementCount <= 2;
  });
  return named.filter(isVisible).map((el) => ({ nodes: [el], weak: !el.matches("[id],label *,[aria-labelledby]") }));
}

export function labelled(label: string): Labelled[] {
  const key = labelKey(label);
  if (!key) return [];
  const firstWord = key.split(" ")[0] ?? key;
  const boxes = namedFields(key);
  const found: Labelled[] = [];
  for (const el of queryAll("*")) {
    if (UNREAD.has(el.localName)) continue;
    const own = childrenOf(el).filter((node) => isText(node) && labelKey(node.data).includes(firstWord));
    if (own.length === 0 || !isVisible(el) || el.closest(`${MENUS},textarea`) || textOf(el, { limit: 1 }) === "")
      continue;
    const isWhole = (at: HTMLElement) => labelKey(textOf(at, { limit: LONGEST_LABEL * 2 })) === key;
    const whole = lineage(el).slice(0, 3).find(isWhole);
    const isAlone = whole && (!whole.querySelector(FIELDS) || whole.closest("label"));
    if (isAlone) boxes.push(...besideLabel(whole));
    else found.push(...own.filter(isText).flatMap((node) => withinText(node, key)));
  }
  for (const { nodes, weak } of boxes) {
    const shown = shownIn(nodes);
    const text = nodes[0] && isText(nodes[0]) ? shown.text.replace(/^[:：]\s*|\s*[·•|,;]$/g, "") : shown.text;
    found.push({ ...shown, text, nodes, weak });
  }
  return found.map((one) => (PASSWORD.test(key) || one.secret ? { ...one, text: "", secret: true } : one));
}
