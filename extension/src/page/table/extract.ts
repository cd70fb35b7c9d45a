// Chooses the table or list that is meant, and tells how it goes on.
import type { Extract, Table } from "../../gen/link/types.gen";
import { withoutQuery } from "../../shared/address";
import { type Handle, letterWords } from "../../shared/markup";
import { lineage, queryAll } from "../dom/dom";
import { verified } from "../dom/handles";
import { isVisible } from "../dom/visibility";
import { beginSweep } from "../windowed/sweep";
import { emptied } from "./emptied";
import { type Found, isAside, scoreOf, TABLES } from "./found";
import { fromTable } from "./grid";
import { fromItems } from "./items";
import { tableOf } from "./layout";
import { withLinks } from "./links";
import { type PagerFound, pagerOf } from "./pager";
import { Lists } from "./records";
import { bodyUnder } from "./split";
import { statedAround } from "./stated";
import { surroundings } from "./surroundings";
import { listOf, withUndrawn } from "./undrawn";

/** `score` says how likely this is the data that the page is about. */
export interface Extracted {
  table: Table;
  pager: PagerFound;
  score: number;
  menu: boolean;
  /** It draws only the rows or columns that are in view. */
  windowed?: boolean;
}

const LONGEST_MENU = 30;

/** A column's name without what sorting or numbering adds to it. */
const bare = (name: string): string => letterWords(name).join(" ") || name;

function isLike(found: Found, { columns = [], shape }: Extract): boolean {
  const wanted = new Set(columns.map(bare));
  const fits = (names: string[] = []) =>
    new Set(names.map(bare).filter((name) => wanted.has(name))).size * 2 >= wanted.size;
  if (shape) return found.table.shape === shape && (fits(found.table.columns) || fits(withLinks(found).columns));
  if (wanted.size === 0) return true;
  // Any list of links has a title and a link, so those two do not make it the one.
  if (found.onlyLinks && wanted.size > found.table.columns.length) return false;
  return fits(found.formerNames ?? found.table.columns);
}

function best(elements: HTMLElement[], least: number, like: Extract): Found | undefined {
  const isTitled = ({ table }: Found) => like.title !== undefined && bare(table.name) === bare(like.title);
  const ranked = elements
    .flatMap((el) => (el.matches(TABLES) ? isVisible(el) && fromTable(el) : fromItems(el, least)) || [])
    .filter((found) => isLike(found, like))
    .map((found) => ({ found, score: scoreOf(found) }))
    .sort((a, b) => Number(isTitled(b.found)) - Number(isTitled(a.found)) || b.score - a.score)
    .map(({ found }) => found);
  const [first] = ranked;
  const isMenu = first && (isAside(first) || (first.onlyLinks && first.rows.length <= LONGEST_MENU));
  // However few rows it has, a table with headings comes before a menu or a toolbar.
  return (isMenu && ranked.find((found) => !found.table.shape && !isAside(found))) || first;
}

function around(el: HTMLElement): Found | undefined {
  const outer = lineage(el).slice(1);
  const own = outer.find((at) => at.matches(TABLES) && !at.querySelector("table"));
  const isOver = (body?: HTMLElement) => body && (body.contains(el) || (!own && el.contains(body)));
  const table = queryAll("table").find((head) => isOver(bodyUnder(head))) ?? (own && tableOf(own));
  const inner = table ? [table] : [el, ...queryAll("*", el)];
  return best(inner, 2, {}) ?? best(outer.slice(0, 4), 3, {}) ?? best(outer, 2, {});
}

export function mainList(like: Extract): Found | undefined {
  const all = queryAll("*");
  if (like.shape) return emptied(like) ?? best(all, 1, like);
  return best(all, 3, like) ?? best(all, 2, like) ?? (like.columns ? best(all, 1, like) : undefined);
}

/** An empty table may only lack its data. The page's own record also holds the requests that it made as it loaded. */
function failedFetchStatus(): number | undefined {
  const fetched = (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).filter(
    ({ initiatorType }) => initiatorType === "fetch" || initiatorType === "xmlhttprequest",
  );
  const latest = new Map(fetched.map(({ name, responseStatus }) => [withoutQuery(name), responseStatus]));
  return [...latest.values()].find((status) => status >= 500 || status === 429);
}

export function described(found: Found, like: Extract): Extracted {
  const near = surroundings(found);
  const stated = statedAround(found, near);
  const failed_status = found.table.rows.length === 0 ? failedFetchStatus() : undefined;
  const table = { ...(like.link ? withLinks(found) : found.table), total: stated.total, failed_status };
  return { table, pager: pagerOf(found, near, stated, like.page), score: scoreOf(found), menu: isAside(found) };
}

function chosen(handle: Handle | null, like: Extract): Found | undefined {
  if (handle && like.in_rows) return new Lists(like.in_rows.shapes).around(verified(handle))[0];
  return handle ? around(verified(handle)) : mainList(like);
}

/** The data in or around an element, or with no handle the frame's main data. */
export function extract(handle: Handle | null, like: Extract): Extracted | null {
  const found = chosen(handle, like);
  if (!found) return null;
  return { ...described(found, like), windowed: like.sweep && listOf(found, handle !== null) !== undefined };
}

/** Begins to extract the same with all that it has not drawn. False if it is no longer there. */
export function beginExtraction(handle: Handle | null, like: Extract): boolean {
  const found = chosen(handle, like);
  const list = found && listOf(found, handle !== null);
  if (!found || !list) return false;
  beginSweep(async (through) => described(await withUndrawn(found, list, through, like.patient === true), like));
  return true;
}
