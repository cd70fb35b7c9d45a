// A value as a workflow takes it from the page.
import { clip, readable, tidy } from "../../shared/markup";
import { flatDescendants, is, isElement, parentOf } from "../dom/dom";
import { FIELDS, isOn, roleOf, VALUED } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { nameOf } from "../read/names";
import { isSecret, revealsPassword } from "../read/secrets";
import { currentValue } from "../read/states";
import { exactTime, isStruckAmount, wordlessText } from "../table/cell";

const MAX_VALUE = 20_000;
/** Stands for a line break while white space is tidied. It is meant for such inner use, so pages lack it. */
const BREAK = "\uFFF9";
const BUTTONS = "button,[role=button],input:is([type=button],[type=submit],[type=reset])";
const BUSY = "[aria-busy=true],[role=progressbar]:not([aria-valuenow])";
const UNDER_WAY =
  /^((loading|please wait|calculating|carregando|aguarde|chargement|patientez)[\p{L} ]{0,20})?(\.{3}|…)$/iu;

export interface Shown {
  text: string;
  /** Its text is left out. */
  secret?: boolean;
  pending?: boolean;
  /** It counts only where the page has no other. */
  weak?: boolean;
}

export const isField = (el: HTMLElement): boolean =>
  !el.matches(BUTTONS) && (el.matches(FIELDS) || VALUED.has(roleOf(el)));

function linesIn(root: HTMLElement, skip: (el: HTMLElement) => boolean): string {
  const swap = (el: HTMLElement, style: CSSStyleDeclaration): string | undefined => {
    if (is(el, "br")) return BREAK;
    if (isStruckAmount(el, style)) return " ";
    const inLine = /^(inline|contents|table-cell)/.test(style.display) || isInFlexRow(el);
    return exactTime(el) ?? (inLine ? undefined : BREAK + linesIn(el, skip) + BREAK);
  };
  const keepsBreaks = /^(pre|break-spaces)/.test(getComputedStyle(root).whiteSpace) && root.childElementCount === 0;
  const text = textOf(root, { limit: MAX_VALUE, skip, swap });
  return keepsBreaks && text ? root.textContent.replaceAll("\n", BREAK) : text;
}

function isInFlexRow(el: HTMLElement): boolean {
  const { display, flexDirection } = getComputedStyle(parentOf(el) ?? el);
  return display.endsWith("flex") && flexDirection.startsWith("row");
}

function textIn(node: Node, skip: (el: HTMLElement) => boolean): string {
  if (!isElement(node)) return node.textContent?.replace(/\s+/g, " ") ?? "";
  if (skip(node)) return "";
  const gap = getComputedStyle(node).display.startsWith("inline") || isInFlexRow(node) ? "" : BREAK;
  const text = exactTime(node) ?? linesIn(node, skip);
  return gap || !isInFlexRow(node) ? gap + text + gap : ` ${text} `;
}

function joined(nodes: Node[], skip: (el: HTMLElement) => boolean): string {
  const lines = nodes.map((node) => textIn(node, skip)).join("");
  return lines.split(BREAK).map(tidy).filter(Boolean).join("\n");
}

function fieldValue(field: HTMLElement): Shown {
  if (isSecret(field, nameOf(field, roleOf(field)))) return { text: "", secret: true };
  const text = field.isContentEditable ? joined([field], () => false) : String(isOn(field) ?? currentValue(field));
  return { text: clip(text.split("\n").map(readable).join("\n").trim(), MAX_VALUE) };
}

/** What some neighbouring nodes show: their one field's value, or else their text without that of buttons beside it. */
export function shownIn(nodes: Node[]): Shown {
  const elements = nodes.filter(isElement);
  const inner = elements.flatMap((el) => [el, ...flatDescendants(el)]);
  const fields = inner.filter((el) => isField(el) && isVisible(el));
  const values = fields.map(fieldValue);
  if (values.some(({ secret }) => secret)) return { text: "", secret: true };
  if (values[0] && (values.length === 1 || fields[0] === nodes[0]) && !fields[0]?.matches("li > [type=checkbox]")) {
    return values[0];
  }
  const text =
    joined(nodes, (el) => el.matches(BUTTONS)) || joined(nodes, () => false) || elements.map(wordlessText).join("");
  const home = elements[0] ?? nodes[0]?.parentElement;
  if (home && [text, ...text.split(/\s+/, 20)].some((word) => revealsPassword(word, home))) {
    return { text: "", secret: true };
  }
  const pending = UNDER_WAY.test(text) || inner.some((el) => el.matches(BUSY)) || Boolean(home?.closest(BUSY));
  return { text: clip(text, MAX_VALUE), pending };
}
