// What a day with the admin page open in the paired browser brings: changes made elsewhere, a tunnel that dies, many
// tabs and another person. The page is open under another name of the hub than the pairing's, over plain HTTP.
import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Backend, Invitation, Pairing, Policy, Schedule, Task, Workflow } from "../../src/gen/api/types.gen";
import { button, card, field, link, picture, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { call, pause, say, serve, startModel, startShop } from "../rig/servers";

const KEY = "the-model-key";
const PASSWORD = "a long password";
const hub = new Hub();
const keysSeen: (string | undefined)[] = [];
const [model, moved, deadTunnel, shop, till, chromium] = await Promise.all([
  startModel(KEY),
  startModel(KEY),
  serve((request, response) => {
    keysSeen.push(request.headers.authorization);
    response.writeHead(404, { "Ngrok-Error-Code": "ERR_NGROK_3200" }).end();
  }),
  startShop(),
  serve((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end("<button id=pay>Pay now</button>"),
  ),
  startChromium(),
  hub.start(),
]);
const settings = { model: "small-3b", api_key: KEY, tool_mode: "native" };
const colab = await hub.api<Backend>("POST", "/backends", { name: "Colab", url: model.url, ...settings });
await hub.api("PATCH", "/settings", { mode: "autonomous" });
const panel = await chromium.openPanel();
const page = chromium.watch(await chromium.context.newPage());
await page.setViewportSize({ width: 1100, height: 760 });

cleanUp(hub, chromium, model, moved, deadTunnel, shop, till);

const open = (view: string) => link(page.getByRole("navigation"), view).click();
const policy = () => hub.api<Policy>("GET", "/policy");
const setAddress = (url: string) => hub.api("PATCH", `/backends/${colab.id}`, { url });
const { browserId } = hub;
const statusOf = async ({ id }: Task) => (await hub.api<Task>("GET", `/tasks/${id}`)).status;

async function startTask(wish: object = {}): Promise<Task> {
  return hub.api("POST", "/tasks", {
    goal: "What is this?",
    browser_id: await browserId(),
    start_url: shop.url,
    ...wish,
  });
}

async function send(screen: Page, text: string) {
  await field(screen, "Your goal").fill(text);
  await field(screen, "Your goal").press("Enter");
}

/** A press as slow as a person's. `meanwhile` happens while the button is down. */
async function pressSlowly(control: Locator, meanwhile: () => Promise<unknown>) {
  await control.hover();
  await page.mouse.down();
  await meanwhile();
  await page.mouse.up();
}

test("the pairing form says why a download has not paired", async () => {
  await chromium.worker.evaluate(() => chrome.storage.local.set({ downloadUsed: true }));
  await see(panel, "The pairing in this download has been used");
  await field(panel, "Pairing code").fill((await hub.api<Pairing>("POST", "/pairings")).code);
  await button(panel, "Pair").click();
  await see(panel, "Connected");
});

test("a task started on the admin page works in another tab, and its approval and answer show", async () => {
  await page.goto(`${hub.namedUrl}/${/#setup=\S+/.exec(hub.printed)}`);
  await field(page, "Name").fill("admin");
  await field(page, "Password").fill(PASSWORD);
  await button(page, "Create the admin").click();
  await open("Chat");
  await see(page, "Open Wikipedia");
  expect(await button(page, "Summarise this page").count()).toBe(0);
  model.script(
    [say("I run errands.")],
    [say("Since you ask.")],
    [call("click_element", { selector: "#pay" })],
    [say("Pressed.")],
  );
  await send(page, "What can you do?");
  await see(page, "I run errands.");
  await expect.poll(async () => (await hub.list<Task>("/tasks"))[0]?.status).toBe("done");
  await send(page, "And why?");
  await see(page, "Since you ask.");
  await expect.poll(async () => (await hub.list<Task>("/tasks"))[0]?.status).toBe("done");
  await send(page, `Press the button on ${till.url}`);
  await button(page, "Reject").waitFor();
  expect(page.url()).toBe(`${hub.namedUrl}/#/chat`);
});

test("Home shows an approval with no default backend, and on a phone its buttons are large and apart", async () => {
  await hub.api("PATCH", "/settings", { acting_backend_id: "" });
  await open("Home");
  await see(page, "Let’s get Errand ready");
  await page.setViewportSize({ width: 360, height: 760 });
  const [allow, reject] = await Promise.all([
    page.locator(".decisions button").first().boundingBox(),
    button(page, "Reject").boundingBox(),
  ]);
  expect(Math.min(allow?.height ?? 0, reject?.height ?? 0)).toBeGreaterThanOrEqual(44);
  expect(reject?.y).toBeGreaterThan((allow?.y ?? 0) + 44);
  await page.setViewportSize({ width: 1100, height: 760 });
  await picture(page, "everyday-home-approval");
  await hub.api("PATCH", "/settings", { acting_backend_id: colab.id });
  await open("Chat");
  await page.locator(".decisions button").first().click();
  await see(page, "Pressed.");
});

test("forms follow changes made elsewhere, keep their edits over a visit, and save only those", async () => {
  await open("Settings");
  await field(page, "Step limit").fill("12");
  const limits = card(page, "Limits");
  await field(limits, "Minutes at a stretch").fill("45");
  await open("Home");
  await open("Settings");

  await panel.evaluate(() => location.assign("#/settings"));
  await field(panel, "Default mode").selectOption("supervised");
  await field(card(panel, "Limits"), "Actions a day").fill("40");
  await button(card(panel, "Limits"), "Save limits").click();
  await hub.api("POST", "/webhooks", { url: "https://ntfy.test/errands-of-ada-x7k2" });
  await see(page, "ntfy.test/…x7k2");
  await expect.poll(() => field(limits, "Actions a day").inputValue()).toBe("40");
  await expect.poll(() => field(page, "Default mode").inputValue()).toBe("supervised");
  await picture(page, "everyday-settings");

  const [saving] = await Promise.all([page.waitForRequest(/settings$/), button(page, "Save").click()]);
  expect(saving.postDataJSON()).toEqual({ step_limit: 12 });
  await button(limits, "Save limits").click();
  await expect.poll(async () => (await policy()).limits).toEqual({ daily_actions: 40, run_minutes: 45 });
  await hub.api("PATCH", "/policy", { mode: "autonomous", limits: {} });
  for (const { id } of await hub.list<{ id: string }>("/webhooks")) await hub.api("DELETE", `/webhooks/${id}`);
});

test("a site's name is asked about, and a refusal is in plain words", async () => {
  const blocked = card(page, "Blocked sites");
  await field(blocked, "Site to block").fill("Facebook");
  await button(blocked, "Add").click();
  await see(blocked, "Do you mean facebook.com?");
  expect((await policy()).block).toEqual([]);
  await picture(page, "everyday-site-name");
  await button(blocked, "Yes, add that").click();
  await expect.poll(async () => (await policy()).block).toEqual(["facebook.com"]);

  await open("Chat");
  await page.locator("input[type=file]").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.of() });
  await see(page, "The file is empty.");
});

