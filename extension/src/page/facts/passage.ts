// The words around a control: its dialog, its section's heading, and the text that stands next to it.
import type { Facts } from "../../gen/link/types.gen";
import { clip, tidy } from "../../shared/markup";
import { childrenOf, is, isElement, isText, lineage, parentOf, referenced } from "../dom/dom";
import { textOf, UNREAD } from "../dom/text";
import { BUTTONS, classesOf, DIALOGS, sizeOf, wordsOf } from "./parts";

const MAX_BEFORE = 600;
const MAX_AFTER = 250;
const MAX_HEADING = 150;
/** How many neighbours are looked at, so that a click costs as little on a long page as on a short one. */
const MAX_NEIGHBOURS = 40;
const HEADINGS = "h1,h2,h3,h4,h5,h6,legend,[role=heading],[class*=title]:not([class*=sub],:has(p,input))";
const ELSEWHERE = "nav,[role=navigation],[role=tablist],[role=menu],[role=toolbar]";
const DIALOG_CLASS = /modal|dialog|popup|popconfirm|popover|lightbox|(^|\s)(sheet|confirm)(\s|$)/i;

/** A small box that is fixed over the middle of the page, or the veil that holds one. */
function liesOverPage(el: HTMLElement): boolean {
  if (sizeOf(el) > 60 || getComputedStyle(el).position !== "fixed") return false;
  const { left, right, top, bottom } = el.getBoundingClientRect();
  return left < innerWidth / 2 && right > innerWidth / 2 && top < innerHeight / 2 && bottom > innerHeight / 4;
}

export function dialogAround(control: HTMLElement): HTMLElement | undefined {
  const around = lineage(control).slice(1, -2);
  const byClass = (at: HTMLElement) => DIALOG_CLASS.test(classesOf(at)) && sizeOf(at) < 300;
  return around.find((at) => at.matches(DIALOGS)) ?? around.findLast(byClass) ?? around.find(liesOverPage);
}

const hasWords = (button: Element): boolean =>
  /\p{L}\P{L}*\p{L}|\p{Lo}/u.test(is(button, "input") ? button.value : button.textContent) && button.checkVisibility();

const offersButton = (el: HTMLElement): boolean =>
  el.matches(BUTTONS) ? hasWords(el) : [...el.querySelectorAll(BUTTONS)].slice(0, 10).some(hasWords);

/** Links, and options that are not chosen, tell of other things than what the control does. */
function isAside(el: HTMLElement): boolean {
  if (is(el, "label")) return el.control?.matches(":is([type=radio],[type=checkbox]):not(:checked)") ?? false;
  return el.matches(`${ELSEWHERE},a[href]`);
}

function shownBy(node: Node, limit: number): string {
  if (isText(node)) return clip(tidy(node.data), limit);
  const shows = isElement(node) && !UNREAD.has(node.localName) && node.checkVisibility({ visibilityProperty: true });
  return shows && !node.matches(`${BUTTONS},select,textarea`) && !isAside(node) ? wordsOf(node, limit, isAside) : "";
}

/** The nodes on one side of a control, the nearest first, as far out as a boundary. */
function* neighbours(control: HTMLElement, side: "before" | "after", boundary: HTMLElement): Generator<Node> {
  let left = MAX_NEIGHBOURS;
  for (const at of lineage(control)) {
    const parent = parentOf(at);
    if (at === boundary || !parent) return;
    const siblings = childrenOf(parent);
    const place = siblings.indexOf(at);
    for (const node of side === "before" ? siblings.slice(0, place).reverse() : siblings.slice(place + 1)) {
      if (isText(node) ? node.data.trim() === "" : !isElement(node)) continue;
      if (left-- === 0) return;
      yield node;
    }
  }
}

function headingIn(node: Node): Element | undefined {
  if (!isElement(node) || node.matches(ELSEWHERE)) return undefined;
  const heading = node.matches(HEADINGS) ? node : node.querySelector(HEADINGS);
  const inRow = heading?.closest("tr,li,[role=row]");
  return heading?.checkVisibility() && !(inRow && node.contains(inRow)) ? heading : undefined;
}

/** The text ends at the heading, or where another button's text begins. */
function before(control: HTMLElement, boundary: HTMLElement, inDialog: boolean): { heading?: string; text: string } {
  let text = "";
  let ended = false;
  for (const node of neighbours(control, "before", boundary)) {
    const foreign = isElement(node) && offersButton(node) && (!inDialog || node.matches(BUTTONS));
    const isTwin = node.parentNode === control.parentNode && node.nodeName === control.nodeName;
    const heading = foreign || isTwin ? undefined : headingIn(node);
    const shown: string = ended || heading === node ? "" : shownBy(node, MAX_BEFORE - text.length);
    ended ||= foreign && (text !== "" || shown !== "");
    if (!ended) text = `${shown}\n${text}`.trim();
    if (heading) return { heading: clip(textOf(heading, { limit: MAX_HEADING }), MAX_HEADING), text };
    ended ||= text.length > MAX_BEFORE - 20;
  }
  return { text };
}

/** Small print, or a summary of the order, may follow the button. */
function after(control: HTMLElement, boundary: HTMLElement): string {
  let text = "";
  for (const node of neighbours(control, "after", boundary)) {
    if (isElement(node) && node.matches(BUTTONS)) continue;
    const ends = isElement(node) && (node.matches("footer") || offersButton(node) || headingIn(node));
    if (ends && !node.matches("aside")) break;
    text = `${text}\n${shownBy(node, MAX_AFTER - text.length)}`.trim();
    if (text.length > MAX_AFTER - 20) break;
  }
  return text;
}

function titleOf(dialog: HTMLElement | undefined): string {
  const label = dialog && referenced(dialog, "aria-labelledby")[0];
  const heading = label ?? (dialog ?? document).querySelector(dialog ? `${HEADINGS},.header` : "h1");
  const shown = heading ? wordsOf(heading, MAX_HEADING) : "";
  return shown || clip(tidy(dialog?.getAttribute("aria-label") ?? ""), MAX_HEADING);
}

export function passageAround(control: HTMLElement, dialog?: HTMLElement, row?: HTMLElement): Facts {
  const outermost = dialog ?? document.body;
  const section = control.parentElement?.closest<HTMLElement>("section,article,fieldset,main");
  const above = before(row ?? control, outermost, dialog !== undefined);
  const near = row ? [wordsOf(row, MAX_AFTER)] : [above.text, after(control, dialog ?? section ?? outermost)];
  const described = referenced(control, "aria-describedby").map((el) => wordsOf(el, MAX_AFTER));
  const answers = dialog ? [...dialog.querySelectorAll(`${BUTTONS},a[href]`)].slice(0, MAX_NEIGHBOURS) : [];
  return {
    dialog: dialog !== undefined,
    answers: dialog && 1 + answers.filter((other) => other !== control && hasWords(other)).length,
    title: titleOf(dialog),
    heading: above.heading,
    text: [...new Set([...near, ...described])].join("\n").trim(),
  };
}
