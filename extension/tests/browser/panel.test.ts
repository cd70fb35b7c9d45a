// One browser's life, in order: paired, put to work in the real side panel, moved, revoked and unpaired.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Backend, Browser, Pairing, Task } from "../../src/gen/api/types.gen";
import { button, card, downloadBy, field, link, picture, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { call, pause, say, startModel, startShop, think } from "../rig/servers";

const hub = new Hub();
const [model, shop, chromium] = await Promise.all([startModel(), startShop(), startChromium(), hub.start()]);
const { tab } = chromium;
let panel: Page;
let backend: Backend;

beforeAll(async () => {
  await tab.goto(shop.url);
  panel = await chromium.openPanel();
});
cleanUp(hub, chromium, model, shop);

const newCode = async () => (await hub.api<Pairing>("POST", "/pairings")).code;
const { lastTask } = hub;
const ended = (status: string) => expect.poll(async () => (await lastTask())?.status).toBe(status);
const badge = () => chromium.worker.evaluate(() => chrome.action.getBadgeText({}));
const notifications = () => chromium.worker.evaluate(async () => Object.keys(await chrome.notifications.getAll()));

async function ask(goal: string, { followUp = false } = {}) {
  if (!followUp) await button(panel, "New chat").click();
  await field(panel, "Your goal").fill(goal);
  await button(panel, "Send").waitFor();
  await field(panel, "Your goal").press("Enter");
}

async function pairWith(code: string) {
  await field(panel, "Pairing code").fill(code);
  await button(panel, "Pair").click();
}

test("pairs by a pasted code, after saying what is wrong with bad ones", async () => {
  expect(await panel.evaluate(() => chrome.tabs.getCurrent())).toBeUndefined();
  await pairWith("hello");
  await see(panel, "That is not a pairing code");
  await pairWith(`${hub.url}/#pair=wrong`);
  await see(panel, "The hub refused this code");
  await field(panel, "Pairing code").fill(await newCode());
  await field(panel, "Name for this browser (optional)").fill("Laptop");
  await see(panel, `The hub at ${hub.url}`);
  await review(panel, "panel-pair");
  await button(panel, "Pair").click();
  await see(panel, "Connected");
  expect(await hub.list<Browser>("/browsers")).toMatchObject([{ name: "Laptop", online: true }]);
});

test("keeps a goal that could not be started", async () => {
  await see(panel, "No model is set up yet.");
  await picture(panel, "panel-empty");
  await ask("Buy tea");
  await see(panel.getByRole("alert"), "No model is set up");
  await panel.reload();
  expect(await field(panel, "Your goal").inputValue()).toBe("Buy tea");
  backend = await hub.addBackend(model, "Home server");
  await field(panel, "Model").waitFor();
});

test("works in the page, shows each call and streams the answer", async () => {
  const { held, release } = pause();
  model.script(
    [think("Assam costs least."), call("fill_input", { selector: "#tea", value: "Assam" })],
    [call("click_element", { selector: "#order" })],
    [say("**Assam** is the cheapest, at 4.20"), held, say(", and it is now in your basket.")],
  );
  await ask("Put the cheapest tea in my basket");
  await see(tab, "In the basket: Assam");
  await see(panel.locator("strong"), "Assam");
  expect((await lastTask())?.status).toBe("running");
  release();
  await see(panel, "it is now in your basket");
  await see(panel, /3 model calls · 2,820 tokens · .* · \$0\.00061/);
  await picture(panel, "panel-chat");
  await picture(tab, "shop");
  expect(await field(panel, "Your goal").inputValue()).toBe("");
  expect(await panel.getByText("Assam costs least.").count()).toBe(0);
  await panel.getByText("Thinking").click();
  await see(panel, "Assam costs least.");
  await panel.locator("summary", { hasText: /Click.*Add to basket/ }).click();
  await see(panel, "In the basket: Assam");
});

test("answers a follow-up in its conversation, and loads nothing that the answer names", async () => {
  model.script([say(`Sencha costs 6.50. ![pixel](${shop.url}/leak) <img src="${shop.url}/leak">`)]);
  await ask("How much is Sencha?", { followUp: true });
  await link(panel, "pixel").waitFor();
  await ended("done");
  expect(model.prompts.at(-1)).toContain("Put the cheapest tea in my basket");
  expect(await panel.locator("article").count()).toBe(2);
  expect(await panel.locator("article img").count()).toBe(0);
  expect(shop.visited).not.toContain("/leak");
});

test("stops in mid-stream, and goes on", async () => {
  model.script([say("Let me think"), pause().held], [say("Picked up again.")]);
  await ask("Which tea is best?");
  await see(panel, "Let me think");
  await button(panel, "Stop").click();
  await ended("stopped");
  await button(panel, "Go on").click();
  await see(panel, "Picked up again.");
});

test("a task outlives the panel, calls for the user, and is shown again", async () => {
  const { held, release } = pause();
  model.script([say("One moment."), held, call("ask_user", { question: "Loose or in bags?" })], [say("Loose it is.")]);
  await ask("Choose a pack");
  await see(panel, "One moment.");
  await Promise.all([panel.waitForEvent("close"), panel.evaluate(() => void setTimeout(close))]);
  release();
  await expect.poll(badge).toBe("1");
  expect(await notifications()).toEqual([(await lastTask())?.id]);
  panel = await chromium.openPanel();
  await field(panel, "Your answer").fill("Loose, please");
  await review(panel, "panel-question");
  await button(panel, "Answer").click();
  await see(panel, "Loose it is.");
  expect(model.prompts.at(-1)).toContain("Loose, please");
  await expect.poll(badge).toBe("");
  expect(await notifications()).toEqual([]);
});

test("a plan is edited and approved, and shows its progress", async () => {
  const steps = [
    { text: "Read the prices", tool: "read_page", reversible: true },
    { text: "Name the tea", tool: "fill_input", depends_on: [1], reversible: true },
    { text: "Order it", tool: "click_element", depends_on: [2], reversible: false },
  ];
  model.script(
    [say(JSON.stringify({ summary: "Order one pack of Oolong.", estimate_seconds: 40, steps }))],
    [call("fill_input", { selector: "#tea", value: "Oolong" })],
    [call("ask_user", { question: "Please log in.", handover: true })],
    [say("Ready to order.")],
  );
  await ask("Read the prices, then fill in Oolong, then order it");
  const plan = card(panel, "Plan");
  await see(plan, "Click · after 2 · cannot be undone");
  await review(panel, "panel-plan");
  await button(plan, "Edit").click();
  await button(plan, "Remove step 1").click();
  await field(plan, "Step 2").fill("Order a single pack");
  await picture(panel, "panel-plan-edit");
  await button(plan, "Approve").click();
  await see(plan, "1 of 2 done");
  await see(panel, "Please log in.");
  await picture(panel, "panel-handover");
  await button(panel, "Done").click();
  await see(panel, "Ready to order.");
  expect((await lastTask())?.plan?.steps[1]).toMatchObject({ text: "Order a single pack", depends_on: [1] });
});

test("uploads an attached file, and hands back a table and a screenshot", async () => {
  model.script(
    [call("upload_file", { selector: "#list", file: "thé.txt" })],
    [call("extract_data")],
    [call("take_screenshot")],
    [say("| Tea | Price |\n|---|--:|\n| Assam | 4.20 |")],
  );
  await button(panel, "New chat").click();
  await field(panel, "Mode").selectOption("autonomous");
  await panel
    .locator("[type=file]")
    .setInputFiles({ name: "thé.txt", mimeType: "text/plain", buffer: Buffer.from("tea") });
  await button(panel, "Remove thé.txt").waitFor();
  await ask("Send my list", { followUp: true });
  await see(panel.locator(".markdown td"), "4.20");
  expect(await lastTask()).toMatchObject({ mode: "autonomous", goal: 'Send my list\nAttached file: "thé.txt"' });
  expect(await tab.inputValue("#list")).toContain("thé.txt");
  const screenshot = panel.getByAltText("Screenshot of the page");
  await expect.poll(() => screenshot.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await picture(panel, "panel-files");
  const csv = await downloadBy(panel.getByRole("button", { name: /as CSV/ }));
  expect(csv.name).toMatch(/\.csv$/);
  expect(String(csv.bytes)).toContain("Assam,4.20");
  const json = await downloadBy(panel.getByRole("button", { name: /as JSON/ }));
  expect(JSON.parse(String(json.bytes))).toContainEqual({ Tea: "Assam", Price: "4.20" });
});

test("offers to go on at the step limit", async () => {
  await hub.api("PATCH", "/settings", { step_limit: 1 });
  model.script([call("list_tabs")], [say("There is one tab.")]);
  await ask("Count my tabs");
  await see(panel, "The step limit was reached");
  await picture(panel, "panel-limit");
  await button(panel, "Go on").click();
  await see(panel, "There is one tab.");
});

test("a task that waits for its backend leads to that backend's form", async () => {
  const gone = await startModel();
  gone.close();
  await hub.api("PATCH", `/backends/${backend.id}`, { url: gone.url });
  model.script([say("Back again.")]);
  await ask("Are you there?");
  await see(panel, "Waiting for the model");
  expect(await link(panel, "Check the backend").getAttribute("href")).toBe(`${hub.url}/#/backends/${backend.id}`);
  await review(panel, "panel-waiting");
  await button(panel, "New chat").click();
  await panel.getByRole("button", { name: /Another task needs you/ }).click();
  await hub.api("PATCH", `/backends/${backend.id}`, { url: model.url });
  await see(panel, "Back again.");
});

test("Go on and Run it again take the model and the mode that the chat shows, also the default ones", async () => {
  const gone = await startModel();
  gone.close();
  const dead = await hub.api<Backend>("POST", "/backends", { name: "Dead", url: gone.url, model: "small-3b" });
  const usualMode = await field(panel, "Mode").inputValue();
  for (const action of ["Go on", "Run it again"]) {
    await field(panel, "Model").selectOption(dead.id);
    await field(panel, "Mode").selectOption("assistive");
    await ask("Is anyone there?");
    await see(panel, "Waiting for the model");
    await button(panel, "Stop").click();
    await button(panel, action).waitFor();
    await field(panel, "Model").selectOption(backend.id);
    await field(panel, "Mode").selectOption(usualMode);
    model.script([say("Here I am.")]);
    await button(panel, `${action} with ${backend.name}`).click();
    await see(panel, "Here I am.");
    await ended("done");
  }
  expect(await lastTask()).toMatchObject({ backend_id: backend.id, mode: usualMode });
  await hub.api("DELETE", `/backends/${dead.id}`);
});

test("history pages back to the first conversation", async () => {
  await link(panel, "History").click();
  await see(panel, "Count my tabs");
  await picture(panel, "panel-history");
  await link(panel, "Activity").click();
  await see(panel, "List the tabs");
  await picture(panel, "panel-activity");
  const browser_id = (await lastTask())?.browser_id;
  for (let count = 0; count < 30; count++) {
    const { id } = await hub.api<Task>("POST", "/tasks", { goal: `Filler ${count}`, browser_id });
    await hub.api("POST", `/tasks/${id}/stop`);
  }
  await link(panel, "History").click();
  await button(panel, "Show more").click();
  await panel.getByRole("button", { name: /^Put the cheapest tea/ }).click();
  await see(panel, "it is now in your basket");
  await see(panel, "How much is Sencha?");
});

test("says when the hub is away, and catches up when it is back", async () => {
  await hub.stop();
  await see(panel, "Errand reconnects by itself");
  await picture(panel, "panel-offline");
  await hub.start();
  await see(panel, "Connected");
  model.script([say("Still here.")]);
  await ask("Still there?", { followUp: true });
  await see(panel, "Still here.");
});

test("follows the hub to a new address without pairing again", async () => {
  await link(panel, "Settings").click();
  await field(panel, "Hub address").fill(shop.url);
  await button(panel, "Save").click();
  await see(panel, `No hub answers at ${shop.url}`);
  await field(panel, "Hub address").fill(hub.namedUrl.replace("http://", ""));
  await button(panel, "Save").click();
  await see(panel, "Saved");
  await picture(panel, "panel-settings");
  const started = panel.waitForRequest(`${hub.namedUrl}/api/v1/tasks`);
  model.script([say("Moved in.")]);
  await ask("Have you moved?");
  await started;
  await see(panel, "Moved in.");
  expect(await hub.list<Browser>("/browsers")).toMatchObject([{ name: "Laptop", online: true }]);
});

test.each([
  ["replaced", "Another browser uses this pairing"],
  ["incompatible", "too far apart in version"],
])("explains the link state %s", async (state, help) => {
  await chromium.worker.evaluate((state) => chrome.storage.session.set({ link: { state } }), state);
  await see(panel, help);
});

test("a revoked browser pairs again, and unpairing revokes it", async () => {
  await hub.api("DELETE", `/browsers/${(await lastTask())?.browser_id}`);
  await see(panel, "The hub has revoked this browser");
  await pairWith(await newCode());
  await see(panel, "Connected");
  await link(panel, "Settings").click();
  await button(panel, "Unpair").click();
  await button(panel.getByRole("dialog"), "Unpair").click();
  await see(panel, "Pair this browser");
  expect(await hub.list("/browsers")).toEqual([]);
});