test("a schedule's form saves only what was edited", async () => {
  const wish = { name: "Tea", goal: "Read the prices", browser_id: await browserId(), cron: "0 8 1 1 *" };
  const { id } = await hub.api<Schedule>("POST", "/schedules", wish);
  await page.goto(`${hub.namedUrl}/#/schedules/${id}`);
  await button(page, "Edit").click();
  await field(page, "Name (optional)").fill("Prices");
  await hub.api("PUT", `/schedules/${id}`, { ...wish, mode: "assistive", cron: "0 9 2 2 *" });
  await expect.poll(() => field(page, "Mode").inputValue()).toBe("assistive");
  await button(page, "Save").click();
  await button(page, "Edit").waitFor();
  await expect
    .poll(() => hub.list("/schedules"))
    .toMatchObject([{ name: "Prices", mode: "assistive", cron: "0 9 2 2 *" }]);
});

test("a schedule's values are merged one by one, and those that its form showed stay its own", async () => {
  const flow = await hub.api<Workflow>("POST", "/workflows/import", {
    kind: "errand-workflow",
    format: 1,
    name: "Post",
    start_url: `${shop.url}/?q=\${title}+\${tags}+\${board}`,
    params: ["title", "tags", "board"].map((name) => ({ name, default: "usual" })),
    steps: [{ do: "read" }],
  });
  const wish = { name: "Post", workflow_id: flow.id, browser_id: await browserId(), cron: "0 8 1 1 *" };
  const { id } = await hub.api<Schedule>("POST", "/schedules", { ...wish, params: { title: "Old", tags: "old" } });
  await page.goto(`${hub.namedUrl}/#/schedules/${id}`);
  await see(page, "Follows the workflow’s default");
  await button(page, "Edit").click();
  await field(page, "Title").fill("New");
  await field(page, "Cron line").fill("0 9 1 1 *");
  await hub.api("PUT", `/schedules/${id}`, { ...wish, timezone: "Asia/Tokyo", params: { title: "Old", tags: "new" } });
  await expect.poll(() => field(page, "Tags").inputValue()).toBe("new");
  await button(page, "Save").click();
  await button(page, "Edit").waitFor();
  expect(await hub.api("GET", `/schedules/${id}`)).toMatchObject({
    cron: "0 9 1 1 *",
    timezone: "Asia/Tokyo",
    params: { title: "New", tags: "new", board: "usual" },
  });
  expect(await page.getByText("Follows the workflow’s default").count()).toBe(0);
});

