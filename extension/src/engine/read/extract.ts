// Extracts a table or a list as rows.

import type { Result } from "../../gen/link/types.gen";
import { quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { withLateChanges } from "./late-changes";
import { fit } from "./parts";
import { observe } from "./report";
import { inEveryFrame } from "./view";

export async function extract(run: Run, ref: number | undefined): Promise<Result> {
  const view = await observe(run);
  const place = ref ? run.place(ref) : undefined;
  const found = place
    ? [await place.frame.call("extract", place.handle)]
    : await inEveryFrame(view, (frame) => frame.call("extract", null));
  const [best] = found.filter((one) => one !== null).sort((a, b) => b.score - a.score);
  if (!best)
    throw new Refusal(
      "not_found",
      `There is no table or list ${ref ? "at that ref" : "on this page"}. Use read_page for its text.`,
    );
  const { table, total } = best;
  const { length } = table.rows;
  const head = `Extracted ${length}${total > length ? ` of ${total}` : ""} row${length === 1 ? "" : "s"} from ${quote(table.name)}:`;
  const lines = [head, ...[table.columns, ...table.rows].map((row) => row.join(" | "))];
  const text = fit(
    lines,
    Math.min(run.room - 200, 2000),
    run.measure,
    (missing) => `(${missing} more rows are in the saved table)`,
  );
  return withLateChanges(run, view, { ok: true, text, table });
}
