// Where in a windowed list a control is, so that its ref outlasts its element.
import type { Handle } from "../../shared/markup";
import { queryAll } from "../dom/dom";
import { handleOf, handOver, takeAway } from "../dom/handles";
import { cellsOf } from "../table/layout";
import { type Band, textIn, type WindowedList } from "./list";

/** The part that stands for a table's row itself. */
const WHOLE_ROW = -1;

/** A row as it was drawn once. */
export interface RowSeen {
  list: WindowedList;
  band: Pick<Band, "y" | "number" | "top" | "bottom">;
  texts: Map<number, string>;
  left: number;
}

export interface Spot {
  row: RowSeen;
  part: number;
  tag: string;
  /** Among the part's elements with that tag. */
  nth: number;
}

/** The handles of controls that were not drawn when they were last looked for. */
export const parked = new Map<Handle, Spot>();

/** A row's cells by their columns, or else its elements. */
export function partsOf(list: WindowedList, { row }: Band): Map<number, HTMLElement> {
  const parts = list.table ? cellsOf(row) : row;
  return new Map(parts.map((part, i) => [list.columns.of(part) ?? i, part]));
}

export function rowSeen(list: WindowedList, band: Band, parts = partsOf(list, band)): RowSeen {
  const { y, number, top, bottom } = band;
  const texts = new Map([...parts].map(([column, part]) => [column, textIn(part)]));
  return { list, band: { y, number, top, bottom }, texts, left: list.across?.scrollLeft ?? 0 };
}

const withTag = (part: HTMLElement, tag: string): HTMLElement[] =>
  [part, ...queryAll("*", part)].filter((el) => el.localName === tag);

export function spotOf(row: RowSeen, part: number, holder: HTMLElement, el: HTMLElement): Spot {
  return { row, part, tag: el.localName, nth: withTag(holder, el.localName).indexOf(el) };
}

export function isAt({ band }: RowSeen, other: Band): boolean {
  return band.number ? band.number === other.number : Math.abs(band.y - other.y) < (band.bottom - band.top) / 2;
}

/** Finds spots among the rows that are drawn now. */
export function locator(list: WindowedList): (spot: Spot) => HTMLElement | undefined {
  const { fixed, moving } = list.draw();
  const rows = [...fixed, ...moving].map((band) => {
    const parts = partsOf(list, band);
    return { band, parts, texts: rowSeen(list, band, parts).texts, isFixed: fixed.includes(band) };
  });
  return ({ row, part, tag, nth }) => {
    const same = rows.filter(({ texts }) => {
      const shared = [...texts].filter(([column]) => row.texts.has(column));
      return shared.length > 0 && shared.every(([column, text]) => row.texts.get(column) === text);
    });
    // A row that reads the same elsewhere is another one, unless this one's place has another text now.
    const hasMoved = same.length === 1 && !list.across && !row.band.number && rows.some(({ band }) => isAt(row, band));
    const found = same.find(({ band, isFixed }) => isFixed || isAt(row, band)) ?? (hasMoved ? same[0] : undefined);
    const holder = part === WHOLE_ROW ? found?.band.row[0] : found?.parts.get(part);
    return holder && withTag(holder, tag)[nth];
  };
}

/** Where the drawn elements that have handles are. */
export function spotsIn(list: WindowedList): { handle: Handle; spot: Spot }[] {
  return list.draw().moving.flatMap((band) => {
    const parts = partsOf(list, band);
    const row = rowSeen(list, band, parts);
    const held = [...parts].flatMap(([part, holder]) =>
      [holder, ...queryAll("*", holder)].map((el) => ({ part, holder, el })),
    );
    const [first] = band.row;
    if (list.table && first) held.push({ part: WHOLE_ROW, holder: first, el: first });
    return held.flatMap(({ part, holder, el }) => {
      const handle = handleOf(el);
      return handle ? [{ handle, spot: spotOf(row, part, holder, el) }] : [];
    });
  });
}

/** The result gives the controls in view their refs again, once the view is back. */
export function keepRefs(list: WindowedList): () => void {
  const kept = spotsIn(list);
  return () => {
    const locate = locator(list);
    for (const { handle } of kept) takeAway(handle);
    for (const { handle, spot } of kept) {
      const el = locate(spot);
      if (el) handOver(handle, el);
      else parked.set(handle, spot);
    }
  };
}
