// A list that draws only what is in view, and the rows that it has drawn at the moment.
import { childrenOf, isElement, lineage } from "../dom/dom";
import { overflows } from "../dom/panes";
import { textOf } from "../dom/text";
import { kindOf } from "../table/found";
import {
  areHeadings,
  cellsOf,
  declaresColumns,
  isMeasuring,
  numbered,
  ROWS,
  type Row,
  rowElementsOf,
  tableOf,
} from "../table/layout";
import { Columns, hidesColumns } from "./columns";
import { offsetOf, scrollsItself, viewOf } from "./move";

/** The elements that stand side by side as one row. */
export interface Band {
  row: Row;
  /** On the screen. */
  top: number;
  bottom: number;
  /** From the list's beginning. */
  y: number;
  /** The number that the page gives it, if any. */
  number: string;
  text: string;
}

export interface Drawing {
  moving: Band[];
  /** Headings and pinned rows. */
  fixed: Band[];
  /** From one row to the next, as a rule. */
  pitch: number;
}

const SAME_LINE = 3;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

export const textIn = (el: Element): string => el.textContent.trim() || textOf(el);

/** A row that is no box of its own is where its first cell is. */
function boxOf(el: Element): DOMRect {
  const box = el.getBoundingClientRect();
  return box.height === 0 && el.matches(ROWS) && el.firstElementChild ? boxOf(el.firstElementChild) : box;
}

export class WindowedList {
  hidesRows = false;
  /** The table or grid, if the rows are marked as such. */
  readonly table?: HTMLElement;
  /** The pane that moves sideways, if columns too are drawn only in view. */
  readonly across?: HTMLElement;
  readonly columns: Columns;
  /** The kinds of element from the area down to the rows' parent, which the page may replace or have several of. */
  private readonly path: string[];

  /** The area holds the rows and the room for the others. It is the pane, or lies in it. */
  constructor(
    readonly area: HTMLElement,
    readonly pane: HTMLElement,
    readonly rack: HTMLElement,
  ) {
    const line = lineage(rack);
    this.path = line.slice(0, line.indexOf(area)).map(kindOf).reverse();
    const row = rack.querySelector(`:scope > :is(${ROWS}), :scope > * > [role=row]`);
    this.table = (row && tableOf(row)) ?? undefined;
    const wide = this.table && line.find((at) => overflows(at, true) && scrollsItself(at, true));
    const rows = this.table ? this.rows().map(cellsOf) : [];
    const inside = rows.filter(([cell]) => wide?.contains(cell ?? null));
    this.across = wide && hidesColumns(wide, inside) ? wide : undefined;
    this.columns = new Columns(this.across, declaresColumns(rows));
  }

  private rows(): Row[] {
    if (this.table) return numbered(rowElementsOf(this.table).filter((row) => !isMeasuring(row)));
    const inside = (parents: HTMLElement[]) => parents.flatMap(childrenOf).filter(isElement);
    let racks = [this.area];
    for (const kind of this.path) racks = inside(racks).filter((el) => kindOf(el) === kind);
    return inside(racks.length > 0 ? racks : [this.rack]).map((el) => [el]);
  }

  private isFixed(el: HTMLElement): boolean {
    const line = lineage(el);
    const within = line.indexOf(this.pane);
    const sticks = (at: HTMLElement) => {
      const { position, top, bottom } = getComputedStyle(at);
      return position === "sticky" && (bottom !== "auto" || (top !== "auto" && at !== el));
    };
    return within < 0 || line.slice(0, within).some(sticks);
  }

  private bandsOf(rows: Row[]): Band[] {
    const origin = viewOf(this.pane).top - offsetOf(this.pane);
    const boxed = rows.flatMap((row) => (row[0] ? [{ row, first: row[0], box: boxOf(row[0]) }] : []));
    const bands: Band[] = [];
    for (const { row, first, box } of boxed.sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left)) {
      if (box.height === 0) continue;
      const text = row.map(textIn).join("\n");
      const beside = bands.at(-1);
      if (beside && box.top - beside.top < SAME_LINE) {
        beside.row = [...beside.row, ...row];
        beside.text += text;
        continue;
      }
      const number = first.ariaRowIndex ?? first.ariaPosInSet ?? "";
      bands.push({ row, top: box.top, bottom: box.bottom, y: box.top - origin, number, text: text.trim() });
    }
    return bands;
  }

  draw(): Drawing {
    const rows = this.rows().filter((row) => row.some(textIn) || !this.keepsRoom(row));
    const held = rows.filter(([el]) => el && this.isFixed(el));
    const fixed = held.length < rows.length ? held : held.filter((row) => this.table && areHeadings(cellsOf(row)));
    const moving = this.bandsOf(rows.filter((row) => !fixed.includes(row)));
    const steps = moving.slice(1).map(({ top }, i) => top - (moving[i]?.top ?? 0));
    return { moving, fixed: this.bandsOf(fixed), pitch: Math.max(median(steps), 8) };
  }

  /** An empty element stands for the rows that are not drawn, unless it is like the rows beside it. */
  private keepsRoom([el]: Row): boolean {
    const others = [el?.previousElementSibling, el?.nextElementSibling].filter((other) => other);
    const isAlike = (other?: Element | null) =>
      el && other?.localName === el.localName && Math.abs(boxOf(other).height - boxOf(el).height) < SAME_LINE;
    return !others.some(isAlike);
  }

  /** How many rows the page says that there are. ARIA's count includes the rows of headings. */
  get total(): number | undefined {
    const rows = this.rows();
    const headings = this.table ? rows.filter((row) => areHeadings(cellsOf(row))).length : 0;
    const item = rows.flat().find((el) => el.ariaSetSize && !el.ariaLevel);
    const count = this.table?.ariaRowCount ? Number(this.table.ariaRowCount) - headings : Number(item?.ariaSetSize);
    return count > 0 ? count : undefined;
  }
}
