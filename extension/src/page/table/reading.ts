// What a reading needs to keep a table's columns, and to tell which lists show only a part.
import { clip, squeeze } from "../../shared/markup";
import { childrenOf, is, isElement } from "../dom/dom";
import { textOf } from "../dom/text";
import { isReleased } from "../read/released";
import { windowedLists } from "../windowed/detect";
import type { WindowedList } from "../windowed/list";
import { exactTime, wordlessText } from "./cell";
import { CELLS, cellsOf, isMeasuring, numbered, type Places, placesOf, rowElementsOf, tableOf } from "./layout";
import { bodyUnder } from "./split";

const LONGEST_ROW = 1500;
/** How much of a cell that spans rows is said again in each. */
const REPEATED = 30;
const MERGED = "[rowspan],[colspan],[aria-rowspan],[aria-colspan],[aria-colindex],[aria-rowindex]";
const TIMED = [
  "[datetime],[title*='20'],[title*='19'],[data-original-title],[data-bs-original-title],[data-bs-title]",
  "[data-tooltip],[data-time],[data-date],[data-datetime],[data-timestamp]",
].join();

/** A cell to read, or the text that stands in its column. */
export type Slot = HTMLElement | string;

/** A row that holds a table or a whole article is layout, and is read as blocks. */
function isDataRow(el: HTMLElement): boolean {
  if ((!is(el, "tr") && el.getAttribute("role") !== "row") || el.querySelector("table,iframe,h1,h2")) return false;
  // Much of a long row's markup is often indentation, and finding out what shows is slow.
  const markup = el.textContent;
  if (markup.length <= LONGEST_ROW || (!isReleased() && squeeze(markup).length <= LONGEST_ROW)) return true;
  return textOf(el, { limit: LONGEST_ROW }).length <= LONGEST_ROW;
}

function slotsIn(places: Places, cells: HTMLElement[], columns: number[]): Slot[] {
  const slots = columns.map((x): Slot => {
    const cell = places[x];
    if (!cell || cell === places[x - 1]) return "";
    return cells.includes(cell) ? cell : clip(textOf(cell, { limit: REPEATED }), REPEATED);
  });
  const placed = new Set(places);
  return [...slots, ...cells.filter((cell) => !placed.has(cell))];
}

/** One for each reading. It looks at a table when the reading comes to its first row. */
export class Tables {
  private readonly met = new Set<Element | null>();
  private readonly slots = new Map<Element, Slot[]>();
  private readonly times = new Map<Element, string>();
  /** The parents of rows that only their places under a table of headings mark as such. */
  private readonly bodies = new Set<Element | null>();
  /** The parents of rows that need not stand in the order of the page's markup. */
  private readonly racks = new Set<Element | null>();
  private readonly notes = new Map<Element, string>();

  noteWindowedLists(): this {
    for (const list of windowedLists()) {
      this.notes.set(list.table?.contains(list.area) ? list.table : list.area, noteOn(list));
      this.racks.add(list.rack);
    }
    return this;
  }

  /** What is said before an element that draws only a part of itself. */
  noteOn(el: Element): string | undefined {
    return this.notes.size > 0 ? this.notes.get(el) : undefined;
  }

  isRow(el: HTMLElement): boolean {
    return isDataRow(el) || (this.bodies.size > 0 && this.bodies.has(el.parentElement));
  }

  /** A list that reuses its elements leaves them in any order. */
  inOrder(el: HTMLElement, children: Node[]): Node[] {
    if (this.racks.size === 0 || !this.racks.has(el)) return children;
    const top = (row: HTMLElement) => row.getBoundingClientRect().top;
    return children.filter(isElement).sort((a, b) => top(a) - top(b));
  }

  /** Empty for a piece of a row that is written with another piece. */
  slotsOf(row: HTMLElement): Slot[] {
    if (isReleased()) return childrenOf(row).filter(isShown);
    const table = this.met.has(row.parentElement) ? null : tableOf(row);
    if (table && !this.met.has(table)) this.meet(table);
    this.met.add(row.parentElement).add(table);
    const slots = this.slots.get(row);
    if (slots) return slots;
    return is(row, "tr") && row.firstElementChild?.matches("td,th") ? childrenOf(row).filter(isShown) : cellsOf([row]);
  }

  /** What is said after a cell: the exact time behind a rough one, or what its icon stands for. */
  afterCell(cell: HTMLElement, isBlank: boolean): string {
    if (isReleased()) return "";
    const time = this.times.size > 0 && this.times.get(cell);
    if (time) return ` (${time})`;
    const hasIcon =
      isBlank && (cell.firstElementChild || cell.hasAttribute("aria-label") || cell.hasAttribute("title"));
    return hasIcon && !isMeasuring(cell.parentElement ?? cell) ? wordlessText(cell) : "";
  }

  private meet(table: HTMLElement): void {
    const body = bodyUnder(table);
    if (body && !is(body, "table")) this.bodies.add(body);
    for (const el of table.querySelectorAll<HTMLElement>(TIMED)) {
      const time = exactTime(el);
      const cell = time ? el.closest(CELLS) : null;
      if (time && cell && el.checkVisibility() && textOf(el)) this.times.set(cell, time);
    }
    if (!table.querySelector(MERGED)) return;
    const rows = numbered(rowElementsOf(table));
    const cells = rows.map(cellsOf);
    const places = placesOf(cells);
    // A column in which no cell begins is only there to be spanned, or is not drawn.
    const begun = new Set(places.flatMap((line) => line.flatMap((cell, x) => (cell === line[x - 1] ? [] : x))));
    const columns = [...begun].sort((a, b) => a - b);
    for (const [y, row] of rows.entries()) {
      if (row.length > 1 && !row.every(isDataRow)) continue;
      const slots = slotsIn(places[y] ?? [], cells[y] ?? [], columns);
      for (const piece of row) this.slots.set(piece, piece === row[0] ? slots : []);
    }
  }
}

const isShown = (node: Node): node is HTMLElement => isElement(node) && node.checkVisibility();

function noteOn({ total, hidesRows, across }: WindowedList): string {
  const rows = hidesRows ? [total ? `${total} rows` : "rows"] : [];
  const what = [...rows, ...(across ? ["columns"] : [])].join(" and ");
  return `(This shows only a part of its ${what}. find_in_page and extract_data go through all.)`;
}
