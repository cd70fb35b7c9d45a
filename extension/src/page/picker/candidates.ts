// What can be pointed at: under the pointer, or one after another with the keyboard.
import { clip } from "../../shared/markup";
import type { Wanted } from "../../shared/picking";
import { childrenOf, flatDescendants, isFrame, isText, lineage } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { CONTROL_SELECTOR } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { NAVIGATION, TABLES } from "../table/found";
import { Lists } from "../table/records";
import { controlAround } from "../target/find-element";
import { isField } from "../value/shown";

const MAX_STOPS = 3000;
const FRESH_MS = 2000;
const PROSE = "p,pre,blockquote,ul,ol,h1,h2,h3,h4,h5,h6,hr,table,img";

let cached: { lists: Lists; at: number } | undefined;

/** Lists are read anew now and then, not at every move of the pointer. */
export function lists(): Lists {
  if (!cached || performance.now() - cached.at > FRESH_MS) cached = { lists: new Lists(), at: performance.now() };
  return cached.lists;
}

const hasOwnText = (el: HTMLElement): boolean => childrenOf(el).some((node) => isText(node) && /\S/.test(node.data));

/** A paragraph is taken with the rest of its text, which has another number of paragraphs on the next page. */
function wholeText(el: HTMLElement): HTMLElement {
  const body = el.closest("p,pre,blockquote")?.parentElement;
  const isProse = body && !body.matches("body,main,form") && [...body.children].every((child) => child.matches(PROSE));
  const isLabelled = /^[^:：]{1,40}[:：]\s/.test(textOf(el.closest("p") ?? el));
  return isProse && !isLabelled && !body.querySelector("h1") ? body : el;
}

/** What is meant at an element, the likeliest first and then ever wider. */
export function candidatesAt(wanted: Wanted, el: HTMLElement): HTMLElement[] {
  if (isFrame(el) || el.matches("html,body")) return [];
  if (wanted === "control") return [controlAround(el)];
  if (wanted === "list") {
    const table = el.closest<HTMLElement>(TABLES);
    const found = lists()
      .around(el)
      .map((list) => list.el);
    return found.length === 0 && table && lists().at(table) ? [table] : found;
  }
  const line = lineage(wholeText(el)).filter((at) => !at.matches("html,body"));
  const texts = line.map((at) => (isField(at) ? "field" : textOf(at, { limit: 2000 })));
  return line.filter((_, i) => texts[i] !== "" && texts[i] !== texts[i - 1]);
}

/** In the order of the page. */
export function stopsFor(wanted: Wanted): HTMLElement[] {
  const isStop = (el: HTMLElement) =>
    wanted === "control" ? el.matches(CONTROL_SELECTOR) : hasOwnText(el) || isField(el);
  const all = flatDescendants(document.body ?? document.documentElement).filter(
    (el) => !UNREAD.has(el.localName) && isStop(el) && !(wanted === "list" && el.closest(NAVIGATION)),
  );
  const shown = all.slice(0, MAX_STOPS).filter(isVisible);
  return [...new Set(shown.flatMap((el) => (wanted === "list" ? candidatesAt(wanted, el).slice(0, 1) : el)))];
}

export function wordsFor(wanted: Wanted, el: HTMLElement): string {
  const named = wanted === "control" || isField(el) ? controlOf(el).name : "";
  const columns = wanted === "list" ? lists().at(el)?.table.rows[0]?.filter(Boolean).join(" · ") : "";
  return clip(named || columns || textOf(el), 120);
}
