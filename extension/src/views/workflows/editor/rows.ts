// Which row a step's target is in.
import type { Target } from "../../../gen/api/types.gen";
import { reference } from "../../../shared/formula";
import type { Known, LoopList } from "./known";

export type RowMode = "none" | "texts" | "loop" | "where";

export function rowModeOf({ where, row = [], row_has = [] }: Target, columns: Known[]): RowMode {
  const ofLoop = (text: string) => columns.some(({ source }) => reference(source) === text);
  if (where) return "where";
  if (row.length > 0 && row.every(ofLoop) && row_has.length === 0) return "loop";
  return row.length + row_has.length > 0 ? "texts" : "none";
}

/** An entry of a menu has a row too. Without the list's cells, the markup around the two tells them apart. */
function mayBeIn({ effect, cells }: LoopList, { section = "", shape = "" }: Target, texts: string[]): boolean {
  if (cells.length > 0) return texts.some((text) => cells.some((cell) => cell.includes(text.replace(/…$/, ""))));
  const tags = shape.split("<");
  if (tags.includes("nav") || /^\((nav|navigation|aside)\)$/.test(section)) return false;
  const isTable = effect?.columns !== undefined && !effect.shape;
  return !(isTable && tags.includes("li") && !tags.includes("tr"));
}

/** Whether a target is in one row of a loop's list, and so the same row's in every round. */
export function isFixedRow(target: Target, lists: LoopList[]): boolean {
  const { name, where, row = [], row_has = [] } = target;
  const texts = [...row, ...row_has];
  if (where || texts.length === 0 || [name, ...texts].some((text) => text.includes("${"))) return false;
  return lists.some((list) => mayBeIn(list, target, texts));
}

/** A control that the user has renamed must not be found under its recorded name again. */
export function withName(target: Target, name: string): Target {
  return { ...target, name, marks: undefined, identity: undefined };
}

/** Drops all that ties a target to the row in which it was recorded. */
function loose(target: Target): Target {
  return { ...target, row: undefined, row_has: undefined, where: undefined, marks: undefined, identity: undefined };
}

/** The columns that its recorded row was known by, or else the first whose example is more than a sign. */
function tellingColumns({ row = [] }: Target, columns: Known[]): Known[] {
  const recorded = columns.filter(({ cells = [] }) => row.some((text) => text && cells.includes(text)));
  const first = columns.find(({ example }) => (example?.length ?? 0) > 1) ?? columns[0];
  return recorded.length > 0 || !first ? recorded : [first];
}

export function withRowMode(target: Target, mode: RowMode, columns: Known[]): Target {
  // A control with a shape is named by its row, as a link is by a mail's subject.
  const name = target.shape ? "" : target.name;
  switch (mode) {
    case "none":
      return loose(target);
    case "texts":
      return { ...loose(target), row: [""] };
    case "where":
      return { ...loose(target), name, where: { column: "", holds: "" } };
    case "loop": {
      const naming = columns.find(({ cells }) => target.name && cells?.includes(target.name));
      const row = tellingColumns(target, columns).map(({ source }) => reference(source));
      return { ...loose(target), name: naming ? reference(naming.source) : target.name, row };
    }
  }
}

/** A control that was pointed at in a row of the loop's own list is meant in each of its rows. */
export function pointedIn(columns: Known[], target: Target, cells: Record<string, string>): Target {
  const own = new Map(Object.entries(cells).map(([heading, text]) => [heading.toLowerCase(), text]));
  const isOwn = ({ field = "", cells: seen = [] }: Known) =>
    own.has(field.toLowerCase()) || [...own.values()].some((text) => text.length > 1 && seen.includes(text));
  if (!columns.some(isOwn)) return target;
  const known = columns.map((column) => {
    const text = own.get(column.field?.toLowerCase() ?? "");
    return text ? { ...column, cells: [text] } : column;
  });
  return withRowMode(target, "loop", known);
}
