// A watch is made as its form makes it, looks once at the seed, and is judged by its second look.
import type { Run, Schedule, Task } from "../../../src/gen/api/types.gen";
import type { Condition } from "./conditions";
import { attend, type Lane } from "./lane";
import type { Result } from "./tally";
import type { Watch } from "./types";

export function looksOf({ part }: Watch): Condition[] {
  const looks: Condition[] = [
    { name: "same", canSucceed: true },
    { name: "values", canSucceed: true, data: "changed" },
    { name: "grown", canSucceed: true, data: "grown" },
    { name: "refused", canSucceed: false, trouble: { kind: "refuse" } },
    { name: "slow", canSucceed: true, data: "changed", trouble: { kind: "delay", seconds: 8 } },
    { name: "expired", canSucceed: false, data: "changed", session: "expired" },
  ];
  return looks.filter(({ name }) => part || name !== "grown");
}

export async function watch(lane: Lane, { start, part }: Watch, condition: Condition): Promise<Result> {
  const { hub, site, browser, gateway } = lane;
  await browser.prepare("alive");
  await site.reset("seed");
  gateway.expect();
  const wish = { name: "Watch", browser_id: lane.where.browser_id, every: "24h", start_url: lane.url + start };
  const { id } = await hub.api<Schedule>("POST", "/schedules", { ...wish, watch: { part } });
  const lookAfter = (earlier?: Run) =>
    attend(lane, async () => {
      const [latest] = await hub.list<Run>(`/schedules/${id}/runs`);
      const isNew = latest?.id !== earlier?.id || latest?.ended_at !== earlier?.ended_at;
      return latest?.ended_at && isNew ? latest : undefined;
    });
  const first = await lookAfter();

  await browser.prepare(condition.session ?? "alive");
  await site.reset(condition.data ?? "seed");
  gateway.expect(/^GET /, condition.trouble);
  await hub.api("POST", `/schedules/${id}/runs`, {});
  const { state, text, difference, task_id } = await lookAfter(first);
  await gateway.calm();

  const truth = condition.data === "changed" ? "changed" : "unchanged";
  const saw = state === "changed" || state === "unchanged" || state === "done";
  const right = state === truth && condition.canSucceed;
  const { usage } = task_id ? await hub.api<Task>("GET", `/tasks/${task_id}`) : {};
  return {
    outcome: saw ? (right ? "right" : "wrong") : "stopped",
    reason: condition.canSucceed ? `The value is ${truth}.` : "The page did not show the value.",
    message: [state, difference ?? text].join(": ").slice(0, 600),
    modelCalls: usage?.model_calls,
    taskIds: [first.task_id, task_id].flatMap((id) => id ?? []),
  };
}
