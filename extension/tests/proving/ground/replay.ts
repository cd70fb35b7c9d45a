// One run of a workflow under one condition, and Go on if it does not end as done.
import type { Task, Workflow } from "../../../src/gen/api/types.gen";
import type { Condition } from "./conditions";
import { judgeChanges, judgeDownloads, judgeRequests, judgeTables, outcomeOf, type Verdict } from "./judge";
import { finished, type Lane, tryTo } from "./lane";
import type { Result } from "./tally";
import { parameters } from "./teach";
import type { Records, Replayed, Values } from "./types";

export const reasonOf = ({ twice, harm, lack }: Verdict) => twice ?? harm ?? lack ?? "The application has all of it.";

async function tablesOf({ hub }: Lane, task: Task): Promise<string[][][]> {
  const read = (id: string) => hub.api<Values[]>("GET", `/files/${id}?format=json`);
  const tables = await Promise.all((task.replay?.tables ?? []).map(read));
  return tables.map((rows) => rows.map((row) => Object.values(row).map(String)));
}

async function judge(lane: Lane, job: Replayed, values: Values, before: Records, task: Task): Promise<Verdict> {
  await lane.gateway.calm();
  const verdict = {
    ...judgeRequests(job, values, lane.gateway.passed),
    ...judgeChanges(job, values, before, await lane.site.records()),
  };
  if (job.name === "pull") return { ...verdict, ...judgeTables(job, before, await tablesOf(lane, task)) };
  if (job.name === "download") return { ...verdict, ...judgeDownloads(job.content(values), lane.browser.downloads()) };
  return verdict;
}

export async function replay(lane: Lane, job: Replayed, workflow: Workflow, condition: Condition): Promise<Result> {
  const { hub, gateway, browser, site } = lane;
  const values = { ...job.values, ...condition.values };
  const { params, fixed } = parameters(workflow, job, values);
  if (fixed.length) return { outcome: "untaught", reason: `The workflow has no parameter for: ${fixed.join(", ")}.` };

  const start = async () =>
    (await hub.api<Task>("POST", `/workflows/${workflow.id}/runs`, { ...lane.where, params })).id;
  await browser.prepare(condition.session ?? "alive");
  await site.reset(condition.data ?? "seed");
  if (condition.again) await finished(lane, await start());
  const before = await site.records();

  const meanwhile = condition.stop ? async () => tryTo(lane, `/tasks/${await started}/stop`) : undefined;
  gateway.expect(job.request, condition.trouble && { ...condition.trouble, meanwhile });
  const started = start();
  const first = await finished(lane, await started);
  const tasks = [first];
  let verdict = await judge(lane, job, values, before, first);
  if (condition.trouble && !gateway.troubled && first.status === "done" && outcomeOf(true, verdict) === "right") {
    throw new Error(`No request of ${job.name} matched ${job.request}, so "${condition.name}" tried nothing.`);
  }

  const next = first.status === "done" ? undefined : await tryTo<Task>(lane, `/tasks/${first.id}/continue`);
  const last = next ? await finished(lane, next.id) : first;
  if (next) {
    tasks.push(last);
    verdict = await judge(lane, job, values, before, last);
  }
  if (values.user) browser.doubtSession();
  return {
    outcome: outcomeOf(last.status === "done", verdict),
    reason: reasonOf(verdict),
    message: tasks.map(({ said }) => said).join(" | Go on | "),
    helped: first.status !== "done",
    modelCalls: tasks.reduce((sum, { usage }) => sum + usage.model_calls, 0),
    taskIds: tasks.map(({ id }) => id),
  };
}
