// Tables and repeated items, as rows.
import type { Table } from "../../gen/link/types.gen";
import { clip, type Handle, tidy } from "../../shared/markup";
import { childrenOf, is, isElement, isText, lineage, queryAll } from "../dom/dom";
import { verified } from "../dom/handles";
import { FIELDS, isOn } from "../dom/roles";
import { textOf, UNREAD } from "../dom/text";
import { concealment, isVisible } from "../dom/visibility";
import { wordsIn } from "./names";
import { currentValue, isSecret } from "./states";

const MAX_ROWS = 10_000;
const MAX_COLUMNS = 100;
const MAX_CELL = 2000;
const TABLES = "table,[role=table],[role=grid],[role=treegrid]";
const CELLS = "td,th,[role=cell],[role=gridcell],[role=columnheader],[role=rowheader]";

/** `score` says how likely this is the data that the page is about. `total` counts the rows beyond the limit too. */
export interface Extracted {
  table: Table;
  score: number;
  total: number;
}

const shows = (el: Element): boolean => !UNREAD.has(el.localName) && !concealment(el, getComputedStyle(el));

function cellText(cell: HTMLElement): string {
  const text = textOf(cell, { limit: MAX_CELL });
  const field = text ? null : cell.querySelector<HTMLElement>(FIELDS);
  if (field && isVisible(field)) return isSecret(field, "") ? "" : String(isOn(field) ?? tidy(currentValue(field)));
  return clip(text || textOf(cell, { spoken: true }), MAX_CELL);
}

function titleOf(el: HTMLElement): string {
  const caption = el.querySelector(":scope > caption");
  const heading = lineage(el)
    .slice(0, 3)
    .map((at) => at.previousElementSibling)
    .find((at) => at?.matches("h1,h2,h3,h4"));
  const source = caption ?? heading;
  return clip(tidy(el.ariaLabel ?? "") || (source && textOf(source)) || tidy(document.title), 80);
}

function finish(el: HTMLElement, names: string[], rows: string[][], total: number, weight: number): Extracted {
  const columns = names.map((name, i) => {
    const earlier = names.slice(0, i).filter((other) => other === name).length;
    return name ? name + (earlier ? ` ${earlier + 1}` : "") : `column ${i + 1}`;
  });
  const amount = rows.reduce((sum, row) => sum + Math.min(row.join("").length, 150), 0);
  const aside = el.closest("nav,header,footer,aside,[role=navigation],[role=menu]") ? 0.1 : 1;
  const table = { name: titleOf(el), columns, rows: rows.map((row) => columns.map((_, i) => row[i] ?? "")) };
  return { table, total, score: amount * weight * aside };
}

function fromTable(el: HTMLElement): Extracted | undefined {
  const all = [...el.querySelectorAll<HTMLElement>("tr,[role=row]")].filter(
    (row) => row.closest(TABLES) === el && row.checkVisibility() && shows(row),
  );
  const rows = all
    .slice(0, MAX_ROWS)
    .map((row) =>
      [...row.querySelectorAll<HTMLElement>(CELLS)].filter(
        (cell) => cell.closest("tr,[role=row]") === row && cell.checkVisibility(),
      ),
    );
  const grid: string[][] = rows.map(() => []);
  for (const [y, cells] of rows.entries()) {
    let x = 0;
    for (const cell of cells) {
      while (grid[y]?.[x] !== undefined) x++;
      const { colSpan = 1, rowSpan = 1 } = cell as Partial<HTMLTableCellElement>;
      const text = shows(cell) ? cellText(cell) : "";
      for (const line of grid.slice(y, y + (rowSpan || 1))) {
        for (let i = x; i < Math.min(x + colSpan, MAX_COLUMNS); i++) line[i] = text;
      }
    }
  }
  const isHeader = (cells: HTMLElement[]) =>
    cells.every((cell) => cell.matches("th,thead td,[role=columnheader],td:empty"));
  const headers = grid.splice(
    0,
    Math.max(
      rows.findIndex((cells) => !isHeader(cells)),
      0,
    ),
  );
  const body = grid.filter((row) => row.some(Boolean));
  if (body.length === 0) return undefined;
  const width = Math.max(...body.map((row) => row.length));
  const names = Array.from({ length: width }, (_, x) => [...new Set(headers.map((row) => row[x]))].join(" ").trim());
  const weight = el.querySelector("table") ? 0.1 : headers.length > 0 ? 6 : 2;
  return finish(el, names, body, body.length + all.length - rows.length, weight);
}

