// A table whose headings are a table of their own, so that they stay put while the rows scroll.
import { is, lineage } from "../dom/dom";
import { areHeadings, cellsOf, isMeasuring, rowElementsOf } from "./layout";

const MAX_HEADING_ROWS = 4;
const MAX_WRAPPERS = 4;
const MAX_SEARCHED = 40;
const ALIGNED = 6;

function headingsOf(table: HTMLElement): HTMLElement[] | undefined {
  if (!is(table, "table") || table.rows.length > MAX_HEADING_ROWS) return undefined;
  const rows = rowElementsOf(table).map((row) => cellsOf([row]));
  return rows.length > 0 && rows.every(areHeadings) ? rows.flat() : undefined;
}

/** Rows that are not marked as such are known by their children, each of which begins under a heading. */
function linesUp(row: Element | null, headings: HTMLElement[]): boolean {
  const lefts = headings.map((cell) => cell.getBoundingClientRect().left);
  const cells = [...(row?.children ?? [])].map((cell) => cell.getBoundingClientRect().left);
  const isUnder = (left: number) => lefts.some((other) => Math.abs(other - left) < ALIGNED);
  return new Set(cells).size > 1 && cells.every(isUnder);
}

function fitsUnder(table: HTMLElement, headings: HTMLElement[]): boolean {
  const rows = rowElementsOf(table).filter((row) => !isMeasuring(row));
  const first = rows.slice(0, 3).map((row) => cellsOf([row]));
  const width = new Set(headings.map((cell) => Math.round(cell.getBoundingClientRect().left))).size;
  const hasOwn = first[0] !== undefined && first[0].length > 1 && areHeadings(first[0]);
  return !hasOwn && first.some(({ length }) => length === width);
}

/** The table, or the parent of the rows, that a table of headings belongs to. */
export function bodyUnder(head: HTMLElement): HTMLElement | undefined {
  const headings = headingsOf(head);
  if (!headings) return undefined;
  const after = (el: Element) => {
    let next = el.nextElementSibling;
    while (next?.scrollHeight === 0) next = next.nextElementSibling;
    return next?.textContent.trim() ? next : undefined;
  };
  const next = lineage(head).slice(0, MAX_WRAPPERS).map(after).find(Boolean);
  if (!next) return undefined;
  const inside = [next, ...next.querySelectorAll("*")].slice(0, MAX_SEARCHED) as HTMLElement[];
  const table = inside.find((el) => is(el, "table"));
  if (table) return fitsUnder(table, headings) ? table : undefined;
  return inside.find((el) => [...el.children].slice(0, 3).some((row) => linesUp(row, headings)));
}

export const rowElementsIn = (body: HTMLElement): HTMLElement[] =>
  is(body, "table") ? rowElementsOf(body) : ([...body.children] as HTMLElement[]);
