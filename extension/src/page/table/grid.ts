// Reads a table that is marked up as one.
import { lineage } from "../dom/dom";
import { cellText } from "./cell";
import { distinct, type Found, idsOf, MAX_COLUMNS, MAX_ROWS, shapeAround, shows, titleOf } from "./found";
import {
  areHeadings,
  type ColumnOf,
  cellsOf,
  isMeasuring,
  numbered,
  placesOf,
  type Row,
  rowElementsOf,
  spanOf,
} from "./layout";
import { bodyUnder, rowElementsIn } from "./split";

/** Read beyond the limit, since some rows turn out to be headings. */
const SPARE_ROWS = 20;

/** A row as it was read. A list that draws only what is in view may since have put its element to another use. */
export interface Line {
  el: HTMLElement;
  texts: string[];
  cells: number;
  header: boolean;
  /** It has one cell, which is meant to go across the table. */
  across: boolean;
  inFoot: boolean;
}

function goesAcross(el: HTMLElement, [cell, second]: HTMLElement[]): boolean {
  if (!cell || second) return false;
  if (cell === el || cell.localName === "th" || spanOf(cell, "col") > 1) return true;
  return cell.localName !== "td" && cell.offsetWidth > el.offsetWidth * 0.9;
}

/** A cell that spans rows or columns gives its text to each. */
export function linesOf(rows: Row[], columnOf?: ColumnOf): Line[] {
  const cells = rows.map(cellsOf);
  const read = new Map(cells.flat().map((cell) => [cell, shows(cell) ? cellText(cell) : ""]));
  return placesOf(cells, columnOf).map((places, y) => {
    const el = rows[y]?.[0] as HTMLElement;
    const own = cells[y] ?? [];
    return {
      el,
      texts: places.map((cell) => (cell && read.get(cell)) ?? ""),
      cells: own.length,
      header: areHeadings(own),
      across: goesAcross(el, own) && places.every((cell) => cell === own[0]),
      inFoot: el.parentElement?.localName === "tfoot",
    };
  });
}

/** One text across the table: a title, a group's name, a note on the row above, or "Nothing found". */
const isBanner = ({ across }: Line, width: number): boolean => across && width > 1;

function headersOf(lines: Line[], width: number): Line[] {
  const headers: Line[] = [];
  for (const line of lines) {
    const banner = isBanner(line, width);
    if (banner && headers.length === 0) continue;
    if (banner ? !line.el.closest("thead") : !line.header) break;
    if (!banner) headers.push(line);
  }
  const allCellsAreHeaders =
    headers.length > 2 && headers.length === lines.length && !lines.at(-1)?.el.closest("thead");
  return allCellsAreHeaders ? headers.slice(0, 1) : headers;
}

interface Entry extends Line {
  group: string;
  note: string;
}

/** Banners name the rows below them if the first row is one. Otherwise they speak of the row above. */
function entriesOf(body: Line[], width: number): Entry[] {
  const entries: Entry[] = [];
  let group = "";
  for (const line of body) {
    const above = entries.at(-1);
    const text = line.texts.find(Boolean) ?? "";
    if (!isBanner(line, width)) entries.push({ ...line, group, note: "" });
    else if (!above || group || line.header) group = text;
    else if (line !== body.at(-1) || !line.el.querySelector("a,button")) above.note = text;
  }
  return entries;
}

export const rowsIn = (elements: HTMLElement[]): Row[] =>
  numbered(elements.filter((row) => shows(row) && !isMeasuring(row)));

export function fromTable(table: HTMLElement): Found | undefined {
  const body = bodyUnder(table);
  const all = rowsIn([...rowElementsOf(table), ...(body ? rowElementsIn(body) : [])]);
  const el = lineage(table).find((at) => at.contains(body ?? table)) ?? table;
  const found = fromLines(el, linesOf(all.slice(0, MAX_ROWS + SPARE_ROWS)), all.slice(MAX_ROWS + SPARE_ROWS).flat());
  return found && { ...found, head: body && table };
}

export function fromLines(el: HTMLElement, all: Line[], unread: HTMLElement[] = []): Found | undefined {
  const lines = all.filter(({ texts, inFoot }) => !inFoot && texts.some(Boolean));
  const widest = Math.max(0, ...lines.map(({ cells, texts }) => (cells > 1 ? texts.length : 1)));
  const width = Math.min(widest, MAX_COLUMNS);
  const headers = headersOf(lines, width);
  const headings = new Set(headers.map(({ texts }) => texts.join("\n")));
  const body = lines
    .slice(lines.findLastIndex((line) => headers.includes(line)) + 1)
    .filter((line) => !line.el.matches("thead > *") && !(headings.has(line.texts.join("\n")) && line.header));
  const entries = entriesOf(body, width);
  if (entries.length + headers.length === 0) return undefined;

  const kept = entries.slice(0, MAX_ROWS);
  const headingAt = (x: number) => [...new Set(headers.map(({ texts }) => texts[x]))].join(" ").trim();
  const names = distinct(Array.from({ length: width }, (_, x) => headingAt(x)));
  const selectsRows = (x: number) => /^(true|false)$/.test(headingAt(x)) && headers[0]?.el.querySelector("input");
  const isBlank = (x: number) => headers.length > 0 && !headingAt(x) && !kept.some(({ texts }) => texts[x]);
  const places = [...names.keys()].filter((x) => !selectsRows(x) && !isBlank(x));
  const extras = (["group", "note"] as const).filter((extra) => kept.some((entry) => entry[extra]));
  const rows = [...entries.map((entry) => entry.el), ...unread];
  const table = {
    name: titleOf(el),
    columns: distinct([...places.map((x) => names[x] ?? ""), ...extras]),
    rows: kept.map((entry) => [...places.map((x) => entry.texts[x] ?? ""), ...extras.map((extra) => entry[extra])]),
    shape: headers.length > 0 ? undefined : shapeAround(el),
    ids: idsOf(rows.slice(0, kept.length)),
    omitted: rows.length - kept.length,
  };
  const isLayout = entries.some((entry) => entry.el.querySelector("table"));
  const weight = isLayout ? 0.1 : headers.length > 0 ? 6 : 2;
  return { el, rows, table, formerNames: [...names, ...extras], weight, otherRows: all.length - entries.length };
}
