// A table with no headings whose cells stack several texts, as a mailbox's do with the sender, the date and the subject.
import type { Table } from "../../gen/link/types.gen";
import { childrenOf, isElement, isText } from "../dom/dom";
import { textOf } from "../dom/text";
import { type Field, fieldsOf } from "./fields";
import { type Found, shows } from "./found";
import { tableOfItems } from "./items";
import { cellsOf } from "./layout";

const SAMPLE_ROWS = 5;

function isStacked(cell: HTMLElement | undefined): boolean {
  if (!cell) return false;
  const children = childrenOf(cell);
  if (children.some((child) => isText(child) && child.data.trim())) return false;
  const parts = children.filter(isElement).filter((part) => shows(part) && textOf(part, { limit: 20 }));
  const [first, second] = parts;
  return second ? parts.every((part) => getComputedStyle(part).display !== "inline") : isStacked(first);
}

/** Reads its rows as cards, with a column for each text. Any other table gives nothing. */
export function asCards({ el, rows, table, weight }: Found): Table | undefined {
  const read = rows.slice(0, table.rows.length);
  const allDrawn = new Set(read.filter((row) => row.isConnected)).size === table.rows.length;
  if (!table.shape || table.keys || weight < 1 || !allDrawn) return undefined;
  const cells = read.map((row) => cellsOf([row]));
  const stacked = table.columns.map((_, x) => cells.slice(0, SAMPLE_ROWS).some((own) => isStacked(own[x])));
  if (!stacked.includes(true) || cells.some(({ length }) => length !== table.columns.length)) return undefined;

  const fieldsIn = (cell: HTMLElement, x: number, text = ""): [string, Field][] => {
    if (!stacked[x]) return text ? [[String(x), { name: "text", text }]] : [];
    return [...fieldsOf(cell)].filter(([key]) => key !== "link").map(([key, field]) => [x + key, field]);
  };
  const items = read.map((item, y) => ({
    item,
    fields: new Map(cells[y]?.flatMap((cell, x) => fieldsIn(cell, x, table.rows[y]?.[x]))),
  }));
  const { columns, keys, rows: texts } = tableOfItems(el, items, []).table;
  return { ...table, columns, keys, rows: texts };
}
