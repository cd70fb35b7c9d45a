// A workflow's schedule, made and paused in the panel, and fired by the clock alone.
import { expect, vi } from "vitest";
import type { Approval, Run, Task } from "../../../src/gen/api/types.gen";
import { button, card, field } from "../../rig/chromium";
import type { Desk } from "./desk";
import type { Gateway } from "./proxy";

/** The hub dies once an application has answered a request, and before the browser has that answer. */
export interface Crash {
  gateway: Gateway;
  request: RegExp;
  /** How many such requests pass before it. */
  after: number;
}

const PATIENCE = { timeout: 10 * 60_000, interval: 500 };

/** Tries the workflow on show, and gives what the panel then lists. */
export async function dryRun({ panel }: Desk): Promise<string> {
  await button(panel, "Dry run").click();
  const result = card(panel, "Result of the dry run");
  await result.getByRole("status").or(result.getByRole("alert")).first().waitFor(PATIENCE);
  return result.innerText();
}

/** Schedules the workflow on show for every minute. It is paused between rounds, so that the data can change. */
export async function schedule({ name, panel, hub }: Desk) {
  const form = panel.getByRole("dialog");
  await button(panel, "Schedule").click();
  await field(form, "Repeat").selectOption({ label: "At an interval" });
  await field(form, "Unit").selectOption({ label: "minutes" });
  await field(form, "Save its files, dated, on the hub").check();
  await button(form, "Save").click();
  await button(panel, "Pause").click();
  const path = `/schedules/${panel.url().split("/").at(-1)}/runs`;
  const judged = new Set<string>();
  let restart: Promise<void> | undefined;

  async function nextRun(): Promise<Run | undefined> {
    await restart;
    const read = Promise.all([hub.list<Run>(path), hub.list<Approval>("/approvals")]);
    const [runs = [], asked = []] = await read.catch((error) => (restart ? [] : Promise.reject(error)));
    expect(asked, "nobody is there to be asked").toEqual([]);
    return runs.findLast(({ id, state, ended_at }) => ended_at && state !== "missed" && !judged.has(id));
  }

  function arm({ gateway, request, after }: Crash): void {
    function meanwhile() {
      restart = hub.stop("SIGKILL").then(() => hub.start());
      return restart;
    }
    gateway.expect(request, { kind: "delay", after, meanwhile });
  }

  /** Waits for the next time's run, which must end as done with no model call. */
  return async function round(crash?: Crash): Promise<Run> {
    restart = undefined;
    if (crash) arm(crash);
    await button(panel, "Resume").click();
    const run = (await vi.waitUntil(nextRun, PATIENCE)) as Run;
    judged.add(run.id);
    await button(panel, "Pause").click();
    const task = await hub.api<Task>("GET", `/tasks/${run.task_id}`);
    const seconds = Math.round((Date.parse(run.ended_at ?? "") - Date.parse(task.created_at)) / 1000);
    console.log(`${name}, run ${judged.size}: ${run.state} in ${seconds} s${restart ? ", the hub killed" : ""}`);
    expect(run.state, task.error?.message).toBe("done");
    expect(task.usage.model_calls).toBe(0);
    expect(Boolean(restart), "the hub was killed in the loop").toBe(Boolean(crash));
    return run;
  };
}
