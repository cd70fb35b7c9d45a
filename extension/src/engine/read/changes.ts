// What differs between two views of one document.

import { clip, controlsIn, unmarked } from "../../shared/markup";
import type { PageText } from "../tab/page-text";
import { freshLine } from "./page-lines";
import { popupLines, type View } from "./view";

const GONE_LIMIT = 160;

export interface Changes {
  /** New and changed lines, those of dialogs and menus first. */
  fresh: string[];
  /** Lines that went with nothing in their place. */
  gone: string[];
}

/** The lines that `other` lacks, each with the last common line before it. */
function unmatched(lines: string[], other: string[]): { index: number; line: string; after: string }[] {
  const spare = new Map<string, number>();
  for (const line of other) spare.set(line, (spare.get(line) ?? 0) + 1);
  let after = "";
  return lines.flatMap((line, index) => {
    const count = spare.get(line) ?? 0;
    if (count === 0) return [{ index, line, after }];
    spare.set(line, count - 1);
    after = line;
    return [];
  });
}

/** Whether the lines that stand once in both lists are in another order, as after a sort. */
function isReordered(old: string[], now: string[]): boolean {
  const single = (lines: string[]) => [...Map.groupBy(lines, (line) => line)].filter(([, same]) => same.length === 1);
  const places = new Map(single(old).map(([line], place) => [line, place]));
  const order = single(now).flatMap(([line]) => places.get(line) ?? []);
  return order.some((place, i) => place < (order[i - 1] ?? 0));
}

export function changesBetween(before: PageText, after: View): Changes {
  let start = 0;
  let [oldEnd, newEnd] = [before.lines.length, after.lines.length];
  while (start < oldEnd && start < newEnd && before.lines[start] === after.lines[start]) start++;
  while (start < oldEnd && start < newEnd && before.lines[oldEnd - 1] === after.lines[newEnd - 1])
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
  const [old, now] = [before.lines.slice(start, oldEnd), after.lines.slice(start, newEnd)];
  const [added, removed] = [unmatched(now, old), unmatched(old, now)];
  if (added.length + removed.length === 0) return { fresh: now, gone: [] }; // the same lines, in another order

  const front = new Set(popupLines(after));
  const inFront = ({ index }: { index: number }) => Number(front.has(start + index));
  const kept = new Set(added.flatMap(({ line }) => controlsIn(line).map(({ handle }) => handle)));
  const stand = Map.groupBy(added, (line) => line.after);
  const isReplaced = ({ line, after: place }: (typeof removed)[number]) =>
    stand.get(place)?.pop() !== undefined || controlsIn(line).some(({ handle }) => kept.has(handle));
  const isSorted = before.redraws !== after.redraws && isReordered(old, now);
  const isAdded = new Set(added.map(({ index }) => start + index));
  // A dialog that takes another's place may share a few lines with it, and is not understood without them.
  const opened = after.popups.filter((lines) => lines.filter((line) => isAdded.has(line)).length > lines.length / 2);
  const isShown = new Set([...isAdded, ...opened.flat()]);
  const shown = now
    .map((line, index) => ({ line, index }))
    .filter(({ index }) => isSorted || isShown.has(start + index));
  return {
    fresh: shown.toSorted((a, b) => inFront(b) - inFront(a)).map(({ line }) => line),
    gone: removed.filter((line) => !isReplaced(line)).map(({ line }) => line),
  };
}

export function changeLines({ fresh, gone }: Changes): string[] {
  const lost = gone.map(unmarked).join("; ");
  const count = lost.length > GONE_LIMIT && gone.length > 1 ? ` (${gone.length} lines)` : "";
  return [
    ...(lost ? [`Gone${count}: ${clip(lost, GONE_LIMIT)}`] : []),
    ...(fresh.length > 0 ? ["Now shown:", ...fresh.map(freshLine)] : []),
  ];
}
