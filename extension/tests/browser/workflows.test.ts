// A workflow's life in the real side panel: recorded by hand, replayed, edited, run for a table and on a visit.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Task, Workflow } from "../../src/gen/api/types.gen";
import { button, card, downloadBy, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { chooseFor } from "../rig/editor";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { servePages } from "../rig/servers";

const PASSWORD = "plum-stone-42";
const FORMAT = { kind: "errand-workflow", format: 1 };
const pages: Record<string, string> = {
  "/": `<label>Guest <input id="guest"></label><label>Room <select id="room"><option>Attic<option>Cellar</select></label>
    <label><input type="checkbox" id="late"> Late arrival</label>
    <button onclick="location = '/next?' + [guest.value, room.value, late.checked]">Go on</button>`,
  "/next": `<iframe src="/frame"></iframe><a href="/tab" target="_blank">Terms</a>`,
  "/frame": `<button onclick="fetch('/hit?' + parent.location.search.slice(1)); this.after('Booked')">Book</button>`,
  "/tab": `<button onclick="fetch('/hit?agreed')">Agree</button>`,
  "/enter": `<label>Password <input type="password"></label>`,
  "/inbox": `<ul><li><b>News</b> <i>A</i> <button>Bin</button><li><b>Ana</b> <button>Bin</button>
    <li><b>News</b> <i>B</i> <button>Bin</button></ul>`,
};
const hub = new Hub();
const [site, chromium] = await Promise.all([servePages((path) => pages[path]), startChromium(), hub.start()]);
const { hits } = site;
const { tab } = chromium;
let panel: Page;

beforeAll(async () => {
  await tab.goto(site.url);
  panel = await chromium.pairedPanel(hub);
  await hub.api("PATCH", "/settings", { mode: "autonomous" });
});
cleanUp(hub, chromium, site);

const tasks = () => hub.list<Task>("/tasks");

async function expectHits(...wanted: string[]) {
  await expect.poll(() => hits.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(wanted.length);
  expect(hits.splice(0)).toEqual(wanted);
}

async function record(name: string, errand: () => Promise<void>) {
  await link(panel, "Workflows").click();
  await button(panel, "Record by hand").click();
  await marked(tab);
  await errand();
  await field(panel, "Name").fill(name);
  await review(panel, "workflow-recording");
  await button(panel, "Stop and save").click();
  await panel.getByRole("heading", { name }).waitFor();
}

const marked = (page: Page) => page.locator("errand-overlay").waitFor({ state: "attached" });

/** A frame shows no mark, so its page script is asked. */
const listeningFrames = () =>
  chromium.worker.evaluate(async () => {
    const [front] = await chrome.tabs.query({ url: "http://127.0.0.1/next*" });
    const target = { tabId: front?.id ?? -1, allFrames: true };
    const frames = await chrome.scripting.executeScript({ target, func: () => "errandInjected" in globalThis });
    return frames.map(({ result }) => result);
  });

/** A dialog covers the tabs, so this goes as a notification or the popup leads, and returns by Back. */
async function visitActivityAndReturn() {
  await panel.evaluate(() => location.assign("#/activity"));
  await panel.getByRole("heading", { name: "Activity", level: 1 }).waitFor();
  expect(await panel.getByRole("dialog").count()).toBe(0);
  await panel.evaluate(() => history.back());
  await panel.getByRole("dialog").waitFor();
}

async function open(name: string) {
  await link(panel, "Workflows").click();
  await panel.getByRole("link", { name }).click();
}

test("records by hand across pages, frames and tabs, and replays with other values and no model", async () => {
  await record("Book a room", async () => {
    await field(tab, "Guest").pressSequentially("Ada");
    await tab.locator("select").press("ArrowDown");
    await tab.getByText("Late arrival").click();
    await button(tab, "Go on").click();
    await tab.waitForURL(/next/);
    await marked(tab);
    await expect.poll(listeningFrames).toEqual([true, true]);
    await tab.frameLocator("iframe").getByRole("button").click();
    const [terms] = await Promise.all([tab.waitForEvent("popup"), link(tab, "Terms").click()]);
    await marked(terms);
    await button(terms, "Agree").click();
    await see(panel, "Steps: 7");
    await terms.close();
  });
  await expectHits("Ada,Cellar,true", "agreed");
  await tab.locator("errand-overlay").waitFor({ state: "detached" });
  await see(card(panel, "Steps"), "Choose “Cellar” in “Room”");
  await see(card(panel, "Steps"), "Tick “Late arrival”");
  await review(panel, "workflow-detail");

  await field(panel, "Guest").fill("Grace");
  expect(await field(panel, "Room").locator("option").allTextContents()).toEqual(["Attic", "Cellar", "Another…"]);
  await field(panel, "Late arrival").uncheck();
  await button(panel, "Run").click();
  await expectHits("Grace,Cellar,false", "agreed");
  await see(panel, "Open the workflow");
  expect(await tasks()).toMatchObject([{ status: "done", usage: { model_calls: 0 } }]);
}, 180_000);

test("edits steps into a new version, and exports and imports it", async () => {
  await open("Book a room");
  await button(panel, "Edit").click();
  await chooseFor(panel, "7", "Remove");
  await chooseFor(panel, "6", "Remove");
  await chooseFor(panel, "1", "Move down");
  await review(panel, "workflow-editor");
  await open("Book a room");
  await button(card(panel, "Steps"), "Save").click();
  await panel.getByText("Versions").click();
  await see(panel.getByRole("deletion"), "Click “Agree”");

  const { bytes } = await downloadBy(button(panel, "Export"));
  await link(panel, "Workflows").click();
  const copy = Buffer.from(bytes.toString().replace("Book a room", "A copy"));
  await panel.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: copy });
  await panel.getByRole("heading", { name: "A copy" }).waitFor();
  const [imported, original] = await hub.list<Workflow>("/workflows");
  expect(imported?.steps).toEqual(original?.steps);
  expect(imported?.steps.map((step) => step.do)).toEqual(["select", "fill", "fill", "click", "click"]);
});

