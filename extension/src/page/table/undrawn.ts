// Adds to a table or list the rows and columns that it draws only once they are in view.
import { lineage } from "../dom/dom";
import { windowedLists } from "../windowed/detect";
import type { Band, WindowedList } from "../windowed/list";
import type { Through } from "../windowed/sweep";
import type { Reading } from "../windowed/walk";
import { type Found, kindOf, MAX_COLUMNS, MAX_ROWS, shows } from "./found";
import { fromLines, type Line, linesOf, rowsIn } from "./grid";
import { type Item, itemsOf, tableOfItems } from "./items";
import { rowElementsOf } from "./layout";

type Waiting = Pick<Reading<unknown>, "patience" | "loads">;

const BRIEF: Waiting = { patience: 400, loads: 50 };
const PATIENT: Waiting = { patience: 2000, loads: 1000 };

const isTable = ({ otherRows }: Found): boolean => otherRows !== undefined;

/** `pointed` says that a ref has chosen it, so that a small list in one row of a long one is meant as it is. */
export function listOf(found: Found, pointed: boolean): WindowedList | undefined {
  return windowedLists().find((list) => {
    const { moving } = list.draw();
    if (isTable(found)) return moving.some(({ row }) => row.some((el) => found.rows.includes(el)));
    const holding = moving.filter(({ row }) => row.some((el) => found.rows.some((item) => el.contains(item))));
    return holding.length > (pointed ? 1 : 0);
  });
}

function joinLines(earlier: Line, later: Line): Line {
  const texts = earlier.texts.slice();
  later.texts.forEach((text, x) => {
    texts[x] ||= text;
  });
  return { ...earlier, texts };
}

async function wholeTable(found: Found, list: WindowedList, through: Through, waiting: Waiting) {
  const read = (bands: Band[]) =>
    linesOf(
      bands.map(({ row }) => row),
      list.columns.of,
    );
  const headings = found.head ? linesOf(rowsIn(rowElementsOf(found.head))) : [];
  const { values, whole } = await through(list, { read, join: joinLines, ...waiting });
  const lines = values.map((line) => ({ ...line, texts: list.columns.inOrder(line.texts).map((text) => text ?? "") }));
  const isTooWide = lines.some(({ texts, cells }) => cells > 1 && texts.length > MAX_COLUMNS);
  return { all: fromLines(found.el, [...headings, ...lines]), whole: whole && !isTooWide };
}

/** An item is a row, or lies in one as the cards of a gallery do. */
function itemFinder({ rows: [example] }: Found, list: WindowedList): (band: Band) => HTMLElement[] {
  const line = lineage(example ?? null);
  const drawn = new Set(list.draw().moving.flatMap(({ row }) => row));
  const depth = line.findIndex((el) => drawn.has(el));
  const path = line.slice(0, Math.max(depth, 0)).map(kindOf).reverse();
  const within = (parents: HTMLElement[], kind: string) =>
    parents.flatMap((el) => [...el.children] as HTMLElement[]).filter((el) => kindOf(el) === kind);
  return ({ row }) => path.reduce(within, row).filter(shows);
}

async function wholeList(found: Found, list: WindowedList, through: Through, waiting: Waiting) {
  const itemsIn = itemFinder(found, list);
  const read = (bands: Band[]) => bands.map((band) => itemsOf(itemsIn(band)));
  const { values, whole } = await through<Item[]>(list, { read, join: (earlier) => earlier, ...waiting });
  const items = values.flat();
  const unread = items.slice(MAX_ROWS).map(({ item }) => item);
  const all = items.length > 0 ? tableOfItems(found.el, items.slice(0, MAX_ROWS), unread) : undefined;
  return { all, whole: whole && !list.across };
}

export async function withUndrawn(
  found: Found,
  list: WindowedList,
  through: Through,
  patient: boolean,
): Promise<Found> {
  const { all, whole } = await (isTable(found) ? wholeTable : wholeList)(
    found,
    list,
    through,
    patient ? PATIENT : BRIEF,
  );
  const { name, shape } = found.table;
  // The elements have been put to other uses, so they no longer tell the rows' ids.
  const table = { ...(all ?? found).table, name, shape, ids: undefined, swept: true, partial: !whole || !all };
  const rows = list.draw().moving.flatMap(({ row }) => row);
  return { ...(all ?? found), table, rows };
}
