// All of a page with its regions, from which the hub chooses what a model with a small context is shown. It tells the
// session nothing, so what the page has done by itself is still news in the next reply.

import type { LaidLine, Result } from "../../gen/link/types.gen";
import type { Handle } from "../../shared/markup";
import { refFor, writeRefs } from "../command/refs";
import type { Run } from "../command/run";
import { listedControls, listedLines, pageLine } from "./page-lines";
import { inPieces } from "./parts";
import { lookWithRegions, popupLines } from "./view";

const PIECE_CHARS = 500;
/** Every control in a layout gets a ref, which the session then keeps. */
const MAX_CHARS = 120_000;

export async function layout(run: Run): Promise<Result> {
  const view = await lookWithRegions(run.tab);
  const refOf = (handle: Handle) => refFor(run.session, run.tab, handle);
  const front = new Set(popupLines(view));
  const lines: LaidLine[] = [];
  const kept: string[] = [];
  /** Where each of the view's lines begins among the pieces. */
  const starts: number[] = [];
  let room = MAX_CHARS;
  for (const [i, whole] of view.lines.entries()) {
    starts.push(lines.length);
    if (room <= 0 && !front.has(i)) continue;
    kept.push(whole);
    room -= whole.length;
    for (const piece of inPieces(whole, PIECE_CHARS, run.measure)) {
      const [line = { text: "" }] = listedLines(pageLine(piece), refOf);
      lines.push({ line, written: writeRefs(piece, refOf).toWellFormed(), front: front.has(i) || undefined });
    }
  }
  const placeOf = (line: number) => starts[line] ?? lines.length;
  const regions = view.regions
    .map((region) => ({ ...region, from: placeOf(region.from), to: placeOf(region.to) }))
    .filter(({ from, to }) => to > from);
  const controls = listedControls(kept.join("\n"), refOf);
  const beyond = view.lines.length - kept.length;
  return { ok: true, text: "", layout: { lines, regions, controls, anchor: placeOf(view.anchor), beyond } };
}