test("runs for a pasted table, one row first", async () => {
  await button(panel, "Run for a table").click();
  await field(panel, "Or paste cells").fill("Who\tROOM\nCy\tAttic\nDi\tCellar");
  await visitActivityAndReturn();
  await button(panel, "Match the columns").click();
  await field(panel.getByRole("dialog"), "Guest").selectOption("Who");
  await field(panel.getByRole("dialog"), "Late arrival").selectOption("The same in every row");
  await visitActivityAndReturn();
  await review(panel, "workflow-batch");
  await button(panel, "Try the first row").click();
  await expectHits("Cy,Attic,true");
  await button(panel, "Run the rest (1)").click();
  await expectHits("Di,Cellar,true");
  await see(panel, "Done: 2 of 2");
  await panel.getByText("Rows").click();
  await see(panel, "Di");
  await review(panel, "workflow-rows");
}, 180_000);

test("runs on the user's visit, once in its cool-down, and never on the agent's", async () => {
  await field(panel, "Run when I visit 127.0.0.1").click();
  await field(panel, "Minutes between runs").waitFor();
  const before = (await tasks()).length;
  await button(panel, "Run").click();
  await expectHits("Ada,Cellar,true");
  await see(panel, "Open the workflow");
  expect((await tasks()).length).toBe(before + 1);

  await tab.bringToFront();
  await tab.goto(site.url);
  await expectHits("Ada,Cellar,true");
  await expect.poll(async () => (await tasks())[0]?.status).toBe("done");
  const [{ browser_id } = {}] = await tasks();
  expect(await hub.api("POST", "/auto-runs", { browser_id, url: site.url })).toEqual({ items: [] });
  await link(panel, "Workflows").click();
  await see(panel, "Runs on a visit");
  await review(panel, "workflows");
}, 180_000);

