// Reads a table that is marked up as one.
import { cellText } from "./cell";
import { distinct, type Found, idsOf, MAX_COLUMNS, MAX_ROWS, shapeAround, shows, TABLES, titleOf } from "./found";

const ROWS = "tr,[role=row]";
const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";
/** Read beyond the limit, since some rows turn out to be headings. */
const SPARE_ROWS = 20;

interface Line {
  el: HTMLElement;
  cells: HTMLElement[];
  texts: string[];
}

/** A cell that spans rows or columns gives its text to each. */
function linesOf(rows: HTMLElement[]): Line[] {
  const lines = rows.map((el): Line => {
    const own = (cell: HTMLElement) => cell.closest(ROWS) === el && cell.checkVisibility();
    return { el, cells: [...el.querySelectorAll<HTMLElement>(CELLS)].filter(own), texts: [] };
  });
  for (const [y, { cells, texts }] of lines.entries()) {
    let x = 0;
    for (const cell of cells) {
      while (texts[x] !== undefined) x++;
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>;
      const text = shows(cell) ? cellText(cell) : "";
      for (const line of lines.slice(y, y + (rowSpan || 1))) {
        for (let i = x; i < Math.min(x + colSpan, MAX_COLUMNS); i++) line.texts[i] = text;
      }
    }
  }
  return lines;
}

const isHeader = ({ cells }: Line): boolean =>
  cells.every((cell) => cell.matches("th,thead td,[role=columnheader],td:empty"));

/** One text across the table: a title, a group's name, a note on the row above, or "Nothing found". */
function isBanner({ cells, texts }: Line, width: number): boolean {
  const [cell] = cells;
  const { colSpan = 1 } = (cell ?? {}) as Partial<HTMLTableCellElement>;
  if (width < 2 || cells.length !== 1) return false;
  return colSpan > 1 ? colSpan >= texts.length : texts.length === 1 && cell?.localName === "th";
}

function headersOf(lines: Line[], width: number): Line[] {
  const headers: Line[] = [];
  for (const line of lines) {
    const banner = isBanner(line, width);
    if (banner && headers.length === 0) continue;
    if (banner ? !line.el.closest("thead") : !isHeader(line)) break;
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
    const [text = ""] = line.texts;
    if (!isBanner(line, width)) entries.push({ ...line, group, note: "" });
    else if (!above || group || isHeader(line)) group = text;
    else if (line !== body.at(-1) || !line.el.querySelector("a,button")) above.note = text;
  }
  return entries;
}

export function fromTable(el: HTMLElement): Found | undefined {
  const all = [...el.querySelectorAll<HTMLElement>(ROWS)].filter(
    (row) =>
      row.closest(TABLES) === el && row.parentElement?.localName !== "tfoot" && row.checkVisibility() && shows(row),
  );
  const unread = all.slice(MAX_ROWS + SPARE_ROWS);
  const lines = linesOf(all.slice(0, MAX_ROWS + SPARE_ROWS)).filter(({ texts }) => texts.some(Boolean));
  const width = Math.max(0, ...lines.map(({ cells, texts }) => (cells.length > 1 ? texts.length : 1)));
  const headers = headersOf(lines, width);
  const headings = new Set(headers.map(({ texts }) => texts.join("\n")));
  const body = lines
    .slice(lines.findLastIndex((line) => headers.includes(line)) + 1)
    .filter((line) => !line.el.matches("thead > *") && !(headings.has(line.texts.join("\n")) && isHeader(line)));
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
  return { el, rows, table, formerNames: [...names, ...extras], weight: isLayout ? 0.1 : headers.length > 0 ? 6 : 2 };
}
