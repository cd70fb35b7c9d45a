// Which rows a table has, and in which column each cell stands. Readings and extraction both go by this.
import { childrenOf, isElement, isText } from "../dom/dom";
import { MAX_COLUMNS, TABLES } from "./found";

export const ROWS = "tr,[role=row]";
export const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";
/** A group's name may stand among the rows as a group with no rows of its own. */
const GROUP_NAMES = "[role=row] ~ [role=rowgroup],[role=rowgroup]:has(+ [role=row])";
const COLUMN_HEADERS = "th,thead td,[role=columnheader],td:empty";
/** A row no higher than this is a hidden copy of the headings, by which a library measures its columns. */
const MEASURING_HEIGHT = 4;

/** A row is several elements where its pinned columns are drawn apart from the others. */
export type Row = HTMLElement[];

/** The cell that covers each column of a row. A cell that spans columns or rows is in each of its places. */
export type Places = (HTMLElement | undefined)[];

export type ColumnOf = (cell: HTMLElement) => number | undefined;

/** A grid may be drawn as several tables that declare themselves to be none. */
export function tableOf(row: Element): HTMLElement | null {
  const table = row.closest<HTMLElement>(TABLES);
  if (!table?.matches("[role=none],[role=presentation]")) return table;
  const outer = table.parentElement?.closest<HTMLElement>(`${TABLES},${CELLS}`);
  return outer?.matches(TABLES) ? outer : table;
}

function markedCells(el: Element): HTMLElement[] {
  return childrenOf(el)
    .filter(isElement)
    .flatMap((child) => (child.matches(CELLS) ? child : child.matches(`${ROWS},${TABLES}`) ? [] : markedCells(child)));
}

/** Cells may be wrapped, or have no role at all. */
export function cellsOf(row: Row): HTMLElement[] {
  const marked = row.flatMap(markedCells);
  const children = marked.length > 0 ? marked : row.flatMap(childrenOf);
  if (children.some((child) => isText(child) && /\S/.test(child.data))) return row;
  const cells = children.filter(isElement);
  const shown = cells.filter((cell) => cell.checkVisibility());
  if (row.length === 1) return shown;
  const isCopy = (cell: HTMLElement, at: number) =>
    cell.ariaColIndex !== null && shown.findIndex((other) => other.ariaColIndex === cell.ariaColIndex) < at;
  return shown.filter((cell, at) => !isCopy(cell, at));
}

export const areHeadings = (cells: HTMLElement[]): boolean => cells.every((cell) => cell.matches(COLUMN_HEADERS));

export const isMeasuring = (row: HTMLElement): boolean =>
  row.localName === "tr" && row.offsetHeight <= MEASURING_HEIGHT && row.offsetWidth > 0;

/** Joins the elements that have the same row number, and puts them in its order. */
export function numbered(elements: HTMLElement[]): Row[] {
  const counted = elements.filter((el) => el.ariaRowIndex);
  if (counted.length < 2) return elements.map((el) => [el]);
  const isSameRow = (a: HTMLElement, b: HTMLElement) =>
    a.parentElement !== b.parentElement && Math.abs(a.getBoundingClientRect().top - b.getBoundingClientRect().top) < 4;
  const rows: { number: number; row: Row }[] = [];
  const byNumber = new Map<number, Row>();
  let number = 0;
  for (const el of elements) {
    if (el.ariaRowIndex) number = Number(el.ariaRowIndex);
    const known = el.ariaRowIndex ? byNumber.get(number) : undefined;
    if (known?.[0] && isSameRow(known[0], el)) known.push(el);
    else {
      const row = [el];
      byNumber.set(number, row);
      rows.push({ number, row });
    }
  }
  return rows.sort((a, b) => a.number - b.number).map(({ row }) => row);
}

export function rowElementsOf(table: HTMLElement): HTMLElement[] {
  const all = table.querySelectorAll<HTMLElement>(table.localName === "table" ? ROWS : `${ROWS},${GROUP_NAMES}`);
  const isRow = (el: HTMLElement) => el.role !== "rowgroup" || !el.querySelector(ROWS);
  return [...all].filter((row) => isRow(row) && tableOf(row) === table && isDrawn(row));
}

const isDrawn = (row: HTMLElement): boolean =>
  row.checkVisibility() || (getComputedStyle(row).display === "contents" && cellsOf([row]).length > 0);

export function spanOf(cell: HTMLElement, way: "col" | "row"): number {
  const declared = cell.getAttribute(`${way}span`) ?? cell.getAttribute(`aria-${way}span`);
  return declared ? Math.max(Number.parseInt(declared, 10) || 1, 1) : 1;
}

export const declaredColumn: ColumnOf = ({ ariaColIndex }) => (ariaColIndex ? Number(ariaColIndex) - 1 : undefined);

/** Numbers count only if headings and data both have them, since each library begins where it likes. */
export function declaresColumns(rows: HTMLElement[][]): boolean {
  const declares = ([cell]: HTMLElement[]) => Boolean(cell?.ariaColIndex);
  const headings = rows.slice(0, 1).filter((cells) => cells.length > 1);
  return headings.every(declares) && rows.slice(headings.length).some(declares);
}

/** `rows` holds the cells of each row. */
export function placesOf(rows: HTMLElement[][], columnOf?: ColumnOf): Places[] {
  const column = columnOf ?? (declaresColumns(rows) ? declaredColumn : undefined);
  const places = rows.map((): Places => []);
  for (const [y, cells] of rows.entries()) {
    const own = places[y] ?? [];
    let x = 0;
    for (const cell of cells) {
      const declared = column?.(cell);
      x = Math.max(declared ?? x, 0);
      if (declared !== undefined && own[x] && !cells.includes(own[x] as HTMLElement)) continue; // under a merged cell
      while (own[x]) x++;
      const end = Math.min(x + spanOf(cell, "col"), MAX_COLUMNS + 1);
      const section = cell.parentElement?.parentElement;
      for (const [i, line] of places.slice(y, y + spanOf(cell, "row")).entries()) {
        const below = rows[y + i]?.[0];
        if (below && cell.hasAttribute("rowspan") && below.parentElement?.parentElement !== section) break;
        for (let at = x; at < end; at++) line[at] = cell;
      }
    }
  }
  return places;
}
