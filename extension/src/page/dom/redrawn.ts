// A reading as it is compared with the one before or after: which row, or which piece of the page, each control is of.
import { CONTROLS, type Control, controlsIn, type Handle, MARKS } from "../../shared/markup";
import type { Box, Sighting, Sightings } from "./sightings";

const TABLE_ROWS = "tr,[role=row]";
const ROWS = `${TABLE_ROWS},li,article,[role=listitem],[role=option],[role=treeitem]`;
/** A second one of these is about something else, however alike it is. */
const PASSING = "dialog,[role$=dialog],[role=menu],[role=alert],[role=status]";
/** Controls whose names say which item they are. */
const TELLING = "a[href]:not([href='#'],[href^=javascript]),[role=option],[role=treeitem],label input,[role=checkbox]";
const STATES = / (mixed|pressed|checked|selected|current|expanded|collapsed|disabled|required|invalid)\b/.source;
const WHOLE_CONTROLS = new RegExp(`${CONTROLS.source}(?: = (?:"[^"]*"|\\(hidden\\)))?(?:${STATES})*`, "g");

/** What tells a control from its namesakes. */
export interface Context {
  box: Box;
  isRow: boolean;
  /** The heading over it, and the first line of what was drawn with its list. Counts are left out of both. */
  titles: string;
}

/** Asks once for each box. */
export function memoised<T>(ask: (box: Box) => T): (box: Box) => T {
  const answers = new Map<Box, T>();
  return (box) => {
    if (!answers.has(box)) answers.set(box, ask(box));
    return answers.get(box) as T;
  };
}

export class Redrawn {
  readonly controls = new Map<Handle, Control>();
  private readonly inner: Map<Box | undefined, Box[]>;
  /** For each line, the last heading up to it. */
  private readonly headings: string[] = [];

  /** `isDrawn` says that an element is in this reading alone. */
  constructor(
    readonly seen: Sightings,
    readonly isDrawn: (el: HTMLElement) => boolean,
  ) {
    this.inner = Map.groupBy(seen.boxes, (box) => box.outer);
    for (const line of seen.lines) {
      for (const control of controlsIn(line)) this.controls.set(control.handle, control);
      const heading = /^#+ /.test(line) ? line.replace(MARKS, "").replace(/\(\d+\)/g, "") : undefined;
      this.headings.push(heading ?? this.headings.at(-1) ?? "");
    }
  }

  sightingsIn(box: Box): Sighting[] {
    return this.seen.controls.slice(box.first, box.end);
  }

  boxesIn(box: Box | undefined): Box[] {
    return this.inner.get(box) ?? [];
  }

  /** A box's lines, without its controls. */
  proseIn({ from, to }: Pick<Box, "from" | "to">): string {
    return this.seen.lines.slice(from, to).join("\n").replace(WHOLE_CONTROLS, " ");
  }

  private readonly shapeOf = memoised((box) => {
    const roles = this.sightingsIn(box).map(({ handle }) => this.controls.get(handle)?.role);
    return `${box.el.localName} ${box.el.classList[0]} ${roles}`;
  });

  /** Buttons and fields are called the same whatever they are for, so it takes other words to tell. */
  private readonly tells = memoised((box) => {
    const isTelling = ({ el }: Sighting) => el.matches(TELLING) || (el === box.el && el.matches(TABLE_ROWS));
    return box.to > box.from && (/[\p{L}\p{N}]/u.test(this.proseIn(box)) || this.sightingsIn(box).some(isTelling));
  });

  private readonly isItem = memoised((box) => {
    const isAlike = (other: Box) => other !== box && this.shapeOf(other) === this.shapeOf(box);
    return (box.el.matches(ROWS) || this.boxesIn(box.outer).some(isAlike)) && this.tells(box);
  });

  /** Its row, or else all that was drawn with it. Undefined for a control that can have no twin. */
  contextOf({ el, box: own }: Sighting): Context | undefined {
    const around: Box[] = [];
    for (let at = own; at; at = at.outer) around.push(at);
    const drawn = around.filter((at) => this.isDrawn(at.el));
    const piece = drawn.at(-1) ?? own;
    if (!piece || el.matches(PASSING) || drawn.some((at) => at.el.matches(PASSING))) return undefined;
    // Of items within items the widest counts, since the inner ones may be alike in every outer one.
    const items = around.filter(this.isItem);
    const row = items.find((at) => at.el.matches(TABLE_ROWS)) ?? items.findLast((at) => drawn.includes(at)) ?? items[0];
    const box = row ?? around.slice(around.indexOf(piece)).find(this.tells) ?? piece;
    const isTitled = row?.outer !== undefined && piece.from < row.outer.from;
    const title = isTitled ? this.proseIn({ from: piece.from, to: piece.from + 1 }).replace(/\d+/g, "") : "";
    return { box, isRow: row !== undefined, titles: `${this.headings[box.from - 1] ?? ""}\n${title}` };
  }
}