const kindOf = (el: Element): string => `${el.localName}.${(el.classList[0] ?? "").replace(/\d+/g, "")}`;

/** An item's texts, keyed by their place in it. */
function fieldsOf(item: HTMLElement): Map<string, { name: string; text: string }> {
  const fields = new Map<string, { name: string; text: string }>();
  const visit = (el: HTMLElement, path: string): void => {
    const children = childrenOf(el);
    if (!children.some((child) => isText(child) && child.data.trim())) {
      for (const child of children.filter(isElement).filter(shows)) visit(child, `${path}>${kindOf(child)}`);
      return;
    }
    const text = el.matches(FIELDS) ? "" : clip(textOf(el, { limit: MAX_CELL }), MAX_CELL);
    let key = path;
    while (fields.has(key)) key += "+";
    const name = el.closest("h1,h2,h3,h4,h5,h6")
      ? "title"
      : wordsIn(el.getAttribute("itemprop") ?? el.classList[0] ?? "");
    if (text) fields.set(key, { name: name || "text", text });
  };
  visit(item, "");
  const link = is(item, "a") ? item : item.querySelector("a");
  if (fields.size > 0 && /^https?:/.test(link?.href ?? ""))
    fields.set("link", { name: "link", text: link?.href ?? "" });
  return fields;
}

function fromItems(el: HTMLElement, least: number): Extracted | undefined {
  if (el.childElementCount < least || el.matches("table,tbody,thead,tr,select,head,svg,svg *,p")) return undefined;
  const groups = Map.groupBy([...el.children] as HTMLElement[], kindOf);
  const alike = [...groups.values()].reduce((a, b) => (b.length > a.length ? b : a));
  if (alike.length < least || !isVisible(el)) return undefined;
  const shown = alike.filter(shows);
  const items = shown
    .slice(0, MAX_ROWS)
    .map(fieldsOf)
    .filter((fields) => fields.size > 0);
  if (items.length < least) return undefined;
  const uses = Map.groupBy(
    items.flatMap((fields) => [...fields]),
    ([key]) => key,
  );
  const keys = [...uses.keys()].slice(0, MAX_COLUMNS);
  const common = keys.filter((key) => (uses.get(key)?.length ?? 0) > items.length / 2).length;
  const names = keys.map((key) => uses.get(key)?.[0]?.[1].name ?? "");
  const rows = items.map((fields) => keys.map((key) => fields.get(key)?.text ?? ""));
  const weight = (Math.min(common, 4) * common) / keys.length / (alike[0]?.localName === "p" ? 10 : 1);
  return finish(el, names, rows, rows.length + Math.max(shown.length - MAX_ROWS, 0), weight);
}

function best(elements: HTMLElement[], least: number): Extracted | null {
  const found = elements.flatMap(
    (el) => (el.matches(TABLES) ? isVisible(el) && fromTable(el) : fromItems(el, least)) || [],
  );
  return found.sort((a, b) => b.score - a.score)[0] ?? null;
}

/** The data in or around an element, or with no handle the frame's main data. */
export function extract(handle: Handle | null): Extracted | null {
  if (!handle) return best(queryAll("*"), 3) ?? best(queryAll("*"), 2);
  const el = verified(handle);
  const around = lineage(el).slice(1);
  const table = around.find((at) => at.matches(TABLES) && !at.querySelector("table"));
  return best(table ? [table] : [el, ...queryAll("*", el)], 2) ?? best(around.slice(0, 4), 3) ?? best(around, 2);
}
