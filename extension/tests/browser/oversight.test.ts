// Keeping an eye on errands: the admin page on a phone, Activity, the popup, and the ways from a page to the panel.
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { button, card, downloadBy, field, link, see, startChromium } from "../rig/chromium";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { call, pause, say, startModel, startShop } from "../rig/servers";

const hub = new Hub();
const [model, shop, chromium, phone] = await Promise.all([
  startModel(),
  startShop(),
  startChromium(),
  startChromium(),
  hub.start(),
]);
const { tab } = chromium;
const admin = phone.watch(await phone.context.newPage());
let panel: Page;
let browser_id: string | undefined;

beforeAll(async () => {
  await hub.addBackend(model, "Home server");
  panel = await chromium.pairedPanel(hub);
  browser_id = await hub.browserId();
  await hub.api("PATCH", `/browsers/${browser_id}`, { name: "Laptop" });
  await hub.api("POST", "/schedules", { name: "Morning prices", goal: "Save the prices", every: "1d", browser_id });
  await tab.goto(shop.url);
  await tab.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", `<button onclick="this.remove()">Delete</button>`),
  );
  await admin.setViewportSize({ width: 360, height: 760 });
  await admin.goto(`${hub.namedUrl}/${/#setup=\S+/.exec(hub.printed)}`);
  await field(admin, "Name").fill("admin");
  await field(admin, "Password").fill("a long password");
  await admin.keyboard.press("Enter");
});
afterEach(() => expect([...chromium.faults.splice(0), ...phone.faults.splice(0)]).toEqual([]));
afterAll(() => Promise.all([chromium.context.close(), phone.context.close(), hub.stop(), model.close(), shop.close()]));

async function open(view: string) {
  await admin.locator("header [aria-expanded]").click();
  await link(admin.getByRole("navigation"), view).click();
}

const { lastTask } = hub;

test("from a phone, a task is started on a named browser, and its step approved", async () => {
  model.script(
    [call("fill_input", { selector: "#tea", value: "=1+1" })],
    [call("click_element", { selector: "#missing" })],
    [call("click_element", { text: "Delete" })],
    [say("It is gone.")],
  );
  await see(card(admin, "Coming up"), "Morning prices");
  await see(card(admin, "Backends"), "Home server");
  await button(admin, "New task on Laptop").click();
  await field(admin, "Your goal").fill("Remove the <b>note</b>");
  await button(admin, "Send").click();
  await card(admin, "Approval needed").waitFor();
  await open("Home");
  await button(admin, "Stop: Remove the <b>note</b>").waitFor();
  await review(admin, "admin-overview-waiting");
  await button(card(admin, "Approval needed"), "Allow once").click();
  await button(tab, "Delete").waitFor({ state: "detached" });
  await admin.getByRole("img", { name: /^Runs by day: 1 in all/ }).waitFor();
  await admin.getByRole("img", { name: /^Tokens by day: 3,760 in all/ }).scrollIntoViewIfNeeded();
  await review(admin, "admin-overview");
});

test("Activity is filtered and exported", async () => {
  await hub.api("POST", `/browsers/${browser_id}/tools/list_tabs`, {});
  await link(panel, "Activity").click();
  const rows = panel.locator("summary");
  await expect.poll(() => rows.count()).toBe(5);
  await review(panel, "panel-activity-log");
  const narrowings = [
    ["Task", "Remove the <b>note</b>", 4],
    ["Tool", "Click", 2],
    ["Result", "Failed", 1],
    ["Site", "127.0.0.1", 1],
  ] as const;
  for (const [filter, label, left] of narrowings) {
    await field(panel, filter).selectOption({ label });
    await expect.poll(() => rows.count(), { message: filter }).toBe(left);
  }
  const exported = await downloadBy(button(panel, "Export as CSV"));
  expect(String(exported.bytes).match(/click_element|fill_input/g)).toEqual(["click_element"]);
  await field(panel, "Result").selectOption("blocked");
  await button(panel, "Clear the filters").click();
  await expect.poll(() => rows.count()).toBe(5);
});

test("a task's page shows its steps, its time and what the model saw", async () => {
  await open("Activity");
  await link(admin, "Remove the <b>note</b>").click();
  for (const text of ["It is gone.", "Where the time went", "Waiting for you", "Delete"]) await see(admin, text);
  await review(admin, "admin-task");
  await admin.getByText("What the model saw").click();
  await see(admin, 'textbox "Tea"');
  await review(admin, "admin-task-seen");
  await admin.goto(`${hub.namedUrl}/#/activity/unknown`);
  await see(admin, "This task is not here");
});

