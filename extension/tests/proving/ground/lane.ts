// One application behind its proxy, with a hub, a browser and a model of its own.
import { type onTestFinished, vi } from "vitest";
import type { Approval, Task } from "../../../src/gen/api/types.gen";
import { Hub } from "../../rig/hub";
import { startBrowser } from "./browser";
import { startModel } from "./model";
import { Place } from "./place";
import { Gateway } from "./proxy";
import type { Application } from "./types";

export type Lane = Awaited<ReturnType<typeof startLane>>;

export async function startLane(application: Application, atEnd: typeof onTestFinished) {
  const gateway = new Gateway();
  const front = await gateway.listen();
  atEnd(front.close);
  const place = new Place(front.url);
  atEnd(() => place.close(), 60_000);
  const site = await application.start(place);
  gateway.port = site.port;

  const model = await startModel();
  atEnd(model.close);
  const hub = new Hub();
  atEnd(() => hub.stop(), 60_000);
  await hub.start();
  const backend = { name: "scripted", model: "scripted", tool_mode: "native", context_tokens: 131072 };
  await hub.api("POST", "/backends", { ...backend, url: `${model.url}/v1` });

  const browser = await startBrowser(hub, place.folder, front.url, application);
  atEnd(browser.close, 60_000);
  const online = async () => (await hub.list<{ id: string; online: boolean }>("/browsers")).find((one) => one.online);
  const { id } = await vi.waitUntil(online, { timeout: 60_000, interval: 200 });
  const where = { browser_id: id, mode: "autonomous" };
  return { application, url: front.url, site, gateway, model, hub, browser, where };
}

/**
 * Waits for something as a user who allows the steps that they asked for, and does nothing for Errand: a task that
 * wants a login or an answer from them is stopped. `asked` collects what it wanted.
 */
export function attend<Result>(lane: Lane, probe: () => Promise<Result | undefined>, asked: string[] = []) {
  async function look() {
    if (!lane.browser.isOpen()) throw new Error("Chromium has ended, so no further run can be judged.");
    for (const { id, kind, task_id, summary } of await lane.hub.list<Approval>("/approvals")) {
      if (kind === "action" || kind === "plan") {
        await tryTo(lane, `/approvals/${id}`, { approve: true });
      } else {
        asked.push(summary);
        await tryTo(lane, `/tasks/${task_id}/stop`);
      }
    }
    return probe();
  }
  return vi.waitUntil(look, { timeout: 30 * 60_000, interval: 300 }) as Promise<Result>;
}

const TASK_PATIENCE_MS = 5 * 60_000;

/** The task once it has ended, and what Errand then said. */
export async function finished(lane: Lane, id: string): Promise<Task & { said: string }> {
  const asked: string[] = [];
  const deadline = Date.now() + TASK_PATIENCE_MS;
  async function ended() {
    const task = await lane.hub.api<Task>("GET", `/tasks/${id}`);
    if (task.ended_at) return task;
    if (Date.now() > deadline) await tryTo(lane, `/tasks/${id}/stop`);
  }
  const task = await attend(lane, ended, asked);
  const words = [task.error?.code, task.error?.message ?? task.answer, ...asked].filter(Boolean);
  return { ...task, said: [task.status, ...words].join(": ").slice(0, 600) };
}

/** Presses a button that Errand may decline to obey. */
export async function tryTo<Reply>({ hub }: Lane, path: string, body = {}): Promise<Reply | undefined> {
  try {
    return await hub.api<Reply>("POST", path, body);
  } catch (error) {
    if (!/: 4(00|09|22) /.test(String(error))) throw error;
  }
}
