// Teaches an application's jobs, and runs each under the conditions that the filters admit.
import type { onTestFinished } from "vitest";
import type { Workflow } from "../../../src/gen/api/types.gen";
import { runBatch, tablesOf } from "./batch";
import { type Condition, conditionsOf } from "./conditions";
import { chosen } from "./filter";
import { type Lane, startLane } from "./lane";
import { replay } from "./replay";
import type { Report } from "./report";
import type { Result } from "./tally";
import { type Taught, teach, teachLogin } from "./teach";
import type { Application, Replayed, Teaching, Watch } from "./types";
import { looksOf, watch } from "./watch";

interface Trial {
  job: string;
  condition: string;
  /** What is known beforehand of each run that it gives. */
  planned: Pick<Condition, "canSucceed" | "values">[];
  run(lane: Lane, workflow?: Workflow): Promise<Result[]>;
}

function trialsOf(job: Replayed | Watch): Trial[] {
  const single = (condition: Condition, run: (lane: Lane, workflow?: Workflow) => Promise<Result>): Trial => ({
    job: job.name,
    condition: condition.name,
    planned: [{ canSucceed: condition.canSucceed, values: condition.values }],
    run: async (lane, workflow) => [await run(lane, workflow)],
  });
  if (job.name === "watch") return looksOf(job).map((look) => single(look, (lane) => watch(lane, job, look)));
  const singles = conditionsOf(job).map((one) => single(one, (lane, flow) => replay(lane, job, flow as Workflow, one)));
  if (job.name !== "create") return singles;
  const batches = tablesOf(job).map((table) => ({
    job: "batch",
    condition: table.name,
    planned: table.rows.map((values) => ({ canSucceed: Boolean(job.record(values)), values })),
    run: (lane: Lane, workflow?: Workflow) => runBatch(lane, job, workflow as Workflow, table),
  }));
  return [...singles, ...batches];
}

async function runTrial(lane: Lane, trial: Trial, teaching: Teaching, taught: Taught, report: Report): Promise<void> {
  const { workflow, taskId, failure, page } = taught;
  const began = Date.now();
  const results = failure ? [] : await trial.run(lane, workflow);
  const seconds = Math.round((Date.now() - began) / 1000 / trial.planned.length);
  const trace = (id: string) => lane.hub.api("GET", `/tasks/${id}/trace`);
  const labels = { application: lane.application.name, job: trial.job, teaching, condition: trial.condition };
  for (const [at, planned] of trial.planned.entries()) {
    const result: Result = results[at] ?? { outcome: "untaught", reason: failure ?? "" };
    await report.add({ ...labels, ...planned, ...result, seconds }, async () => ({
      workflow,
      page,
      traces: await Promise.all((result.taskIds ?? []).map(trace)),
      lesson: taskId && (await trace(taskId)),
    }));
  }
}

export async function prove(application: Application, report: Report, atEnd: typeof onTestFinished): Promise<void> {
  const lessons = application.jobs.flatMap((job) => {
    const trials = trialsOf(job).filter((trial) => chosen("JOB", trial.job) && chosen("CONDITION", trial.condition));
    const teachings: Teaching[] = job.name === "watch" ? ["hand"] : ["hand", "goal"];
    return teachings
      .filter((one) => trials.length && chosen("TEACHING", one))
      .map((teaching) => ({ job, teaching, trials }));
  });
  if (!lessons.length) return;
  const lane = await startLane(application, atEnd);
  if (chosen("CONDITION", "expired")) await teachLogin(lane);
  for (const { job, teaching, trials } of lessons) {
    const taught = job.name === "watch" ? {} : await teach(lane, job, teaching);
    for (const trial of trials) await runTrial(lane, trial, teaching, taught, report);
  }
}