test("a workflow's editor and its rule for visits undo nothing that was changed elsewhere", async () => {
  const path = `/workflows/${(await hub.list<Workflow>("/workflows?kind=kept"))[0]?.id}`;
  const auto_run = { host: "visited.test", cooldown_minutes: 5 };
  await hub.api("PATCH", path, { auto_run });
  await link(page, "Post").click();
  await field(page, "Minutes between runs").fill("7");
  await button(page, "Edit").click();
  await field(page, "Board, unless a run gives another").fill("other");
  await hub.api("PATCH", path, { name: "Publish", auto_run: { ...auto_run, path: "/new" } });
  await expect.poll(() => field(page, "Name").inputValue()).toBe("Publish");
  await button(card(page, "Steps"), "Save").click();
  await button(page, "Edit").waitFor();
  await field(page, "Minutes between runs").press("Enter");
  await expect
    .poll(() => hub.api("GET", path))
    .toMatchObject({ name: "Publish", version: 2, auto_run: { path: "/new", cooldown_minutes: 7 } });
});

test("half a memory outlasts the browser's Back", async () => {
  await open("Memory");
  await button(page, "Add").click();
  await field(page, "Text").fill("I prefer");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await open("Memory");
  expect(await field(page, "Text").inputValue()).toBe("I prefer");
  await button(page, "Cancel").click();
});

test("a pasted address is saved by one slow click, and gets the stored key no sooner", async () => {
  await page.goto(`${hub.namedUrl}/#/backends/${colab.id}`);
  await page.getByRole("radio").first().waitFor();
  await hub.api("PATCH", `/backends/${colab.id}`, { temperature: 0.9 });
  await field(page, "Address").fill(deadTunnel.url);
  await button(page, "Save").scrollIntoViewIfNeeded();
  const before = await button(page, "Save").boundingBox();
  await field(page, "Model").focus();
  await button(page, "List the models").click();
  await see(page, "only when you save or test");
  await button(page, "Save").scrollIntoViewIfNeeded();
  expect(await button(page, "Save").boundingBox()).toEqual(before);
  await picture(page, "everyday-new-address");
  await pressSlowly(button(page, "Save"), async () => {
    expect(keysSeen).toEqual([]);
    await page.evaluate(() => document.querySelector("form")?.style.setProperty("padding-top", "80px"));
  });
  await expect.poll(() => hub.list("/backends")).toMatchObject([{ url: `${deadTunnel.url}/v1`, temperature: 0.9 }]);
});

test("the outage notice takes the new address, and every waiting task goes on", async () => {
  const tasks = [await startTask(), await startTask()];
  await open("Home");
  await see(page, "The ngrok tunnel is offline");
  await review(page, "everyday-outage");
  moved.script();
  await field(page, "New address of Colab").fill(moved.url);
  await open("Memory");
  await page.getByRole("heading", { name: "Memory", level: 1 }).waitFor();
  await open("Home");
  await button(page, "Use it").click();
  await expect.poll(() => Promise.all(tasks.map(statusOf))).toEqual(["done", "done"]);
});

test("a task leaves a backend that has gone silent for an address that is pasted into the panel's chat box", async () => {
  const silence = pause();
  moved.script([say("Let me"), silence.held]);
  model.script([say("A tea shop.")]);
  const tab = await chromium.context.newPage();
  await tab.goto(shop.url);
  await panel.evaluate(() => location.assign("#/chat"));
  await send(panel, "What is this?");
  await see(panel, "Let me");
  await send(panel, `${model.url}/v1`);
  await see(panel, "Is this the new address of Colab?");
  await picture(panel, "everyday-offer");
  const [form] = await Promise.all([chromium.context.waitForEvent("page"), button(panel, "Use this address").click()]);
  await field(form, "Name").fill("admin");
  await field(form, "Password").fill(PASSWORD);
  await button(form, "Log in").click();
  await see(form, "Is this the new address of Colab?");
  await see(form, `${model.url}/v1`);
  expect(await hub.list("/backends")).toMatchObject([{ url: `${moved.url}/v1` }]);
  await Promise.all([form.waitForEvent("close"), button(form, "Use this address").click()]);
  await see(panel, "A tea shop.");
  silence.release();
  await tab.close();
});

