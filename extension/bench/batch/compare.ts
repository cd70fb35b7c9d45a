// The time of a batch's row beside a plain Playwright script's, in one tab and in four. Run it with `make bench-batch`.
import { expect, inject, test, vi } from "vitest";
import { django } from "../../tests/proving/apps/django";
import { added } from "../../tests/proving/ground/judge";
import { Place } from "../../tests/proving/ground/place";
import type { Site } from "../../tests/proving/ground/types";
import { type Contender, job, startErrand, startScript } from "./contenders";
import { cpuOf } from "./cpu";

/** It does as many rounds as fit, and at least one. */
const BUDGET_MS = 1000 * Number(process.env.BUDGET_SECONDS || 120);
const ROWS = new Map([
  [1, 8],
  [4, 17],
]);

/** Milliseconds for a row. */
interface Timing {
  name: string;
  tabs: number;
  wall: number;
  browser: number;
  driver: number;
}

let entered = 0;

/** It fails unless the application's database has gained exactly these rows. */
async function measure(site: Site, contender: Contender, tabs: number, count: number): Promise<Timing> {
  const rows = Array.from({ length: count }, () => job.row(++entered));
  await site.reset("seed");
  const before = await site.records();
  const idle = contender.cpu();
  const began = performance.now();
  await contender.enter(rows, tabs);
  const wall = (performance.now() - began) / count;
  const spent = contender.cpu();
  const made = added(before, await site.records()).sort((a, b) => `${a.number}`.localeCompare(`${b.number}`));
  expect(made).toEqual(rows.map(job.record));
  const [browser, driver] = [(spent.browser - idle.browser) / count, (spent.driver - idle.driver) / count];
  return { name: contender.name, tabs, wall, browser, driver };
}

const mean = (values: number[]) => Math.round(values.reduce((sum, value) => sum + value, 0) / values.length);

function report(timings: Timing[]): string {
  const all = (name: string, tabs: number, part: "wall" | "browser" | "driver") =>
    timings.filter((one) => one.name === name && one.tabs === tabs).map((one) => Math.round(one[part]));
  const wall = (name: string, tabs: number) => mean(all(name, tabs, "wall"));
  const line = (name: string, tabs: number) => {
    const cpu = [mean(all(name, tabs, "browser")), mean(all(name, tabs, "driver"))];
    return `| ${[name, tabs, wall(name, tabs), all(name, tabs, "wall").join(", "), ...cpu].join(" | ")} |`;
  };
  const gain = (name: string) => (wall(name, 1) / wall(name, 4)).toFixed(2);
  return [
    "| | Tabs | ms a row | Each round | CPU ms, browser | CPU ms, hub or script |",
    "|---|---|---|---|---|---|",
    ...[...ROWS.keys()].flatMap((tabs) => [line("Errand", tabs), line("Playwright", tabs)]),
    "",
    `In one tab a row takes ${(wall("Errand", 1) / wall("Playwright", 1)).toFixed(2)} times as long as the script's.`,
    `Four tabs are ${gain("Errand")} times as fast as one; for the script, ${gain("Playwright")} times.`,
    `All ${entered} rows were in the database once, with the right values.`,
  ].join("\n");
}

test("a batch beside a script", async ({ onTestFinished }) => {
  const place = new Place("");
  onTestFinished(async () => {
    await place.close();
    // A browser writes to its profile for as long as it is ending, and the folder is removed next.
    await vi.waitUntil(() => cpuOf(inject("scratch")) === 0, 30_000);
  }, 60_000);
  const site = await django.start(place);
  const url = `http://127.0.0.1:${site.port}`;
  const contenders = await Promise.all([startErrand, startScript].map((start) => start(place, url, onTestFinished)));
  for (const contender of contenders) await measure(site, contender, 1, 1); // fills the caches
  const timings: Timing[] = [];
  const began = performance.now();
  const fits = (done: number) => ((performance.now() - began) * (done + 1)) / done < BUDGET_MS;
  for (let round = 0; round === 0 || fits(round); round++) {
    for (const [tabs, count] of ROWS) {
      for (const contender of contenders) timings.push(await measure(site, contender, tabs, count));
    }
    contenders.reverse();
  }
  console.log(report(timings));
});
