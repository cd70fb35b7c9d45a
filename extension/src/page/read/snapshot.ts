// A frame's reading, with what has happened in it since the last one.
import type { Region } from "../../gen/link/types.gen";
import { onGone } from "../dom/handles";
import { keepTwins, redrawCount, seekTwin } from "../dom/twins";
import { type Passing, passedMessages } from "../receipt/passing-messages";
import { type Heard, heardMessages, keepWatch } from "../receipt/watch-messages";
import { Tables } from "../table/reading";
import type { Outline } from "./outline";
import { Reader } from "./reader";
import { regionsOf } from "./regions";
import { asReleased, isReleased } from "./released";
import { type Describe, Writer } from "./writer";

export interface Snapshot extends Outline {
  url: string;
  title: string;
  isPdf: boolean;
  /** Empty unless they were asked for. */
  regions: Region[];
  /** Messages that have shown and gone. */
  passed: Passing[];
  /** Grows when the page has drawn the same things anew. */
  redraws: number;
  heard?: Heard | null;
}

export interface SnapshotOptions {
  /** Note the messages that show from now on. */
  watch?: boolean;
  /** Add what has been said since the latest action. */
  hear?: boolean;
  /** Read as Errand 0.1.0 did. */
  released?: boolean;
  regions?: boolean;
}

function read(): Writer {
  const tables = isReleased() ? new Tables() : new Tables().noteWindowedLists();
  const writer = new Writer(tables);
  if (!document.documentElement) return writer;
  writer.viewpoint.take();
  new Reader(tables, writer).visit(document.documentElement, { cursor: "auto" });
  writer.out.endLine();
  return writer;
}

/** One element as one line, with controls that get no handles. */
export function lineOf(el: HTMLElement, describe: Describe): string {
  const tables = new Tables();
  const writer = new Writer(tables, describe);
  new Reader(tables, writer).visit(el, { cursor: getComputedStyle(el.parentElement ?? el).cursor, row: true });
  writer.out.endLine();
  return writer.out.lines.join(" ") || tables.afterCell(el, true);
}

onGone((handle) => seekTwin(handle, () => read().seen));

export function snapshot({ watch, hear, released, regions }: SnapshotOptions = {}): Snapshot {
  const { out, seen } = released ? asReleased(read) : read();
  if (!released) keepTwins(seen);
  if (watch) keepWatch();
  const { lines, anchor, popups, frames } = out;
  const isPdf = document.contentType === "application/pdf";
  const since = { passed: passedMessages(), redraws: redrawCount(), heard: hear ? heardMessages() : undefined };
  const layout = { lines, anchor, popups, frames, regions: regions ? regionsOf(seen.boxes) : [] };
  return { url: location.href, title: document.title, isPdf, ...layout, ...since };
}
