// Memory as its user meets it: suggestions, capture, the chat's note and the Memory view, in the real side panel.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Hit } from "../../src/gen/api/types.gen";
import { button, downloadBy, field, link, picture, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { say, serve, startModel } from "../rig/servers";

const prose =
  "<p>The hills are steep, and the mornings are full of mist, so the leaves grow slowly and keep their sweetness until the first harvest of the year in May.</p>";
const pages: Record<string, string> = {
  "/essay": `<h1>Growing sencha</h1><p>Marker paragraph.</p>${prose.repeat(12)}<label>Note <input value="my draft"></label>`,
  "/kettle": `<h1>Kettle</h1><p>It costs $30.</p><button>Add to cart</button>`,
  "/contact": `<form><input aria-label="Name"><input aria-label="Town"><textarea aria-label="Message"></textarea></form>`,
  "/prices": `<table><tr><th>Tea<th>Price${"<tr><td>Assam<td>4.20".repeat(4)}</table>`,
  "/door": `<p>Members only.</p><input type="password" aria-label="Word">`,
  "/till": `<p>Your order.</p><iframe srcdoc="<input autocomplete='cc-number'>"></iframe>`,
  "/webmail/": `<p>Inbox: a letter from Ada.</p>`,
};

const hub = new Hub();
const [model, site, chromium] = await Promise.all([
  startModel(),
  serve((request, response) => {
    const path = new URL(request.url ?? "", "http://site").pathname;
    response
      .writeHead(200, { "Content-Type": "text/html" })
      .end(`<title>${path}</title>${pages[path] ?? "<p>Plain.</p>"}`);
  }),
  startChromium(),
  hub.start(),
]);
const { tab } = chromium;
let panel: Page;

beforeAll(async () => {
  await hub.addBackend(model);
  panel = await chromium.pairedPanel(hub);
});
cleanUp(hub, chromium, model, site);

const memories = (query = "") => hub.list<Hit>(`/memories${query}`);
const summarised = async () => (await memories("?type=page_summary")).map(({ title }) => title).sort();

test("suggests what suits the page, with no model", async () => {
  const suited = {
    "/essay": "Summarise this article",
    "/kettle": "What do its reviews say?",
    "/contact": "What does this form ask for?",
    "/prices": "Extract this table",
    "/find?q=tea": "Compare the first five results",
    "/webmail/": "Which messages need my answer?",
  };
  for (const [path, goal] of Object.entries(suited)) {
    await tab.goto(site.url + path);
    await button(panel, goal).waitFor();
  }
  await picture(panel, "panel-suggestions");
  await button(panel, suited["/webmail/"]).click();
  expect(await field(panel, "Your goal").inputValue()).toBe(suited["/webmail/"]);
  expect(model.prompts).toEqual([]);
  expect(await memories()).toEqual([]);
});

test("captures a site once it is switched on, with a toast, but no login, payment or other site", async () => {
  await button(panel, "Switch on").click();
  await tab.locator("errand-overlay").waitFor({ state: "attached" });
  await picture(tab, "toast");
  expect(await summarised()).toEqual(["/webmail/"]);

  // Each has a window of its own, so all are in front at once, and the essay's turn comes after theirs.
  const shunned = [
    `${site.url}/door`,
    `${site.url}/till`,
    `${site.url}/checkout/1`,
    site.url.replace("127.0.0.1", "hub.test"),
  ];
  const windows = await chromium.worker.evaluate(
    (urls) => Promise.all(urls.map(async (url) => (await chrome.windows.create({ url, focused: false }))?.id ?? 0)),
    [...shunned, `${site.url}/kettle`],
  );
  await expect.poll(summarised).toContain("/kettle");
  await tab.goto(`${site.url}/essay`);
  await expect.poll(summarised).toContain("/essay");
  expect(await summarised()).toEqual(["/essay", "/kettle", "/webmail/"]);
  expect(await memories("?q=draft")).toEqual([]);
  await chromium.worker.evaluate((ids) => Promise.all(ids.map((id) => chrome.windows.remove(id))), windows);
});

test("answers from the captured summary, and shows that it did", async () => {
  model.script([say("In May.")]);
  await field(panel, "Your goal").fill("When is the harvest?");
  await field(panel, "Your goal").press("Enter");
  await see(panel, "In May.");
  expect(model.prompts.at(-1)).toContain("This is the page's summary from");
  await panel.getByText("Used 1 memory").click();
  await see(panel, "Growing sencha");
  await picture(panel, "panel-memories-used");
});

test("offers a preference, shows what it replaces, undoes that, and draws an answer's Markdown", async () => {
  const preferred = async () => (await memories("?type=preference")).map(({ text }) => text).sort();
  const send = async (goal: string) => {
    await field(panel, "Your goal").fill(goal);
    await field(panel, "Your goal").press("Enter");
  };
  const card = (name: string) => panel.getByRole("group", { name, exact: true }).last();

  model.script([say("Take **seat 12A**, which costs `40` euros:\n\n- by the wing\n- near the exit")]);
  await send("I prefer window seats. Which one is free?");
  await see(card("Remember this?"), "I prefer window seats");
  expect(await preferred()).toEqual([]);
  await picture(panel, "panel-memory-offer");
  await button(card("Remember this?"), "Remember").dblclick();
  await see(card("Remembered"), "I prefer window seats");

  await send("Remember that I prefer aisle seats");
  await see(card("Remembered"), "Replaces: I prefer window seats");
  expect(await preferred()).toEqual(["I prefer aisle seats"]);
  await review(panel, "panel-memory-replaced");
  await button(card("Remembered"), "Undo").click();
  await expect.poll(preferred).toEqual(["I prefer window seats"]);

  await send("I no longer prefer window seats");
  await see(card("Forgotten"), "I prefer window seats");
  expect(await preferred()).toEqual([]);
  await button(card("Forgotten"), "Undo").click();
  await expect.poll(preferred).toEqual(["I prefer window seats"]);
  await button(card("Remember this?"), "Remember").click();
  await expect.poll(preferred).toEqual(["I prefer aisle seats"]);

  await link(panel, "Memory").click();
  await see(panel.locator("strong"), "seat 12A");
  await review(panel, "panel-memory-cards");
  await button(panel, "Keep both").click();
  await expect.poll(preferred).toEqual(["I prefer aisle seats", "I prefer window seats"]);
  for (const { id } of await memories("?type=preference")) await hub.api("DELETE", `/memories/${id}`);
});

test("searches, pins, edits, deletes, exports, forgets and imports", async () => {
  await link(panel, "Memory").click();
  await button(panel, "Add").click();
  await field(panel, "Text").fill("I prefer <b>thé vert</b>");
  await button(panel, "Save").click();
  await see(panel, "I prefer <b>thé vert</b>");
  await review(panel, "panel-memory");
  await field(panel, "Search memories").fill("VERT");
  await expect.poll(() => panel.locator("mark").allTextContents()).toEqual(["vert"]);
  await button(panel, "Pin").click();
  await button(panel, "Unpin").waitFor();
  await button(panel, "Edit").click();
  await field(panel, "Text").fill("I prefer oolong");
  await button(panel, "Save").click();
  await see(panel, "No memory matches");
  await field(panel, "Search memories").fill("");
  await field(panel, "Kind").selectOption("Preference");
  await expect.poll(() => button(panel, "Delete").count()).toBe(1);
  await see(panel, "I prefer oolong");
  await button(panel, "Delete").click();
  await button(panel.getByRole("dialog"), "Delete").click();
  await expect.poll(() => memories("?q=oolong")).toEqual([]);

  await link(panel, "Manage").click();
  await field(panel, "Conversation").fill("30");
  const keep_days = { preference: 0, extracted_data: 7, page_summary: 90, workflow_learning: 0, conversation: 0 };
  await hub.api("PATCH", "/memory/settings", { keep_days });
  await link(panel, "Memories").click();
  await link(panel, "Manage").click();
  await button(panel, "Save").click();
  await see(panel, /^Saved$/);
  expect(await hub.api("GET", "/memory/settings")).toMatchObject({ keep_days: { ...keep_days, conversation: 30 } });
  await review(panel, "panel-memory-settings");
  const count = (await memories()).length;
  const { name, bytes } = await downloadBy(button(panel, "Export"));

  await link(panel, "Memories").click();
  await field(panel, "Site").selectOption("127.0.0.1");
  await button(panel, "Forget this site").click();
  await button(panel.getByRole("dialog"), "Forget this site").click();
  await see(panel, "Nothing remembered yet");

  await link(panel, "Manage").click();
  await panel.locator("input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer: bytes });
  await see(panel, `Added: ${count}.`);
});