test("runs when an app moves to its path, and says so in a toast", async () => {
  const definition = {
    start_url: `${site.url}/tab`,
    steps: [{ do: "click", target: { role: "button", name: "Agree" } }],
  };
  const { id } = await hub.api<Workflow>("POST", "/workflows/import", { ...FORMAT, name: "Agree", ...definition });
  await hub.api("PATCH", `/workflows/${id}`, { auto_run: { host: "127.0.0.1", path: "/inbox", cooldown_minutes: 5 } });
  await tab.goto(`${site.url}/app`);
  // The toast is in a closed shadow root, so it is read as a screen reader would.
  const reader = await chromium.context.newCDPSession(tab);
  const spoken = async () => (await reader.send("Accessibility.getFullAXTree")).nodes.map(({ name }) => name?.value);
  await tab.evaluate(() => history.pushState(null, "", "/inbox/7"));
  await expect.poll(spoken).toContain("Errand is running: Agree");
  await expectHits("agreed");
});

test("the chat offers the kept workflows of the site in front, and no other", async () => {
  const elsewhere = { ...FORMAT, name: "Elsewhere", start_url: "http://hub.test/", steps: [{ do: "read" }] };
  await hub.api("POST", "/workflows/import", elsewhere);
  await button(panel, "New chat").click();
  await link(panel, "Book a room").waitFor();
  expect(await link(panel, "Elsewhere").count()).toBe(0);
  await link(panel, "Book a room").click();
  await panel.getByRole("heading", { name: "Book a room" }).waitFor();
});

test("makes a parameter of a name written in the editor, and schedules the workflow with its value", async () => {
  await button(panel, "Edit").click();
  await field(panel, "Start address").fill(`${site.url}/?floor=\${floor}`);
  await button(card(panel, "Steps"), "Save").click();
  await field(panel, "Floor").fill("3");
  await button(panel, "Schedule").click();
  await see(panel.getByRole("dialog"), "It works on 127.0.0.1");
  await review(panel, "workflow-schedule");
  await button(panel.getByRole("dialog"), "Save").click();
  await link(panel, "Book a room").waitFor();
  expect(await hub.list("/schedules")).toMatchObject([{ params: { floor: "3" } }]);
  await see(panel.getByRole("definition"), /^3$/);
});

test("records the name of a secret in the place of a password", async () => {
  await tab.goto(`${site.url}/enter`);
  await record("Enter", async () => {
    await field(tab, "Password").pressSequentially(PASSWORD);
    await see(panel, "Steps: 1");
    expect(JSON.stringify(await chromium.worker.evaluate(() => chrome.storage.session.get()))).not.toContain("plum");
  });
  await panel.getByLabel(/Value of the secret/).fill(PASSWORD);
  await review(panel, "workflow-secret");
  await button(panel, "Store the secret").click();
  await expect.poll(() => hub.list("/secrets")).toMatchObject([{ site: "127.0.0.1", application: `${site.url}/` }]);
  await see(panel, "It types the secret");
});

test("a schedule warns of a sensitive step that was not approved, until it is saved again", async () => {
  const [[enter], [browser]] = [await hub.list<Workflow>("/workflows"), await hub.list<{ id: string }>("/browsers")];
  await hub.api("POST", "/schedules", { name: "Log in", browser_id: browser?.id, workflow_id: enter?.id, every: "7d" });
  await link(panel, "Schedules").click();
  await panel.getByRole("link", { name: "Log in" }).click();
  await see(panel, "that you have not approved");
  await review(panel, "schedule-unapproved");
  await button(panel, "Edit").click();
  await see(panel, "Enter the secret");
  await button(panel, "Save").click();
  await link(panel, "Enter").waitFor();
  await panel.getByText("that you have not approved").waitFor({ state: "detached" });
  expect((await hub.list("/schedules"))[1]).toMatchObject({ consent: expect.any(String) });
});

