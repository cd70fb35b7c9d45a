// The columns of a grid that draws only those in view.
import { lineage } from "../dom/dom";
import { areHeadings, declaredColumn, ROWS } from "../table/layout";
import { viewOf } from "./move";

/** A blank stretch of a row that is wider than this stands for a column. */
const NARROWEST = 40;
const SAME_COLUMN = 4;
/** Puts pinned columns before and after all others. */
const FAR = 1e7;

function isPinned(cell: HTMLElement): boolean {
  const line = lineage(cell);
  const row = line.findIndex((at) => at.matches(ROWS));
  return line.slice(0, Math.max(row, 1)).some((at) => {
    const { position, left, right } = getComputedStyle(at);
    return position === "sticky" && (left !== "auto" || right !== "auto");
  });
}

/** 1 where a pane begins at its left, and -1 where it begins at its right. */
export const senseOf = (pane: Element): number => (getComputedStyle(pane).direction === "rtl" ? -1 : 1);

export const pinnedWidth = (cells: HTMLElement[]): number =>
  cells.filter(isPinned).reduce((sum, cell) => sum + cell.offsetWidth, 0);

export function hidesColumns(pane: Element, rows: HTMLElement[][]): boolean {
  const widthOf = (cells: HTMLElement[]) => cells.reduce((sum, cell) => sum + cell.offsetWidth, 0);
  const widest = Math.max(
    0,
    ...[...rows.slice(0, 5), ...rows.slice(-5)].filter((cells) => !areHeadings(cells)).map(widthOf),
  );
  const isGrid = rows.some(([cell]) => cell?.matches("[role],[aria-colindex]"));
  return isGrid && widest >= pane.clientWidth - NARROWEST && pane.scrollWidth - widest > NARROWEST;
}

/** Whether a row's cells leave nothing blank in the view. */
export function fillsWidth(pane: Element, cells: HTMLElement[]): boolean {
  const view = viewOf(pane);
  let reached = view.left;
  for (const box of cells.map((cell) => cell.getBoundingClientRect()).sort((a, b) => a.left - b.left)) {
    if (box.left - reached > NARROWEST) break;
    reached = Math.max(reached, box.right);
  }
  return view.right - reached <= NARROWEST;
}

/** Numbers the columns as they are met. A cell that does not say which is its own is known by where it stands. */
export class Columns {
  private readonly places: number[] = [];

  constructor(
    private readonly pane: Element | undefined,
    private readonly declared: boolean,
  ) {}

  private placeOf(cell: HTMLElement, pane: Element): number {
    const view = viewOf(pane);
    const box = cell.getBoundingClientRect();
    const inset = senseOf(pane) > 0 ? box.left - view.left : view.right - box.right;
    if (!isPinned(cell)) return inset + Math.abs(pane.scrollLeft);
    return inset + (inset + box.width / 2 < view.width / 2 ? -FAR : FAR);
  }

  /** Undefined where a cell's position in its row tells. */
  readonly of = (cell: HTMLElement): number | undefined => {
    if (this.declared) return declaredColumn(cell);
    if (!this.pane) return undefined;
    const place = this.placeOf(cell, this.pane);
    const known = this.places.findIndex((other) => Math.abs(other - place) < SAME_COLUMN);
    return known >= 0 ? known : this.places.push(place) - 1;
  };

  /** Puts what is listed by column number in the order in which the columns stand. */
  inOrder<T>(values: T[]): (T | undefined)[] {
    if (this.places.length === 0) return values;
    const order = [...this.places.keys()].sort((a, b) => (this.places[a] ?? 0) - (this.places[b] ?? 0));
    return order.map((column) => values[column]);
  }
}
