// Lays a view out as a reading, and cuts readings and other lists of lines to a size.

import { clip, tidy } from "../../shared/markup";
import type { Measure } from "../command/refs";
import { pageLine } from "./page-lines";
import { popupLines, type View } from "./view";

/** The first part leaves room for a sentence about the action that led to the page. */
const LEAD_ROOM = 100;
const FOOTER_ROOM = 48;
/** A line shorter than this moves whole to the next part. */
const SPLIT_FROM = 200;
const ATOMS = /\uE000[^\uE001]*\uE001 [\w-]+ "[^"]*"\s*|[^\s\uE000]{1,40}\s*/gu;

const AIDS = {
  front: "(In front:)",
  page: "(The page:)",
  above: "(Above the screen:)",
  empty: "(The page shows no text.)",
};

const tagged = (line: string): string => (Object.values(AIDS).includes(line) ? line : pageLine(line));

/** Dialogs and menus, then the page from the screen on, then what lies above the screen. */
function inReadingOrder(view: View): string[] {
  const first = popupLines(view);
  if (first.length === 0 && view.anchor === 0) return view.lines;
  const taken = new Set(first);
  const rest = (from: number, to?: number) => view.lines.slice(from, to).filter((_, i) => !taken.has(from + i));
  const [below, above] = [rest(view.anchor), rest(0, view.anchor)];
  const front = [...taken].map((line) => view.lines[line] ?? "");
  const covers = front.length > 0 && below.length + above.length > 0;
  return [
    ...(covers ? [AIDS.front, ...front, AIDS.page] : front),
    ...below,
    ...(above.length > 0 ? [AIDS.above, ...above] : []),
  ];
}

/** Splits a line between words, and never inside a control's name. */
function splitLine(line: string, room: number, measure: Measure): [string, string] {
  let [end, used] = [0, 0];
  for (const atom of line.matchAll(ATOMS)) {
    used += measure(atom[0]);
    if (used > room) break;
    end = atom.index + atom[0].length;
  }
  return [line.slice(0, end).trimEnd(), line.slice(end)];
}

function paginate(lines: string[], firstRoom: number, room: number, measure: Measure): string[][] {
  let part: string[] = [];
  const parts = [part];
  let left = firstRoom;
  for (let line of lines) {
    for (let size = measure(line) + 1; size > left; size = measure(line) + 1) {
      const splits = part.length === 0 || size > SPLIT_FROM;
      const [head, tail] = splits ? splitLine(line, left - 1, measure) : ["", line];
      if (!head && part.length === 0) break; // one control that is wider than a part
      if (head) part.push(head);
      line = tail;
      part = [];
      parts.push(part);
      left = room;
    }
    if (line) part.push(line);
    left -= measure(line) + 1;
  }
  return parts;
}

/** A line in pieces of at most that size. */
export const inPieces = (line: string, room: number, measure: Measure): string[] =>
  paginate([line], room, room, measure).flat();

export interface Reading {
  parts: number;
  /** Counted from 1. */
  part(number: number): string | undefined;
}

/** The same view and size always give the same parts. */
export function reading(view: View, maxChars: number, measure: Measure): Reading {
  const header = `${clip(tidy(view.title), 80)} (${clip(view.url, maxChars / 3)})`.trim();
  const room = maxChars - header.length - " part 999 of 999\n".length - FOOTER_ROOM;
  const lines = view.lines.length > 0 ? inReadingOrder(view) : [AIDS.empty];
  const parts = paginate(lines, room - LEAD_ROOM, room, measure);
  return {
    parts: parts.length,
    part(number) {
      const body = parts[number - 1];
      const left = parts.length - number;
      const footer = left > 0 ? [`(${left} more part${left > 1 ? "s" : ""}: read_page part ${number + 1})`] : [];
      return body && [`${header} part ${number} of ${parts.length}`, ...body.map(tagged), ...footer].join("\n");
    },
  };
}

/** As many lines as fit. `more` tells what is missing, and how to get it. */
export function fit(lines: string[], room: number, measure: Measure, more: (missing: number) => string): string {
  if (measure(lines.join("\n")) <= room) return lines.join("\n");
  let left = room - more(lines.length).length;
  const kept: string[] = [];
  for (const line of lines) {
    left -= measure(line) + 1;
    if (left < 0) {
      const [head] = splitLine(line, left + measure(line) - 1, measure);
      return [...kept, ...(head.length > 80 ? [`${head}…`] : []), more(lines.length - kept.length)].join("\n");
    }
    kept.push(line);
  }
  return kept.join("\n");
}

export const seeReading = (missing: number): string => `(${missing} more line${missing > 1 ? "s" : ""}: use read_page)`;