test("asks for the password of each account that a run or a table logs in as", async () => {
  const fill = { do: "fill", on_login: true };
  const steps = [
    { ...fill, target: { role: "textbox", name: "User" }, value: `\${user}` },
    { ...fill, target: { role: "textbox", name: "Password" }, secret: "desk" },
  ];
  const params = [{ name: "user", default: "ada" }];
  await hub.api("POST", "/secrets", { name: "desk", site: "127.0.0.1", value: "fig-leaf-7" });
  await hub.api("POST", "/workflows/import", { ...FORMAT, name: "Desk", start_url: site.url, params, steps });
  await open("Desk");
  await see(panel, "For ada, at any application of 127.0.0.1");
  await field(panel, "User").fill("eve");
  await field(panel, "Value of the secret desk for eve").fill("lime-pip-9");
  await review(panel, "workflow-second-account");
  await button(panel, "Store the secret").click();
  await see(panel, `For eve, at ${site.url}/`);
  await button(panel, "Run for a table").click();
  await panel.getByRole("dialog").locator("textarea").fill("user\nada\nEve\nzed");
  await panel.getByRole("dialog").locator("[type=submit]").click();
  await field(panel, "Value of the secret desk for zed").waitFor();
  expect(await button(panel, "Store the secret").count()).toBe(1);
  await review(panel, "batch-accounts");
  await panel.keyboard.press("Escape");
});

test("counts the items of a repeat on the live page, and takes more once a row's text is unticked", async () => {
  const target = { role: "button", name: "Bin", row: ["News"] };
  const steps = [{ do: "each", target, steps: [{ do: "click", target }] }];
  await hub.api("POST", "/workflows/import", { ...FORMAT, name: "Tidy", start_url: `${site.url}/inbox`, steps });
  await open("Tidy");
  await button(panel, "Edit").click();
  await button(panel, "Count the items").click();
  await see(panel, "It would touch 2 of the 3");
  await field(panel, "Only items with “News”").uncheck();
  await button(panel, "Count the items").click();
  await see(panel, "It would touch 3 of the 3");
  await review(panel, "workflow-items");
});

test("the chat proposes the workflow that fits a goal, and runs it only on a click", async () => {
  await hub.api("POST", "/workflows/import", {
    ...FORMAT,
    name: "Put Ada on the guest list",
    start_url: site.url,
    params: [{ name: "guest", default: "Ada" }],
    steps: [{ do: "fill", target: { role: "textbox", name: "Guest" }, value: `\${guest}` }],
  });
  const before = (await tasks()).length;
  await button(panel, "New chat").click();
  await field(panel, "Your goal").fill("Put Grace Hopper on the guest list");
  await field(panel, "Your goal").press("Enter");
  await button(panel, "Ask the model instead").waitFor();
  await review(panel, "workflow-proposal");
  expect(await tasks()).toHaveLength(before);
  const guest = field(panel.getByRole("dialog"), "Guest");
  expect(await guest.inputValue()).toBe("Grace Hopper");
  await guest.fill("Grace B. Hopper");
  await visitActivityAndReturn();
  await button(panel.getByRole("dialog"), "Run").click();
  await expect
    .poll(async () => (await tasks())[0])
    .toMatchObject({ status: "done", replay: { params: { guest: "Grace B. Hopper" } } });
  await see(panel, "Open the workflow");

  await panel.getByRole("button", { name: /^Options for/ }).click();
  await panel.getByRole("menuitem", { name: "Rename" }).click();
  await field(panel, "Name").fill("Half a title");
  await visitActivityAndReturn();
  expect(await field(panel, "Name").inputValue()).toBe("Half a title");
});

test("a replay that is proposed as a schedule runs just once, with the values that the dialog shows", async () => {
  await panel.keyboard.press("Escape");
  await field(panel, "Your goal").fill("Do this every weekday at 8");
  await field(panel, "Your goal").press("Enter");
  await field(panel.getByRole("dialog"), "Guest").fill("Mary");
  await button(panel, "Just run it now").click();
  await expect
    .poll(async () => (await tasks())[0])
    .toMatchObject({ status: "done", replay: { params: { guest: "Mary" } } });
  expect(await panel.getByRole("dialog").count()).toBe(0);
});