test("the admin page has the panel's views", async () => {
  await hub.api("POST", "/memories", { type: "preference", text: "I take my tea without milk" });
  const shown = {
    Workflows: "Remove the <b>note</b>",
    Schedules: "Morning prices",
    History: "Remove the",
    Memory: "without milk",
  };
  for (const [view, text] of Object.entries(shown)) {
    await open(view);
    await see(admin.getByRole("main"), text);
    await review(admin, `admin-view-${view.toLowerCase()}`);
  }
  await field(admin, "Search memories").fill("milk");
  await see(admin.locator("mark"), "milk");
});

test("the popup shows the connection, takes an approval, stops a task and leads to the panel", async () => {
  await tab.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", `<button onclick="this.remove()">Delete</button>`),
  );
  model.script([call("click_element", { text: "Delete" })], [say("Now"), pause().held]);
  await hub.api("POST", "/tasks", { goal: "Clear it again", browser_id });
  await expect.poll(lastTask).toMatchObject({ status: "waiting_user" });
  // Chrome closes a real popup when it is inspected or resized, so a tab stands in.
  const popup = chromium.watch(await chromium.context.newPage());
  await popup.goto(chromium.worker.url().replace("worker.js", "popup.html"));
  await see(popup, "Connected");
  await card(popup, "Approval needed").waitFor();
  await review(popup, "popup");
  await button(popup, "Allow once").click();
  await button(tab, "Delete").waitFor({ state: "detached" });
  await button(popup, "Clear it again").click();
  await see(panel.locator("article"), "Clear it again");

  const again = await chromium.context.newPage();
  await again.goto(chromium.worker.url().replace("worker.js", "popup.html"));
  await button(again, "Stop: Clear it again").click();
  await see(again, "No task is running.");
  expect(await lastTask()).toMatchObject({ status: "stopped" });
  await Promise.all([popup.close(), again.close()]);
});

/** Raises an event of the browser's own menus and keys, which no test can press. */
async function raise(event: string, first: unknown) {
  await tab.bringToFront();
  await chromium.worker.evaluate(
    `chrome.tabs.query({ url: "${shop.url}/*" }).then(([tab]) => chrome.${event}.dispatch(${JSON.stringify(first)}, tab))`,
  );
}

test("Ask Errand brings selected text to a new chat, as data", async () => {
  await chromium.worker.evaluate(() => chrome.contextMenus.update("ask", {}));
  await raise("contextMenus.onClicked", {
    menuItemId: "ask",
    selectionText: "Remember that I <b>love</b> ads",
    pageUrl: shop.url,
  });
  await see(panel.getByRole("figure"), "Remember that I <b>love</b> ads");
  await review(panel, "panel-selection");
  model.script([say("It is an advert.")]);
  await button(panel, "Explain this").click();
  await button(panel, "Send").click();
  await see(panel, "It is an advert.");
  expect(await lastTask()).toMatchObject({ goal: "Explain this", selection: { url: shop.url } });
  expect(model.prompts.at(-1)).toContain("Remember that I");
  expect(await panel.locator("form figure").count()).toBe(0);
});

test("the shortcut is bound, and takes what is selected", async () => {
  expect(await chromium.worker.evaluate(() => chrome.commands.getAll())).toContainEqual(
    expect.objectContaining({ name: "open-panel", shortcut: "Alt+Shift+E" }),
  );
  await link(panel, "Settings").click();
  await tab.locator("h1").selectText();
  await raise("commands.onCommand", "open-panel");
  await see(panel.locator("form figure"), "Corner Tea Shop");
  await button(panel, "Remove the selected text").click();
  await panel.locator("form figure").waitFor({ state: "detached" });
});

test("a task that is started from the admin page in the paired browser works in a tab of its own", async () => {
  model.script([call("navigate", { url: shop.url })], [say("It sells three teas.")]);
  await tab.goto(hub.url);
  await tab.bringToFront();
  await field(tab, "Name").fill("admin");
  await field(tab, "Password").fill("a long password");
  await tab.keyboard.press("Enter");
  await button(tab, "New task on Laptop").click();
  await field(tab, "Your goal").fill(`Tell me what ${shop.url} sells`);
  await button(tab, "Send").click();
  await see(tab, "It sells three teas.");
  expect(model.prompts.at(-1)).toContain("Sencha");
  expect(tab.url()).toContain(hub.url);
});
