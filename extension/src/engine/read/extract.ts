// Extracts a table or a list as rows.

import type { Extract, Pager, Result } from "../../gen/link/types.gen";
import type { Extracted } from "../../page/table/extract";
import { type Control, type Handle, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { refFor } from "../command/refs";
import type { Run } from "../command/run";
import type { Frame } from "../tab/frame";
import { isWorking } from "../tab/settle";
import { withLateChanges } from "./late-changes";
import { fit } from "./parts";
import { observe } from "./report";
import { sweepEnd, swept } from "./sweep";
import { inEveryFrame } from "./view";

const SWEEP_MS = 35_000;

function pagerFor({ session, tab }: Run, { pager, menu }: Extracted): Pager {
  const { back, next, lastRow, ...rest } = pager;
  const control = (one?: Control) => one && { ref: refFor(session, tab, one.handle), role: one.role, name: one.name };
  return {
    ...rest,
    back: control(back),
    next: control(next),
    last_row: lastRow ? refFor(session, tab, lastRow) : undefined,
    loading: tab.actedAt > 0 && isWorking(tab, tab.actedAt),
    menu,
  };
}

function headline({ table, pager }: Extracted): string {
  const { length } = table.rows;
  const total = Math.max(table.total ?? 0, length + (table.omitted ?? 0));
  const count = `${length}${total > length ? ` of ${total}` : ""} row${total === 1 ? "" : "s"}`;
  const goesOn = pager.next && !pager.doubtful ? ", which goes on" : "";
  const doubt = table.partial ? ". It draws only a part at a time, and there may be more" : "";
  return `Extracted ${count} from ${quote(table.name)}${goesOn}${doubt}:`;
}

async function withUndrawn(run: Run, frame: Frame, handle: Handle | null, op: Extract, drawn: Extracted) {
  const begun = await frame.call("beginExtraction", handle, op);
  if (!begun) return { ...drawn, table: { ...drawn.table, partial: true } };
  return swept<Extracted>(run, frame, sweepEnd(run, SWEEP_MS));
}

export async function extract(run: Run, op: Extract): Promise<Result> {
  let view = await observe(run);
  const place = op.ref ? run.place(op.ref) : undefined;
  const handle = place?.handle ?? null;
  const ask = async (frame: Frame) => {
    const data = await frame.call("extract", handle, op);
    return data && { frame, data };
  };
  const found = place ? [await ask(place.frame)] : await inEveryFrame(view, ask);
  const [first] = found.filter((one) => one !== null).sort((a, b) => b.data.score - a.data.score);
  if (!first)
    throw new Refusal(
      "not_found",
      `There is no table or list ${op.ref ? "at that ref" : "on this page"}. Use read_page for its text.`,
    );
  let best = first.data;
  if (best.windowed) {
    best = await withUndrawn(run, first.frame, handle, op, best);
    view = await observe(run);
  }
  const { table } = best;
  const lines = [headline(best), ...[table.columns, ...table.rows].map((row) => row.join(" | "))];
  const text = fit(
    lines,
    Math.min(run.room - 200, 2000),
    run.measure,
    (missing) => `(${missing} more rows are in the saved table)`,
  );
  // Refs are given last, since those of an earlier document are voided only while this one has none.
  const result = withLateChanges(run, view, { ok: true, text, table });
  return { ...result, pager: pagerFor(run, best) };
}
