// Schedules and watches in the real side panel.
import type { Page } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import type { Schedule, Task } from "../../src/gen/api/types.gen";
import { button, card, field, link, picture, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { call, pause, say, serve, startModel } from "../rig/servers";

let price = 80;
const hub = new Hub();
const [model, shop, chromium] = await Promise.all([
  startModel(),
  serve((_, response) =>
    response.end(
      `<!doctype html><title>Kettle</title><h1>Kettle</h1><p>Price: ${price} euros<table><tr><th>Size<th>Litres<tr><td>Small<td>1<tr><td>Large<td>2</table>`,
    ),
  ),
  startChromium(),
  hub.start(),
]);
let panel: Page;

beforeAll(async () => {
  await hub.addBackend(model);
  await chromium.tab.goto(shop.url);
  panel = await chromium.pairedPanel(hub);
});
cleanUp(hub, chromium, model, shop);

const schedules = () => hub.list<Schedule>("/schedules");
const { lastTask } = hub;
const badge = () => chromium.worker.evaluate(() => chrome.action.getBadgeText({}));

async function ask(words: string) {
  await button(panel, "New chat").click();
  await field(panel, "Your goal").fill(words);
  await field(panel, "Your goal").press("Enter");
}

test("both views say that they are empty", async () => {
  for (const view of ["Workflows", "Schedules"]) {
    await link(panel, view).click();
    await see(panel, /^No(thing)? .*(yet|scheduled)/);
    await review(panel, `${view.toLowerCase()}-empty`);
  }
});

test("the chat proposes a schedule, and nothing happens until the user saves it", async () => {
  await ask("Every weekday at 8, tell me the price");
  await expect.poll(() => card(panel, "Next times").locator("time").count()).toBe(3);
  await see(card(panel, "Next times"), /8:00\sAM/);
  await review(panel, "schedule-proposal");
  expect([await schedules(), await hub.list<Task>("/tasks"), model.prompts]).toEqual([[], [], []]);
  await field(panel, "Fri").uncheck();
  await button(panel, "Save").click();
  await see(panel, /Mon, Tue, Wed, Thu at 8:00\sAM/);
  expect(await schedules()).toMatchObject([
    { goal: "tell me the price", cron: "0 8 * * 1,2,3,4", start_url: `${shop.url}/` },
  ]);
});

test("a schedule is paused and edited, and its result leads to its run", async () => {
  await button(panel, "Pause").click();
  await see(panel, "Paused");
  await button(panel, "Edit").click();
  await field(panel, "Repeat").selectOption("monthly");
  await field(panel, "Day of the month").selectOption("last day");
  await button(panel, "Save").click();
  await see(panel, "Monthly (last day)");
  await button(panel, "Resume").click();
  await see(panel, "Next:");

  await link(panel, "Chat").click();
  model.script([say("It costs **80** euros.")]);
  await hub.api("POST", `/schedules/${(await schedules())[0]?.id}/runs`);
  await expect.poll(badge).toBe("1");
  await panel.getByRole("link", { name: /tell me the price:/ }).click();
  await see(card(panel, "Done"), "It costs 80 euros.");
  await expect.poll(badge).toBe("");
});

test("a proposal can be run just once instead", async () => {
  model.script([say("Checked.")]);
  await ask("Check the price every day");
  await field(panel, "What to do").fill("Check the size");
  await button(panel, "Just run it now").click();
  await see(panel, "Checked.");
  expect(await lastTask()).toMatchObject({ goal: "Check the size" });
  expect(await field(panel, "Your goal").inputValue()).toBe("");
  expect(await schedules()).toHaveLength(1);
});

test("a proposal that is declined sends the words as they were typed", async () => {
  model.script([say("I cannot wait a day.")]);
  await ask("Check the price every day");
  await button(panel, "Ask the model instead").click();
  await see(panel, "I cannot wait a day.");
  expect(await lastTask()).toMatchObject({ goal: "Check the price every day" });
});

test("“do this every day” schedules the workflow that the task left, and shows its sites", async () => {
  model.script([call("extract_data")], [say("Saved.")]);
  await ask("Save the table");
  await see(panel, "Saved.");
  await button(panel, "Send").waitFor();
  await field(panel, "Your goal").fill("Do this every day at noon");
  await field(panel, "Your goal").press("Enter");
  await see(panel.getByRole("dialog").getByRole("status"), "127.0.0.1");
  await button(panel.getByRole("dialog"), "Save").click();
  await see(panel, /Daily at 12:00\sPM/);
  expect((await schedules())[1]).toMatchObject({ workflow_id: expect.any(String), consent: expect.any(String) });
  await button(panel, "Pause").click(); // or it would run, when these tests run at noon
  await see(panel, "Paused");
});

test("a watch of the page in front shows what changed", async () => {
  await ask("Tell me when this changes");
  const preview = card(panel, "What will be watched");
  await see(preview, "Small | 1");
  await field(panel, "Part (optional)").fill("Weight");
  await see(preview, "The page shows nothing of what is to be watched.");
  await field(panel, "Part (optional)").fill("Price");
  await see(preview, /^Price: 80 euros$/);
  await review(panel, "watch-preview");
  await button(panel, "Save").click();
  await see(card(panel, "Done"), "The first look is saved.");
  price = 65;
  await button(panel, "Run now").click();
  await see(card(panel, "Changed").getByRole("insertion"), "Price: 65 euros");
  await see(card(panel, "Changed").getByRole("deletion"), "Price: 80 euros");
  await review(panel, "watch-changed");
  await link(panel, "Schedules").click();
  await see(panel, "Every 1 hour");
  await review(panel, "schedules");
});

let page: Page;

test("the admin page adds an ntfy topic and tests it", async () => {
  const titles: unknown[] = [];
  const ntfy = await serve((request, response) => response.end(String(titles.push(request.headers.title))));
  onTestFinished(ntfy.close);
  page = chromium.watch(await chromium.context.newPage());
  await page.goto(`${hub.url}/${/#setup=\S+/.exec(hub.printed)}`);
  await field(page, "Name").fill("admin");
  await field(page, "Password").fill("a long password");
  await button(page, "Create the admin").click();
  await link(page.getByRole("navigation"), "Settings").click();
  await field(page, "Topic or webhook address").fill(`${ntfy.url}/errands`);
  await button(page, "Add address").click();
  await button(page, "Send a test").click();
  await see(page, "The test was accepted.");
  await review(page, "webhooks");
  expect(titles).toEqual([`=?UTF-8?B?${btoa("Errand")}?=`]);
  await field(page, "Language").selectOption("français");
  await expect.poll(() => hub.list("/webhooks")).toMatchObject([{ language: "fr" }]);
});

test.for([
  ["Workflows", "Save the table"],
  ["Schedules", "Kettle"],
] as const)("the admin page's %s load, fail, and load again", async ([view, item]) => {
  const path = view.toLowerCase();
  const { held, release } = pause();
  await page.route(`**/api/v1/${path}*`, (route) => held.then(() => route.abort()));
  await page.goto(`${hub.url}/#/${path}`);
  await page.reload();
  await page.getByRole("heading", { name: view }).waitFor();
  await see(page, "Loading");
  await picture(page, `${path}-loading`);
  release();
  await page.getByRole("alert").waitFor();
  await review(page, `${path}-error`);
  await page.unrouteAll({ behavior: "wait" });
  await button(page, "Try again").click();
  await page.getByRole("link", { name: item }).waitFor();
  await picture(page, `${path}-listed`);
  await page.getByRole("link", { name: item }).click();
  await page.getByRole("heading", { name: item }).waitFor();
  await review(page, `${path}-item`);
});
