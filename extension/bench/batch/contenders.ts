// Two ways to enter invoices in Django's admin, each in a headless Chromium of its own.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "playwright-core";
import { inject, type onTestFinished, vi } from "vitest";
import type { Batch, BatchRow, Task } from "../../src/gen/api/types.gen";
import { django } from "../../tests/proving/apps/django";
import { logIn } from "../../tests/proving/ground/browser";
import { click, fill, startModel } from "../../tests/proving/ground/model";
import { freePort, isRoot, type Place, run } from "../../tests/proving/ground/place";
import { type Call, type Create, PASSWORD, USER, type Values } from "../../tests/proving/ground/types";
import { Hub, TOKEN } from "../../tests/rig/hub";
import { cpuOf } from "./cpu";

export const job = django.jobs.find(({ name }) => name === "create") as Create;

export interface Contender {
  name: string;
  enter(rows: Values[], tabs: number): Promise<void>;
  /** Milliseconds so far. */
  cpu(): { browser: number; driver: number };
}

const POLL_MS = 100;
const FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-gpu",
  "--window-size=1280,860",
];

/** What a programmer would write: it keeps its page, and waits only for the list that follows a save. */
async function addInvoice(page: Page, url: string, { number, customer, terms, amount, memo }: Values): Promise<void> {
  await page.goto(url + job.start);
  await page.getByLabel("Number").fill(number ?? "");
  await page.locator(".select2-selection").click();
  await page.locator(".select2-search__field").fill(customer ?? "");
  await page.locator(".select2-results").getByRole("option", { name: customer, exact: true }).click();
  await page.getByLabel("Terms").selectOption({ label: terms });
  await page.getByLabel("Amount").fill(amount ?? "");
  await page.getByLabel("Memo").fill(memo ?? "");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.waitForURL("**/invoice/");
}

export async function startScript(place: Place, url: string, atEnd: typeof onTestFinished): Promise<Contender> {
  const profile = place.path("script-profile");
  const options = { executablePath: process.env.CHROMIUM, viewport: null, args: FLAGS };
  const context = await chromium.launchPersistentContext(profile, options);
  atEnd(() => context.close(), 60_000);
  context.setDefaultTimeout(120_000);
  const first = await context.newPage();
  await first.goto(url + django.login.start);
  await logIn(first, django.login);
  await first.close();

  async function workOff(left: Values[]) {
    const page = await context.newPage();
    for (let row = left.shift(); row; row = left.shift()) await addInvoice(page, url, row);
    await page.close();
  }
  return {
    name: "Playwright",
    async enter(rows, tabs) {
      const left = [...rows];
      await Promise.all(Array.from({ length: tabs }, () => workOff(left)));
    },
    cpu() {
      const { user, system } = process.cpuUsage();
      return { browser: cpuOf(profile), driver: (user + system) / 1000 };
    },
  };
}

/** Nothing but the extension is attached to this browser, and no flag spares its background tabs. */
async function startBrowser(place: Place, hub: Hub, profile: string): Promise<string> {
  const extension = place.path("extension");
  const env = { ...process.env, ERRAND_URL: hub.url, ERRAND_TOKEN: TOKEN, ERRAND_DATA_DIR: hub.dataDir };
  await run(hub.program, ["extension", "--out", extension], { env });
  const port = await freePort();
  await place.serve(port, [
    process.env.CHROMIUM ?? "chromium",
    ...FLAGS,
    ...(process.env.HEADED ? [] : ["--headless"]),
    ...(isRoot ? ["--no-sandbox"] : []),
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    `--remote-debugging-port=${port}`,
    `--user-data-dir=${profile}`,
    `--load-extension=${extension}`,
    "about:blank",
  ]);
  const online = async () => (await hub.list<{ id: string; online: boolean }>("/browsers")).find((one) => one.online);
  return (await vi.waitUntil(online, { timeout: 120_000, interval: 200 })).id;
}

/** Logs in and teaches the job, each by a task, so that the workflow has the checks that a user's would. */
async function teach(hub: Hub, where: object, url: string): Promise<string> {
  const model = await startModel();
  const backend = { name: "scripted", model: "scripted", tool_mode: "native", context_tokens: 131072 };
  await hub.api("POST", "/backends", { ...backend, url: `${model.url}/v1` });
  await hub.api("POST", "/secrets", { name: "login", site: url, value: PASSWORD });
  async function perform(goal: string, start: string, calls: Call[]): Promise<Task> {
    model.play(calls);
    const { id } = await hub.api<Task>("POST", "/tasks", { ...where, goal, start_url: url + start });
    for (; ; await sleep(POLL_MS)) {
      for (const asked of await hub.list<{ id: string }>("/approvals"))
        await hub.api("POST", `/approvals/${asked.id}`, { approve: true });
      const task = await hub.api<Task>("GET", `/tasks/${id}`);
      if (task.ended_at) return task;
    }
  }
  const { start, user, password, button } = django.login;
  const login = [fill(`textbox "${user}`, USER), fill(`"${password}`, "{{login}}"), click(`button "${button}`)];
  await perform(`Log in as ${USER} with {{login}}`, start, login);
  const lesson = await perform(job.goal, job.start, job.calls);
  model.close();
  if (!lesson.workflow_id) throw new Error(`The lesson left no workflow: ${lesson.error?.message ?? lesson.answer}`);
  return lesson.workflow_id;
}

export async function startErrand(place: Place, url: string, atEnd: typeof onTestFinished): Promise<Contender> {
  const hub = new Hub();
  atEnd(() => hub.stop(), 60_000);
  await hub.start();
  const profile = join(inject("scratch"), "profile");
  const where = { browser_id: await startBrowser(place, hub, profile), mode: "autonomous" };
  const path = `/workflows/${await teach(hub, where, url)}`;
  const { digest } = await hub.api<{ digest: string }>("GET", `${path}/consent`);
  return {
    name: "Errand",
    async enter(rows, tabs) {
      let batch = await hub.api<Batch>("POST", `${path}/batches`, { ...where, consent: digest, rows, tabs });
      while (batch.counts.queued || batch.counts.running) {
        await sleep(POLL_MS);
        batch = await hub.api<Batch>("GET", `/batches/${batch.id}`);
      }
      if (batch.counts.done === rows.length) return;
      const undone = (await hub.list<BatchRow>(`/batches/${batch.id}/rows`)).find(({ state }) => state !== "done");
      throw new Error(`Row ${undone?.number} is ${undone?.state}: ${undone?.result}`);
    },
    cpu: () => ({ browser: cpuOf(profile), driver: cpuOf(hub.dataDir) }),
  };
}
