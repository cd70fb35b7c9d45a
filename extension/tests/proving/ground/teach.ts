// The two ways in which a job becomes a workflow.
import { stripVTControlCharacters } from "node:util";
import type { Page } from "playwright-core";
import type { Task, Workflow } from "../../../src/gen/api/types.gen";
import { button, field, link } from "../../rig/chromium";
import { logIn, recorded } from "./browser";
import { judgeChanges } from "./judge";
import { finished, type Lane } from "./lane";
import { click, fill } from "./model";
import { PASSWORD, type Replayed, type Teaching, USER, type Values } from "./types";

export interface Taught {
  workflow?: Workflow;
  taskId?: string;
  /** Why there is no workflow to replay. */
  failure?: string;
  /** The page on which a recording failed. */
  page?: unknown;
}

type Steps = Workflow["steps"];
const everyStep = (steps: Steps): Steps => steps.flatMap((step) => [step, ...everyStep(step.steps ?? [])]);
const storeSecret = ({ hub, url }: Lane, name: string) =>
  hub.api("POST", "/secrets", { name, site: url, value: PASSWORD });

async function record(lane: Lane, name: string, start: string, hand: Replayed["hand"]): Promise<Workflow> {
  const panel = await lane.browser.openPanel();
  await link(panel, "Workflows").click();
  const page = await lane.browser.open(lane.url + start);
  await page.bringToFront();
  await button(panel, "Record by hand").click();
  try {
    await recorded(page);
    await hand(page, () => extractTable(panel));
    // A person takes a moment to turn to the panel, in which the recorder sees what the last step brought about.
    await lane.gateway.calm();
    await page.waitForTimeout(2000);
  } catch (error) {
    await button(panel, "Discard").click();
    await button(panel, "Record by hand").waitFor();
    throw new Error(`The recording failed. ${stripVTControlCharacters(String(error)).slice(0, 400)}`, {
      cause: await page.locator("body").ariaSnapshot(),
    });
  }
  await field(panel, "Name").fill(name);
  await button(panel, "Stop and save").click();
  await panel.getByRole("heading", { name }).waitFor();
  const workflow = await lane.hub.api<Workflow>("GET", `/workflows/${panel.url().split("/").at(-1)}`);
  for (const { secret } of everyStep(workflow.steps)) if (secret) await storeSecret(lane, secret);
  return workflow;
}

async function extractTable(panel: Page): Promise<void> {
  const count = panel.getByText(/Steps: \d+/);
  const before = await count.innerText();
  await button(panel, "Extract the table").click();
  await panel.getByText(before, { exact: true }).waitFor({ state: "detached" });
}

/** Gives the site a saved login, with which any workflow can get past an expired session. */
export async function teachLogin(lane: Lane): Promise<void> {
  const { login } = lane.application;
  await lane.browser.prepare("none");
  await record(lane, "Log in", login.start, (page) => logIn(page, login));
}

async function byHand(lane: Lane, job: Replayed): Promise<Taught> {
  const workflow = await record(lane, `${job.name} by hand`, job.start, async (page, extract) => {
    if (job.fromLogin) await logIn(page, lane.application.login);
    await job.hand(page, extract);
  });
  return { workflow };
}

async function byGoal(lane: Lane, job: Replayed): Promise<Taught> {
  const { user, password, button } = lane.application.login;
  const login = [fill(`textbox "${user}`, USER), fill(`"${password}`, "{{login}}"), click(`button "${button}`)];
  await storeSecret(lane, "login");
  lane.model.play([...(job.fromLogin ? login : []), ...job.calls]);
  const goal = job.fromLogin ? `Log in as ${USER} with {{login}}. ${job.goal}` : job.goal;
  const { id } = await lane.hub.api<Task>("POST", "/tasks", { ...lane.where, goal, start_url: lane.url + job.start });
  const task = await finished(lane, id);
  const unmade = lane.model.play([]);
  if (unmade.length || !task.workflow_id)
    return { taskId: id, failure: `The task left no whole workflow. ${task.said}` };
  const workflow = await lane.hub.api<Workflow>("PATCH", `/workflows/${task.workflow_id}`, {
    name: `${job.name} by goal`,
  });
  return { taskId: id, workflow };
}

export async function teach(lane: Lane, job: Replayed, teaching: Teaching): Promise<Taught> {
  await lane.browser.prepare(job.fromLogin ? "none" : "alive");
  await lane.site.reset("seed");
  lane.gateway.expect();
  const before = await lane.site.records();
  try {
    const taught = await (teaching === "goal" ? byGoal : byHand)(lane, job);
    if (!taught.workflow) return taught;
    await lane.gateway.calm();
    // A lesson that is then edited into a repeat does only the first of its rows.
    const { harm, lack } = judgeChanges(job, job.values, before, await lane.site.records());
    const failure = harm ?? (job.edit ? undefined : lack);
    if (failure) return { ...taught, failure: `The lesson itself went wrong. ${failure}` };
    if (!job.edit) return taught;
    const { id, start_url, params, steps, version } = taught.workflow;
    const definition = job.edit({ start_url, params, steps });
    return { ...taught, workflow: await lane.hub.api("PATCH", `/workflows/${id}`, { definition, version }) };
  } catch (error) {
    return { failure: String(error), page: (error as Error).cause };
  }
}

/** Finds each value's parameters as a user does, by the taught value that they show. `fixed` have none. */
export function parameters({ params }: Workflow, job: Replayed, values: Values): { params: Values; fixed: string[] } {
  const taught: Values = { user: USER, ...job.values };
  const holders = (name: string) => params.filter((param) => param.default.trim() === taught[name]);
  const given = Object.entries(values).flatMap(([name, value]) => holders(name).map((param) => [param.name, value]));
  const fixed = Object.keys(values).filter((name) => values[name] !== taught[name] && !holders(name).length);
  return { params: Object.fromEntries(given), fixed };
}
