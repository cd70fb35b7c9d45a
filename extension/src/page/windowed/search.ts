// Searches the rows that lists have not drawn.
import { type Control, clip, controlsIn, fold, MARKS, written } from "../../shared/markup";
import { matchingLines } from "../../shared/matching-lines";
import { reserve } from "../dom/handles";
import { roleOf } from "../dom/roles";
import { NAME_LIMIT, nameOf } from "../read/names";
import { lineOf } from "../read/snapshot";
import { windowedLists } from "./detect";
import type { Band, WindowedList } from "./list";
import { locator, parked, partsOf, rowSeen, type Spot, spotOf } from "./spots";
import { beginSweep, type Through } from "./sweep";

/** More lines than this fit no reply, so they are counted and get no refs. */
const MAX_WITH_REFS = 300;
const HEADLINE = 40;

export interface Searched {
  /** The best matches among the rows that are not drawn. */
  lines: string[];
  whole: boolean;
}

/** A control that has no handle yet. Its mark holds its position among those of its part. */
interface Met extends Omit<Control, "handle"> {
  ownRole: string;
  spot: Spot;
}

/** A cell, or all of a row that has none. */
interface Part {
  line: string;
  controls: Met[];
  itself: Met;
}

function partsIn(list: WindowedList, band: Band): Part[] {
  const elements = partsOf(list, band);
  const row = rowSeen(list, band, elements);
  const parts: Part[] = [];
  for (const [column, holder] of elements) {
    const meet = (el: HTMLElement, generic: string, ownRole: string): Met => {
      return { role: ownRole || generic, name: nameOf(el, ownRole), ownRole, spot: spotOf(row, column, holder, el) };
    };
    const controls: Met[] = [];
    const line = lineOf(holder, (el, generic, role) => {
      const met = meet(el, generic, role);
      return { role: met.role, name: met.name, handle: String(controls.push(met) - 1) };
    });
    parts[column] = { line, controls, itself: meet(holder, "text", roleOf(holder)) };
  }
  return parts;
}

function join(earlier: Part[], later: Part[]): Part[] {
  const length = Math.max(earlier.length, later.length);
  return Array.from({ length }, (_, i) => (earlier[i]?.line ? earlier[i] : (later[i] ?? earlier[i])) as Part);
}

function handleFor({ role, name, ownRole, spot }: Met): string {
  const handle = reserve(ownRole, name, role);
  parked.set(handle, spot);
  return handle;
}

/** The text that was looked for gets a ref too, by which it can be clicked or scrolled to. */
function withRefs({ line, controls, itself }: Part, isHit: boolean): string {
  const own = line.replace(MARKS, (mark, at: string) => {
    const met = controls[Number(at)];
    return met ? mark.replace(at, handleFor(met)) : "";
  });
  if (!isHit || controlsIn(line).length > 0) return own;
  const isName = line.length <= NAME_LIMIT && !line.includes('"');
  const name = isName ? line : clip(line, HEADLINE).replaceAll('"', "'");
  return `${written({ handle: handleFor(itself), role: itself.role, name })}${isName ? "" : ` ${line}`}`;
}

const rowLine = (lines: string[]): string => lines.join(" | ").replace(/[ |]+$/, "");

async function searchIn(list: WindowedList, query: string, through: Through): Promise<Searched> {
  const read = (bands: Band[]) => bands.map((band) => partsIn(list, band));
  const { values, whole } = await through(list, { read, join, patience: 200, loads: 3 });
  const rows = values.map((parts) => list.columns.inOrder(parts).filter((part) => part !== undefined));
  const lines = rows.map((parts) => rowLine(parts.map(({ line }) => line)));
  const matching = new Set(matchingLines(lines, query).lines);
  const locate = locator(list);
  const found: string[] = [];
  for (const [i, parts] of rows.entries()) {
    if (!matching.has(lines[i] ?? "")) continue;
    const hits = parts.filter(({ line }) => fold(line).includes(fold(query)));
    const [hit = parts.find(({ line }) => line)] = hits;
    if ((hits.length > 0 ? hits : parts).every(({ itself }) => locate(itself.spot))) continue; // the reading has it
    const plain = found.length >= MAX_WITH_REFS;
    found.push(rowLine(parts.map((part) => (plain ? part.line.replace(MARKS, "") : withRefs(part, part === hit)))));
  }
  return { lines: found, whole: whole && values.length >= (list.total ?? 0) };
}

/** Says whether there is any list to go through. */
export function beginSearch(query: string): boolean {
  const lists = windowedLists();
  if (lists.length === 0) return false;
  beginSweep(async (through): Promise<Searched> => {
    const all: Searched[] = [];
    for (const list of lists) all.push(await searchIn(list, query, through));
    return { lines: all.flatMap(({ lines }) => lines), whole: all.every(({ whole }) => whole) };
  });
  return true;
}
