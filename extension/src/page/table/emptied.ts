// A list with no headings that has lost its last row, as an inbox or a list of open issues does.
import type { Extract } from "../../gen/link/types.gen";
import { queryAll } from "../dom/dom";
import { textOf } from "../dom/text";
import { type Found, shapeAround, titleOf } from "./found";

const LONGEST_NOTICE = 200;

/** Where every row had a link, one short text without any is a notice such as "No results". */
function holdsOnlyNotice(el: HTMLElement, text: string, columns: string[]): boolean {
  const single = el.childElementCount === 1 && !el.querySelector("a[href],tr,[aria-busy=true]");
  return single && columns.includes("link") && text.length < LONGEST_NOTICE && !/(…|\.\.\.)$/.test(text);
}

/** Only an id says for sure that an element with no rows is that list. */
export function emptied({ shape = "", columns = [] }: Extract): Found | undefined {
  const id = /#([^>]+)/.exec(shape)?.[1];
  const isIt = (el: HTMLElement) => el.id === id && `${shape}>`.startsWith(`${shapeAround(el)}>`);
  const el = id ? queryAll("[id]").find(isIt) : undefined;
  if (!el?.checkVisibility()) return undefined;
  const text = textOf(el, { limit: LONGEST_NOTICE });
  if (text && !holdsOnlyNotice(el, text, columns)) return undefined;
  return { el, rows: [], table: { name: titleOf(el), columns, rows: [], shape, omitted: 0 }, weight: 1 };
}
