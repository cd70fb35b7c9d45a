// One person's hub with no backend, their browser with its side panel open, and the applications that they use.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { inject, type onTestFinished } from "vitest";
import type { Task } from "../../../src/gen/api/types.gen";
import { see } from "../../rig/chromium";
import { Hub } from "../../rig/hub";
import { openSidePanel } from "../../rig/side-panel";
import { launch, logIn } from "./browser";
import { Place } from "./place";
import { Gateway } from "./proxy";
import type { Application, Site } from "./types";

export type Desk = Awaited<ReturnType<typeof startDesk>>;

async function startDesk(name: string, atEnd: typeof onTestFinished) {
  const folder = mkdtempSync(join(inject("scratch"), "desk-"));
  const zones = join(folder, "zones");
  const hub = new Hub({ ZONEINFO: zones });
  atEnd(() => hub.stop(), 60_000);
  await hub.start();
  const { context, profile, panelUrl } = await launch(hub, folder);
  atEnd(() => context.close(), 60_000);
  // A second connection's defaults would send the downloads elsewhere.
  const panel = await openSidePanel(context, profile, panelUrl, { noDefaults: true });
  panel.context().setDefaultTimeout(40_000);
  await see(panel, "Connected");

  /** Starts an application as a site of its own, and logs in to it in a new tab. */
  async function open<Own extends Site>(application: Application, start: (place: Place) => Promise<Own>) {
    const gateway = new Gateway();
    const front = await gateway.listen();
    atEnd(front.close);
    const url = front.url.replace("127.0.0.1", `${application.name}.localhost`);
    const place = new Place(url);
    atEnd(() => place.close(), 60_000);
    const site = await start(place);
    gateway.port = site.port;
    await site.reset("seed");
    const tab = await context.newPage();
    await tab.goto(url + application.login.start);
    await logIn(tab, application.login);
    return { ...site, url, gateway, tab };
  }
  return { name, folder, zones, hub, context, panel, open };
}

async function keepEvidence({ name, hub, context, panel }: Desk): Promise<void> {
  const folder = resolve("..", process.env.OUT || ".cache/proving", `example-${name}`);
  mkdirSync(folder, { recursive: true });
  const tasks = await hub.list<Task>("/tasks");
  const pages = [panel, ...context.pages()];
  const evidence = {
    workflows: await hub.list("/workflows"),
    traces: await Promise.all(tasks.map(({ id }) => hub.api("GET", `/tasks/${id}/trace`))),
    pages: await Promise.all(pages.map((page) => page.locator("body").ariaSnapshot().catch(String))),
  };
  writeFileSync(join(folder, "evidence.json"), JSON.stringify(evidence, null, 1));
  console.log(`${name}: its workflow, traces and pages are in ${folder}`);
}

export async function atDesk(name: string, work: (desk: Desk) => Promise<void>, atEnd: typeof onTestFinished) {
  const desk = await startDesk(name, atEnd);
  try {
    await work(desk);
  } catch (error) {
    console.log(`${name}: ${error}`);
    await keepEvidence(desk).catch(console.log);
    throw error;
  }
}
