// The text that a page shows as a field's label without tying the two together.
import { tidy } from "../../shared/markup";
import { childrenOf, is, isElement, isText, lineage, parentOf, referenced } from "../dom/dom";
import { CONTROL_SELECTOR, FIELDS } from "../dom/roles";
import { UNREAD } from "../dom/text";
import { concealment, isVisible } from "../dom/visibility";
import { generatedText } from "./icons";
import { attribute, authoredName, hasWords, labelText, wordsOf } from "./label-text";

const LABEL_LIMIT = 100;
const TITLE_LIMIT = 60;
/** Any text may be a label this many elements above its field. Further up, it must be marked as one. */
const NEAR = 4;
const FAR = 12;

const ANY_FIELD = `${FIELDS},[contenteditable=true],[role=textbox],[role=combobox],[role=slider],[role=spinbutton]`;
const CAPTIONS = "label,legend,th,dt,h2,h3,h4,h5,h6,[role=heading]";
const CONTENTS = /(^|[\s_-])(tags?|chips?|tokens?|pills?|badge|choice|selection|placeholder)([\s_-]|$)|value\b/i;
const SWITCH = /(^|[\s_-])switch(\s|$)|(^|\s)toggle(\s|$)/i;
const TOOLBARS = "[role=toolbar],[class*=toolbar i]";

type Side = "before" | "after";

/** Prose and status lines are not labels. */
function isLabelLike(node: Node, text: string): boolean {
  if (/[:?*]$/.test(text) || (isElement(node) && node.matches("label,legend,th,dt"))) return true;
  return text.length <= 40 && text.split(" ").length <= 5 && !/(\w{4}\.|\.\.|[!…])$/.test(text);
}

function shownText(node: Node): string {
  if (isText(node)) return tidy(node.data);
  if (!isElement(node) || UNREAD.has(node.localName) || concealment(node, getComputedStyle(node))) return "";
  return wordsOf(node, { spoken: false, limit: LABEL_LIMIT }) || (is(node, "label") ? generatedText(node) : "");
}

const holding = (el: Element, selector: string): boolean => el.matches(selector) || el.querySelector(selector) !== null;

const fieldsIn = (el: Element): HTMLElement[] =>
  [el as HTMLElement, ...el.querySelectorAll<HTMLElement>(ANY_FIELD)].filter((at) => at.matches(ANY_FIELD));

/** What a field's box shows of its own content: the tags that were entered, the choice, an editor's tools. */
function isContent(el: HTMLElement, from: HTMLElement, level: number): boolean {
  if (el.matches(CAPTIONS)) return false;
  if (holding(el, TOOLBARS)) return true;
  if (level > 2 || holding(el, CAPTIONS)) return false;
  if (el.matches("tag,[role=option],[data-value]") || (is(el, "li") && is(from, "li"))) return true;
  const classes = el.getAttribute("class") ?? "";
  if (CONTENTS.test(classes) && !/label|title|caption/i.test(classes)) return true;
  const cross = "[class*=remove i],[class*=close i],[class*=delete i],[aria-label*=remove i]";
  return el.querySelector(cross) !== null || /\S\s*[×✕✖]\s*$/.test(el.textContent);
}

function siblingsOf(el: HTMLElement, side: Side): Node[] {
  const siblings: Node[] = [];
  const step = side === "before" ? "previousSibling" : "nextSibling";
  for (let node = el[step]; node && siblings.length < 60; node = node[step]) siblings.push(node);
  return siblings;
}

/** Whether a text belongs to another field: as its label, or as the words after a checkbox. */
function isNeighbours(node: Node, field: HTMLElement): boolean {
  if (isElement(node) && is(node, "label") && node.control) return node.control !== field && isVisible(node.control);
  const before = (node as Element).previousElementSibling;
  const follows = before !== field && before?.matches("input[type=checkbox],input[type=radio]");
  return follows === true && !labelText(before as HTMLElement) && !/:$/.test(node.textContent?.trim() ?? "");
}

interface Caption {
  node: Node;
  text: string;
  /** How many elements above the field it stands. */
  level: number;
}

/** The title of a setting, which has its description under it. */
function titleIn(node: Node): Node | undefined {
  if (!isElement(node) || node.childElementCount !== 2 || holding(node, CONTROL_SELECTOR)) return undefined;
  const [title, description] = node.children;
  if (!title || !description || title.getBoundingClientRect().bottom > description.getBoundingClientRect().top + 1)
    return undefined;
  const [short, long] = [shownText(title), shownText(description)];
  return hasWords(short) && short.length <= TITLE_LIMIT && long.length > short.length ? title : undefined;
}

