// The value of a label that is a table's cell: beside it or below it.
import { FIELDS } from "../dom/roles";
import { cellsOf, placesOf, rowElementsOf, tableOf } from "../table/layout";
import { hasColon, looksOf, wordsAt } from "./label";

export interface Beside {
  nodes: Node[];
  weak?: boolean;
}

const HEADER = "th,[role=columnheader],[role=rowheader]";

const isBlank = (cell: HTMLElement): boolean => /^[:：]?$/.test(wordsAt(cell)) && !cell.querySelector(FIELDS);

const hasFigure = (cell: HTMLElement): boolean => /\d/.test(wordsAt(cell));

/** Whether a row names the columns below it. It is undefined where a plain table could be read either way. */
export function headsColumns(row: HTMLElement[], below: HTMLElement[] = []): boolean | undefined {
  const [first] = row;
  if (!first || first.matches("[scope=row],[role=rowheader]")) return false;
  if (row.every((cell) => cell.matches(HEADER) || (row.length > 2 && isBlank(cell)))) return !row.some(isAmount);
  if (first.closest("thead")) return true;
  if (below.length === 0 || row.some((cell) => cell.matches(HEADER) || hasFigure(cell))) return false;
  if (new Set(row.map(looksOf)).size > 1 || below.some(hasColon)) return false;
  if (row.every(hasColon) || below.every((cell) => looksOf(cell) !== looksOf(first))) return true;
  if (row.some(hasColon) || row.length === 2) return below[0] !== undefined && hasFigure(below[0]);
  return row.length % 2 === 1 || below.some((cell, x) => x % 2 === 0 && hasFigure(cell)) || undefined;
}

const isAmount = (cell: HTMLElement): boolean => /^[^\p{L}]*\d[.,]\d\d[^\p{L}]*$|\p{Sc}\s?\d/u.test(wordsAt(cell));

/** The cells after a label, up to the next label. */
function across(label: HTMLElement, row: HTMLElement[], underHeadings: boolean): Beside[] {
  const after = row.slice(row.indexOf(label) + 1);
  const isLabel = (cell: HTMLElement) => !isBlank(cell) && (hasColon(cell) || cell.matches(HEADER));
  const end = after.findIndex((cell, x) => x > 0 && isLabel(cell));
  const own = end < 0 ? after : after.slice(0, end);
  const filled = own.filter((cell) => !isBlank(cell));
  const inPairs = !underHeadings && row.length % 2 === 0 && row.indexOf(label) % 2 === 0 && !label.matches(HEADER);
  const pairs = inPairs && end < 0 && own.length > 2 && row.every((cell, x) => x % 2 === 1 || !hasFigure(cell));
  const values = pairs ? own.slice(0, 1) : filled.length > 0 ? filled : own.slice(-1);
  return values.map((cell) => ({ nodes: [cell] }));
}

/** A column counts only where no label stands beside a value, as "Total" heads an invoice's lines and names their sum. */
export function besideCell(label: HTMLElement): Beside[] | undefined {
  const table = tableOf(label);
  const rows = table ? rowElementsOf(table).map((row) => cellsOf([row])) : [];
  const y = rows.findIndex((row) => row.includes(label));
  const row = rows[y];
  if (!row) return undefined;
  const top = rows.findIndex((cells) => cells.length > 1);
  const mayHead = y <= Math.max(top, 0) || row.every((cell) => cell.matches(HEADER));
  const heads = mayHead && (rows[y + 1] || label.closest("thead")) ? headsColumns(row, rows[y + 1]) : false;
  const underHeadings = y > top && headsColumns(rows[top] ?? [], rows[top + 1]) === true;
  if (heads === false) return across(label, row, underHeadings);

  const places = placesOf(rows);
  const x = places[y]?.indexOf(label) ?? 0;
  const next = rows.findIndex((cells, at) => at > y && cells.every((cell) => cell.matches(HEADER)));
  const column = places.slice(y + 1, next < 0 ? undefined : next).flatMap((line) => line[x] ?? []);
  const below = column.filter((cell) => !cell.closest("tfoot")).map((cell) => ({ nodes: [cell], weak: true }));
  return heads ? below : [...below, ...across(label, row, false).map((one) => ({ ...one, weak: true }))];
}
