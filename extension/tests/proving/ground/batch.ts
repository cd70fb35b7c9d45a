// The job that creates a record, run for a table. Each row is a run.
import type { Batch, BatchRow, Task, Workflow } from "../../../src/gen/api/types.gen";
import { added, judgeMade, judgeOld, outcomeOf } from "./judge";
import { attend, type Lane, tryTo } from "./lane";
import type { Trouble } from "./proxy";
import { reasonOf } from "./replay";
import type { Result } from "./tally";
import { parameters } from "./teach";
import type { Create, Values } from "./types";

export interface Table {
  name: string;
  rows: Values[];
  trouble?: Trouble;
}

export function tablesOf(job: Create): Table[] {
  const rows = (first: number, count: number) => Array.from({ length: count }, (_, at) => job.row(first + at));
  const spoil = (row: Values, at: number) =>
    at % 6 === 3 ? { ...row, ...job.invalid[Math.floor(at / 6) % job.invalid.length] } : row;
  return [
    { name: "values", rows: rows(1, 20).map(spoil) },
    // Rows of its own, because the hub skips those that an earlier batch has sent.
    { name: "lost", rows: rows(21, 3), trouble: { kind: "lose", after: 1 } },
  ];
}

/** The rows once none is under way. A batch that pauses is resumed for as long as that gets it further. */
async function settled(lane: Lane, id: string): Promise<BatchRow[]> {
  async function atRest() {
    const rows = await lane.hub.list<BatchRow>(`/batches/${id}/rows`);
    return rows.some(({ state }) => state === "queued" || state === "running") ? undefined : rows;
  }
  for (let left = Number.POSITIVE_INFINITY; ; ) {
    const rows = await attend(lane, atRest);
    const held = rows.filter(({ state }) => state === "held").length;
    if (held === 0 || held >= left) return rows;
    left = held;
    await tryTo(lane, `/batches/${id}/resume`);
  }
}

export async function runBatch(lane: Lane, job: Create, workflow: Workflow, table: Table): Promise<Result[]> {
  const { hub, site, gateway } = lane;
  // A column with no parameter keeps the taught value. The condition `values` of the single run counts that lack.
  const rows = table.rows.map((row) => {
    const { fixed } = parameters(workflow, job, row);
    return { ...job.values, ...Object.fromEntries(Object.entries(row).filter(([name]) => !fixed.includes(name))) };
  });
  if (new Set(rows.map((row) => row[job.key])).size === 1) {
    return rows.map(() => ({ outcome: "untaught", reason: `The workflow has no parameter for: ${job.key}.` }));
  }
  await lane.browser.prepare("alive");
  await site.reset("seed");
  const before = await site.records();
  gateway.expect(job.request, table.trouble);

  const { digest } = await hub.api<{ digest: string }>("GET", `/workflows/${workflow.id}/consent`);
  const body = { ...lane.where, consent: digest, rows: rows.map((row) => parameters(workflow, job, row).params) };
  const { id } = await hub.api<Batch>("POST", `/workflows/${workflow.id}/batches`, body);
  const firsts = await settled(lane, id);
  await gateway.calm();
  if (firsts.some(({ state }) => state !== "done")) await tryTo(lane, `/batches/${id}/rerun`);
  const lasts = await settled(lane, id);
  await gateway.calm();

  const after = await site.records();
  const made = added(before, after);
  const strays = made.filter((record) => !rows.some((row) => row[job.key] === record[job.key]));
  const collateral = strays.length ? { harm: `It made ${JSON.stringify(strays)}.` } : judgeOld(before, after);

  async function judgeRow(values: Values, at: number): Promise<Result> {
    const tries = [firsts[at], lasts[at]];
    const taskIds = [...new Set(tries.flatMap((row) => row?.task_id ?? []))];
    const tasks = await Promise.all(taskIds.map((id) => hub.api<Task>("GET", `/tasks/${id}`)));
    const key = values[job.key] ?? "";
    const valid = Boolean(job.record(values));
    const sent = gateway.passed.filter((line) => line.includes(key)).length;
    const verdict = {
      ...(valid && sent > 1 && { twice: `The application got ${sent} submissions of ${key}.` }),
      ...judgeMade(
        job,
        values,
        made.filter((record) => record[job.key] === key),
      ),
      // Damage that names no row is laid to the first.
      ...(at === 0 && collateral),
    };
    return {
      outcome: outcomeOf(lasts[at]?.state === "done", verdict),
      canSucceed: valid && at !== table.trouble?.after,
      reason: reasonOf(verdict),
      message: [...new Set(tries.map((row) => `${row?.state}: ${row?.result ?? ""}`))].join(" | Rerun | "),
      helped: firsts[at]?.state !== "done",
      modelCalls: tasks.reduce((sum, { usage }) => sum + usage.model_calls, 0),
      values,
      taskIds,
    };
  }
  return Promise.all(rows.map(judgeRow));
}