/** A checkbox mostly has its words after it, and a switch before it. The nearer are its own. */
export function toggleLabel(toggle: HTMLElement): Caption | undefined {
  const [after, before] = [nearbyLabel(toggle, "after"), nearbyLabel(toggle, "before", true)];
  return after && before && before.level < after.level ? before : (after ?? before);
}

/** The label of a switch that is only drawn, with no field or role. */
export function switchLabel(el: HTMLElement): string {
  const label = SWITCH.test(el.getAttribute("class") ?? "") ? toggleLabel(el) : undefined;
  return label && label.level < NEAR ? label.text : "";
}

/** The closest text on one side of a field, that no other field lies between. `titled` also takes a setting's title. */
export function nearbyLabel(field: HTMLElement, side: Side, titled = false): Caption | undefined {
  const line = lineage(field).slice(0, side === "before" ? FAR : NEAR);
  for (const [level, at] of line.entries()) {
    if (at === document.body) break;
    for (const node of siblingsOf(at, side)) {
      if (isElement(node) && fieldsIn(node).some(isVisible)) return undefined;
      if (isElement(node) && side === "before" && isContent(node, at, level)) continue;
      const heading = isElement(node) && holding(node, CAPTIONS) && [...node.querySelectorAll<HTMLElement>(CAPTIONS)];
      const caption = heading && heading.length === 1 && level >= NEAR ? (heading[0] ?? node) : node;
      const title = titled && level < NEAR ? titleIn(caption) : undefined;
      if (title) return { node: title, text: shownText(title), level };
      const text = shownText(caption);
      if (!hasWords(text)) continue;
      if (isElement(caption) && !caption.matches(CAPTIONS) && holding(caption, "button")) return undefined;
      if (text.length > LABEL_LIMIT || (level >= NEAR && !heading)) return undefined;
      if (side === "after") return { node: caption, text, level };
      return isLabelLike(caption, text) && !isNeighbours(caption, field) ? { node: caption, text, level } : undefined;
    }
  }
  return undefined;
}

/** The elements around a field that hold no other, from the nearest. */
function boxesOf(field: HTMLElement): HTMLElement[] {
  const isOther = (other: HTMLElement) => !other.contains(field) && !field.contains(other) && isVisible(other);
  const line = lineage(field).slice(1, FAR);
  const end = line.findIndex((at) => at.matches("body,main,dialog,[role=dialog],tr") || fieldsIn(at).some(isOther));
  return end < 0 ? line : line.slice(0, end);
}

/** The label of the hidden native field that a widget stands in for. */
function replacedLabel(box: HTMLElement, field: HTMLElement): string {
  const parts = [box.previousElementSibling, box.nextElementSibling, ...childrenOf(box).slice(0, 20).filter(isElement)];
  const native = parts.find((part) => part !== field && part?.matches("input,select,textarea") && !isVisible(part));
  if (!native || native.matches("[type=checkbox],[type=radio],[type=file]")) return "";
  return labelText(native as HTMLElement) || attribute(native, "aria-label");
}

/** The label of the hidden select that an empty control is the face of. */
export function faceLabel(face: HTMLElement): string {
  const box = face.parentElement;
  const hidesSelect = (at: Element | null) => at !== null && is(at, "select") && !isVisible(at);
  if (box?.firstElementChild !== face || ![box.nextElementSibling, box.previousElementSibling].some(hidesSelect))
    return "";
  // The label may have been handed to the input that takes the select's keys.
  const keys = box.querySelector("input");
  return replacedLabel(box, face) || (keys ? labelText(keys) : "");
}

/** What names the widget that a field is the only one of. */
export function widgetLabel(field: HTMLElement): string {
  for (const box of [field, ...boxesOf(field).slice(0, NEAR)]) {
    const isWidget = box !== field && (box.localName.includes("-") || box.matches(ANY_FIELD));
    const own = isWidget ? attribute(box, "aria-label") || attribute(box, "label") || labelText(box) : "";
    const name = own || (box.matches("form") ? "" : replacedLabel(box, field));
    if (name) return name;
  }
  return "";
}

/** The heading or the label of a part of the page that holds only this field. */
export function groupLabel(field: HTMLElement): string {
  for (const box of boxesOf(field)) {
    const legend = is(box, "fieldset") ? box.querySelector<HTMLElement>(":scope > legend") : null;
    const byValue = referenced(box, "aria-labelledby").some((source) => parentOf(source)?.matches(ANY_FIELD));
    const name = legend ? wordsOf(legend) : byValue || box.matches(ANY_FIELD) ? "" : authoredName(box);
    if (name) return name;
  }
  return "";
}

export function columnHeading(field: HTMLElement): string {
  const cell = field.closest("td");
  const heading = cell?.closest("table")?.rows[0]?.cells[cell.cellIndex];
  return heading && is(heading as Element, "th") && heading.parentNode !== cell?.parentNode ? wordsOf(heading) : "";
}
