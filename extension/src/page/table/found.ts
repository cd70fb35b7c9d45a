// What tables and lists of items have in common once they are read.
import type { Table } from "../../gen/link/types.gen";
import { clip, tidy } from "../../shared/markup";
import { lineage } from "../dom/dom";
import { textOf, UNREAD } from "../dom/text";
import { concealment } from "../dom/visibility";

export const MAX_ROWS = 10_000;
export const MAX_COLUMNS = 100;
export const TABLES = "table,[role=table],[role=grid],[role=treegrid]";
export const NAVIGATION = "nav,header,footer,aside,[role=navigation],[role=menu],[role=menubar],[role=tablist]";

export interface Found {
  el: HTMLElement;
  /** The elements of its rows, with those beyond the limit. */
  rows: HTMLElement[];
  table: Table;
  /** How much its kind of markup speaks for its being data. */
  weight: number;
  /** What earlier versions called its columns, by which their workflows know it. */
  formerNames?: string[];
  onlyLinks?: boolean;
  /** Of a table: how many of its rows hold headings, groups' names or nothing. */
  otherRows?: number;
  /** The table that holds only its headings. */
  head?: HTMLElement;
}

export const countOf = ({ table }: Found): number => table.rows.length + (table.omitted ?? 0);

export const isAside = ({ el }: Found): boolean => el.closest(NAVIGATION) !== null;

export function scoreOf(found: Found): number {
  const amount = found.table.rows.reduce((sum, row) => sum + Math.min(row.join("").length, 150), 0);
  return amount * found.weight * (isAside(found) ? 0.1 : 1);
}

export const shows = (el: Element): boolean => !UNREAD.has(el.localName) && !concealment(el, getComputedStyle(el));

export const kindOf = (el: Element): string => `${el.localName}.${(el.classList[0] ?? "").replace(/\d+/g, "")}`;

/** Tells a list from the site's other lists, whatever it holds today. */
export const shapeAround = (el: HTMLElement): string =>
  `${el.parentElement?.localName}>${kindOf(el)}#${/\d/.test(el.id) ? "" : el.id}`;

export function titleOf(el: HTMLElement): string {
  const caption = el.querySelector(":scope > caption");
  const heading = lineage(el)
    .slice(0, 3)
    .map((at) => at.previousElementSibling)
    .find((at) => at?.matches("h1,h2,h3,h4"));
  const source = caption ?? heading;
  return clip(tidy(el.ariaLabel ?? "") || (source && textOf(source)) || tidy(document.title), 80);
}

/** Numbers the names that are blank or come again. */
export function distinct(names: string[]): string[] {
  return names.map((name, i) => {
    const earlier = names.slice(0, i).filter((other) => other === name).length;
    return name ? name + (earlier ? ` ${earlier + 1}` : "") : `column ${i + 1}`;
  });
}

const MARKS_OF_A_RECORD: ((row: HTMLElement) => string | null | undefined)[] = [
  (row) => row.dataset.id,
  (row) => row.closest("a")?.href ?? row.querySelector("a")?.href,
  (row) => row.querySelector("input[type=checkbox]")?.getAttribute("value"),
];

/** What tells each row's record from the others, if anything does. */
export function idsOf(rows: HTMLElement[]): string[] | undefined {
  for (const mark of MARKS_OF_A_RECORD) {
    const ids = rows.map((row) => clip(mark(row) ?? "", 300));
    if (ids.every(Boolean) && new Set(ids).size === ids.length) return ids;
  }
  return undefined;
}
