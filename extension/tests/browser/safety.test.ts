// The gate as the user meets it: its card, its notification and its settings, in the real side panel.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Backend, Browser, Policy, Settings, ToolResult } from "../../src/gen/api/types.gen";
import { button, card, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { call, say, startModel, startShop } from "../rig/servers";

const hub = new Hub();
const [model, shop, chromium] = await Promise.all([startModel(), startShop(), startChromium(), hub.start()]);
const { tab } = chromium;
let panel: Page;
let backend: Backend;

beforeAll(async () => {
  await tab.goto(shop.url);
  await tab.setContent(`<label>Message <textarea>One Assam, please</textarea></label>
    <button onclick="document.title = 'sent'">Send</button> <button onclick="document.title = 'deleted'">Delete</button>`);
  backend = await hub.addBackend(model);
  panel = await chromium.pairedPanel(hub);
});
cleanUp(hub, chromium, model, shop);

const policy = () => hub.api<Policy>("GET", "/policy");

async function clickDelete(): Promise<ToolResult> {
  const [browser] = await hub.list<Browser>("/browsers");
  return hub.api("POST", `/browsers/${browser?.id}/tools/click_element`, { text: "Delete" });
}

test("a step shows what it will do, is allowed for its site, and that is revoked", async () => {
  model.script([call("click_element", { text: "Send" })], [say("It is sent.")]);
  await field(panel, "Your goal").fill("Ask for tea");
  await button(panel, "Send").click();
  const step = card(panel, "Approval needed");
  for (const text of ["Send a message or publish", 'button "Send"', shop.url, "One Assam, please"])
    await see(step, text);
  await review(panel, "panel-step");
  await button(step, "Always for this site").click();
  await see(panel, "It is sent.");
  expect(await tab.title()).toBe("sent");

  await link(panel, "Settings").click();
  const grants = card(panel, "Allowed without asking");
  await see(grants, "127.0.0.1 · Always");
  await review(panel, "panel-safety");
  await button(grants, "Revoke").click();
  await see(grants, "is listed here");
});

test("a direct call is refused in the panel, and allowed from its notification", async () => {
  const refused = clickDelete();
  const step = card(panel, "Approval needed");
  await see(step, "Critical");
  expect(await step.getByRole("button").allTextContents()).toEqual(["Allow once", "Reject"]);
  await button(step, "Reject").click();
  expect(await refused).toMatchObject({ ok: false, fault: "blocked" });

  const notifications = () => chromium.worker.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await expect.poll(notifications).toEqual([]);
  const allowed = clickDelete();
  await expect.poll(notifications).toEqual(["direct"]);
  // No pointer reaches a system's notification, so its event is raised in the worker.
  await chromium.worker.evaluate("chrome.notifications.onButtonClicked.dispatch('direct', 0)");
  expect(await allowed).toMatchObject({ ok: true });
  expect(await tab.title()).toBe("deleted");
});

test("a step is approved on the admin page, at a phone's width", async () => {
  const phone = chromium.watch(await chromium.context.newPage());
  await phone.setViewportSize({ width: 360, height: 740 });
  await phone.goto(`${hub.namedUrl}/${/#setup=\S+/.exec(hub.printed)}`);
  await field(phone, "Name").fill("admin");
  await field(phone, "Password").fill("a long password");
  await button(phone, "Create the admin").click();
  await see(phone, "Others on this network can read");
  await phone.goto(`${hub.namedUrl}/#/chat`);
  await tab.evaluate("document.title = 'kept'");
  const allowed = clickDelete();
  await button(card(phone, "Approval needed"), "Allow once").click();
  expect(await allowed).toMatchObject({ ok: true });
  expect(await tab.title()).toBe("deleted");
  await phone.close();
});

test("sets the mode, limits, hours and pacing, and leads to the backend's form", async () => {
  await field(panel, "Default mode").selectOption("autonomous");
  await expect.poll(async () => (await hub.api<Settings>("GET", "/settings")).mode).toBe("autonomous");
  expect(await link(panel, "Change the model").getAttribute("href")).toBe(`${hub.url}/#/backends/${backend.id}`);

  const limits = card(panel, "Limits");
  await field(limits, "Actions a day").fill("300");
  await field(limits, "Minutes at a stretch").fill("45");
  await field(limits, "Active from").fill("07:30");
  await field(limits, "Active until").fill("22:00");
  await field(limits, "Time zone").selectOption("Europe/Lisbon");
  await limits.getByRole("checkbox").check();
  await button(limits, "Save limits").click();
  await see(limits, "Saved");
  await review(panel, "panel-limits");
  expect(await policy()).toMatchObject({
    timezone: "Europe/Lisbon",
    limits: { daily_actions: 300, run_minutes: 45, from: "07:30", until: "22:00", pacing: true },
  });
});

test("blocks LinkedIn in one click, gives a site the careful profile and edits the lists", async () => {
  const careful = card(panel, "Careful sites");
  await see(careful, "The terms of linkedin.com forbid automation");
  await field(careful, "Site to be careful on").fill("https://www.jobs.test/feed");
  await button(careful, "Add").click();
  await careful.getByText("jobs.test").click();
  await field(careful, "Mode on this site").selectOption("supervised");
  await review(panel, "panel-careful");
  await button(careful, "Save limits").click();
  await see(careful, "Saved");
  await button(careful, "Block linkedin.com").click();
  await see(card(panel, "Blocked sites"), "linkedin.com");

  const allowed = card(panel, "Allowed sites");
  await field(allowed, "Site to allow").fill("a.test, b*.test");
  await button(allowed, "Add").click();
  await see(allowed.getByRole("alert"), "is not a site");
  await field(allowed, "Site to allow").fill("a.test, b.test");
  await button(allowed, "Add").click();
  await button(allowed, "Remove a.test").click();
  await expect.poll(policy).toMatchObject({
    allow: ["b.test"],
    block: ["linkedin.com"],
    sites: [{ site: "linkedin.com" }, { site: "jobs.test", mode: "supervised", limits: { daily_actions: 50 } }],
  });
});

test("stores a secret without showing it again, asks before it replaces it, and removes it", async () => {
  await link(panel, "Settings").click();
  const secrets = card(panel, "Secrets");
  await field(secrets, "Secret’s name").fill("shop_password");
  await field(secrets, "Its application or site").fill("https://shop.test:8443/till");
  await field(secrets, "Its account").fill("ada@shop.test");
  await field(secrets, "Value").fill("open sesame");
  await button(secrets, "Store secret").click();
  await see(secrets, "For ada@shop.test, at https://shop.test:8443/till/");
  await expect.poll(() => field(secrets, "Value").inputValue()).toBe("");
  const first = await hub.list("/secrets");
  await button(secrets, "Change value").click();
  await review(panel, "secrets");
  await field(secrets, "Value").fill("close sesame");
  await button(secrets, "Store secret").click();
  await see(panel.getByRole("dialog"), "Replace shop_password?");
  await review(panel, "secret-replace");
  expect(await hub.list("/secrets")).toEqual(first);
  await button(panel.getByRole("dialog"), "Replace secret").click();
  await expect.poll(() => field(secrets, "Value").inputValue()).toBe("");
  expect(await hub.list("/secrets")).not.toEqual(first);
  await button(secrets, "Remove").click();
  await button(panel.getByRole("dialog"), "Remove").click();
  await expect.poll(() => hub.list("/secrets")).toEqual([]);
});