test("a new backend that has passed its test shows as working, and takes over the waiting task", async () => {
  await setAddress(deadTunnel.url);
  const task = await startTask();
  await see(page, "The ngrok tunnel is offline");
  await open("Backends");
  await link(page, "Add a backend").click();
  await field(page, "Address").fill(moved.url);
  await field(page, "API key").fill(KEY);
  await field(page, "Model").fill("large-70b");
  moved.script([call("navigate", { url: shop.url })]);
  await button(page, "Test").click();
  await see(page, "It works");
  await picture(page, "everyday-new-default");
  const slow = pause();
  moved.script([slow.held]);
  await button(page, "Save").click();
  await see(card(page, "large-70b"), "Working");
  slow.release();
  await expect.poll(() => statusOf(task)).toBe("done");
});

test("a task whose own backend was removed goes on with the default only at a click that names it", async () => {
  const attic = await hub.api<Backend>("POST", "/backends", { name: "Attic", url: deadTunnel.url, ...settings });
  const task = await startTask({ backend_id: attic.id });
  const elsewhere = panel.getByRole("button", { name: /Another task needs you/ });
  await elsewhere.waitFor();
  await send(panel, model.url);
  await see(panel, "Is this the new address of Attic?");
  await panel.keyboard.press("Escape");
  await elsewhere.click();
  await field(panel, "New address of Attic").waitFor();
  await hub.api("DELETE", `/backends/${attic.id}`);
  await button(panel, "Go on with large-70b").waitFor();
  expect(await statusOf(task)).toBe("error");
  await picture(panel, "everyday-go-on-with");
  moved.script([say("Taken over.")]);
  await button(panel, "Go on with large-70b").click();
  await see(panel, "Taken over.");
  expect(JSON.parse(moved.prompts.at(-1) ?? "")).toMatchObject({ model: "large-70b" });
});

test("eight tabs work over plain HTTP", async () => {
  const tabs = await Promise.all(Array.from({ length: 7 }, () => chromium.context.newPage()));
  for (const tab of tabs) {
    await tab.goto(`${hub.namedUrl}/#/backends`);
    await card(tab, "Colab").waitFor();
  }
  await hub.api("PATCH", `/backends/${colab.id}`, { name: "Renamed" });
  for (const tab of tabs) await card(tab, "Renamed").waitFor();
  await Promise.all(tabs.map((tab) => tab.close()));
});

test("an invitation shows its name, and the next person sees nothing of the first one's text", async () => {
  await open("Chat");
  await field(page, "Your goal").fill("My private goal");
  await field(panel, "Your goal").fill("My private goal");
  const other = await chromium.context.newPage();
  const invitation = await hub.api<Invitation>("POST", "/people", { name: "Zoë Ng" });
  await other.goto(invitation.link.url.replace(hub.url, hub.namedUrl));
  await expect.poll(() => field(other, "Name").inputValue()).toBe("Zoë Ng");
  await picture(other, "everyday-invitation");
  await field(other, "Password").fill(PASSWORD);
  await button(other, "Set the password").click();
  for (const tab of [other, page]) await see(tab.getByRole("navigation"), "Zoë Ng");
  await other.close();
  expect(await field(page, "Your goal").inputValue()).toBe("");

  const { code } = await page.evaluate(async () => (await fetch("/api/v1/pairings", { method: "POST" })).json());
  await hub.api("DELETE", `/browsers/${await browserId()}`);
  await field(panel, "Pairing code").fill(code);
  await button(panel, "Pair").click();
  await see(panel, "Connected");
  expect(await field(panel, "Your goal").inputValue()).toBe("");
});

test("a member who meets an outage is told to ask an admin", async () => {
  await hub.api("PATCH", "/settings", { acting_backend_id: colab.id });
  await send(panel, "What is this?");
  await see(panel, "Ask an admin of this hub");
  expect(await panel.getByRole("status").locator("a, input").count()).toBe(0);
  await picture(panel, "everyday-member");
});

test("a refusal of the validator's is in the user's language", async () => {
  await page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["pt-BR"] }));
  await page.goto(`${hub.namedUrl}/#/account`);
  await page.reload();
  await field(page, "Nome").fill(" ");
  await field(page, "Nome").press("Enter");
  await see(page, "“Nome” não pode ficar vazio.");
});
