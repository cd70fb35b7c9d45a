// The row that an element is in, as an extraction reads it.
import type { InRows, ListRow, Table } from "../../gen/link/types.gen";
import type { Control, Handle } from "../../shared/markup";
import { lineage, queryAll } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { isVisible } from "../dom/visibility";
import { areAlike, shapeOf } from "../target/shape";
import { type Found, NAVIGATION, scoreOf, shapeAround, TABLES } from "./found";
import { fromTable } from "./grid";
import { fromItems } from "./items";
import { ROWS, tableOf } from "./layout";
import { withLinks } from "./links";
import { bodyUnder } from "./split";

const ITEMS = "li,article,[role=listitem]";
const ITEM_CLASS = /(^|[\s_-])(card|entry|item|result|row|tile)(\s|$)/;
/** How far above an element its list may begin. */
const DEPTH = 10;

export interface List extends Found {
  linked: Table;
}

const isItem = (el: HTMLElement): boolean => el.matches(ITEMS) || ITEM_CLASS.test(el.getAttribute("class") ?? "");

/** The parts of a page's layout share a class too, but little of what they hold. */
const isRegular = ({ table }: Found): boolean =>
  table.rows.flat().filter(Boolean).length * 2 > table.rows.length * table.columns.length ||
  table.columns.filter((_, x) => table.rows.every((row) => row[x])).length >= 2;

/** Reads each list once, so it is good for one look at the page. */
export class Lists {
  private readonly read = new Map<HTMLElement, List | undefined>();
  private readonly heads = new Map(queryAll("table").map((head) => [bodyUnder(head), head]));

  constructor(private readonly shapes: string[] = []) {}

  /** The lists that have a row around an element, the likeliest first. */
  around(el: HTMLElement): List[] {
    const line = lineage(el);
    const row = line.find((at) => at.matches(ROWS));
    const head = line.map((at) => this.heads.get(at)).find(Boolean);
    const table = this.at(head ?? (row && tableOf(row)));
    const tables = table && table.weight >= 1 && rowIn(table, el) >= 0 ? [table] : [];
    if (tables[0] && !tables[0].table.shape) return tables;

    const named = line.filter((at) => this.shapes.some((shape) => shape.startsWith(`${shapeAround(at)}>`)));
    const holding = (outer: HTMLElement[]) =>
      outer.flatMap((at) => this.at(at) ?? []).filter((list) => rowIn(list, el) >= 0);
    const known = holding(named).filter((list) => this.shapes.includes(list.table.shape ?? ""));
    if (known.length + tables.length > 0) return [...known, ...tables];

    const near = holding(line.slice(1, DEPTH).filter((at) => !at.matches("body,html")));
    const several = near.filter((list) => list.rows.length > 1 && isRegular(list));
    const lone = near.filter((list) => list.rows.length === 1 && list.rows.every(isItem));
    return [...several, ...lone].sort((a, b) => scoreOf(b) - scoreOf(a));
  }

  numberOf(list: List): number {
    return [...this.read.values()].indexOf(list);
  }

  /** The list that an element is. */
  at(el: HTMLElement | null | undefined): List | undefined {
    if (el && !this.read.has(el)) {
      const found = el.matches(TABLES) ? fromTable(el) : fromItems(el, 1);
      this.read.set(el, found && { ...found, linked: withLinks(found) });
    }
    return el ? this.read.get(el) : undefined;
  }
}

export function rowIn({ rows }: Found, el: HTMLElement): number {
  const line = new Set(lineage(el));
  return rows.findIndex((row) => line.has(row));
}

export function recordsOf(handles: Handle[], { shapes }: InRows): [Handle, ListRow][] {
  const lists = new Lists(shapes);
  return handles.flatMap((handle): [Handle, ListRow][] => {
    const el = elementOf(handle);
    const [list] = el.closest(NAVIGATION) && !el.closest(`${ITEMS},${ROWS},main`) ? [] : lists.around(el);
    const number = list ? rowIn(list, el) : -1;
    const cells = list?.linked.rows[number];
    return list && cells ? [[handle, { list: lists.numberOf(list), number, columns: list.linked.columns, cells }]] : [];
  });
}

/** The rows themselves, or the elements of a shape. */
export function controlsInRows({ shapes }: InRows, role: string, shape = ""): Control[] {
  if (role !== "row") {
    const tag = /^[a-z-]+/.exec(shape)?.[0];
    const alike = tag ? queryAll(tag === "td" ? "td,th" : tag).filter((el) => areAlike(shape, shapeOf(el))) : [];
    return alike.filter(isVisible).map((el) => controlOf(el));
  }
  const lists = new Lists(shapes);
  const rows = queryAll(`${ROWS},${ITEMS},[class]`).filter((el) => el.matches(ROWS) || isItem(el));
  const own = rows.filter((el) => isVisible(el) && !el.closest(NAVIGATION) && lists.around(el)[0]?.rows.includes(el));
  return own.map((el) => controlOf(el));
}
