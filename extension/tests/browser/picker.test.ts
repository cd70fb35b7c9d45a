// Pointing at values and lists from the real side panel: while recording, and for a watch.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Approval, Task, Workflow } from "../../src/gen/api/types.gen";
import { button, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { pointAt } from "../rig/editor";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { servePages } from "../rig/servers";

const orders = [
  ["A-1", "Ada Byron", "$50.00"],
  ["A-2", "Bo Lind", "$150.00"],
];

function pageAt(path: string): string {
  const [number, who] = orders.find(([own]) => path.endsWith(`/${own}`)) ?? [];
  if (path.startsWith("/frame/"))
    return `<dl><dt>Town<dd>Town of ${number}<dt>Secret<dd><input type="password" autocomplete="new-password"></dl>`;
  if (number)
    return `<h1 onclick="fetch('/hit?clicked')">Order of ${who}</h1><iframe src="/frame/${number}"></iframe><label>Note <input id="note"></label>
      <button onclick="fetch('/hit?' + note.value, { method: 'POST' }).then(() => this.after('Noted'))">Add</button>`;
  const rows = orders.map(([own, name, sum]) => `<tr><td><a href="/order/${own}">${own}</a><td>${name}<td>${sum}`);
  return `<table onclick="fetch('/hit?clicked')"><tr><th>No<th>Customer<th>Amount due${rows.join("")}</table>`;
}

const hub = new Hub();
const [site, chromium] = await Promise.all([servePages(pageAt), startChromium(), hub.start()]);
const { hits } = site;
const { tab } = chromium;
let panel: Page;

beforeAll(async () => {
  await tab.goto(site.url);
  panel = await chromium.pairedPanel(hub);
  await hub.api("PATCH", "/settings", { mode: "autonomous" });
});
cleanUp(hub, chromium, site);

const dialog = () => panel.getByRole("dialog");

async function run(id: string): Promise<Task> {
  const [browser] = await hub.list<{ id: string }>("/browsers");
  const started = await hub.api<Task>("POST", `/workflows/${id}/runs`, { browser_id: browser?.id });
  async function ended() {
    for (const approval of await hub.list<Approval>("/approvals")) {
      await hub.api("POST", `/approvals/${approval.id}`, { approve: true });
    }
    return (await hub.api<Task>("GET", `/tasks/${started.id}`)).ended_at;
  }
  await expect.poll(ended, { timeout: 60_000 }).toBeTruthy();
  return hub.api<Task>("GET", `/tasks/${started.id}`);
}

test("what is shown for one row of a picked list is done once for each row that fits", async () => {
  await link(panel, "Workflows").click();
  await button(panel, "Record by hand").click();
  await button(panel, "Pick a list").click();
  await pointAt(panel, tab.getByText("A-1"), "A-1 · Ada Byron");
  await field(dialog(), "Name of the column Customer").fill("buyer name");
  await review(panel, "picker-list");
  await button(dialog(), "Use this list").click();
  expect(hits, "the page got no click").toEqual([]);

  await button(panel, "Do the next steps for each row").click();
  await button(dialog(), "Only some rows").click();
  await field(dialog(), "Value").selectOption("row.Amount_due");
  await dialog().getByRole("combobox").nth(1).selectOption("more");
  await dialog().getByRole("textbox").fill("100");
  await button(dialog(), "Insert a value into Compared with").click();
  await button(dialog().last(), "Cancel").last().click();
  await expect.poll(() => dialog().count(), { message: "only the inner dialog closes" }).toBe(1);
  await review(panel, "picker-loop");
  await button(dialog(), "Show it with one row").click();
  await see(panel, "Row 1 of 2");
  await link(tab, "A-2").click();
  await tab.waitForURL(/order/);

  const clicks = hits.length;
  await button(panel, "Capture a value").click();
  await pointAt(panel, tab.frameLocator("iframe").locator("input"), "");
  await see(dialog(), "never captured");
  await tab.frameLocator("iframe").getByText("Town of A-2").click();
  await expect.poll(() => field(dialog(), "Name").inputValue()).toBe("town");
  await review(panel, "picker-value");
  await button(dialog(), "Capture").click();

  await button(panel, "Capture a value").click();
  await pointAt(panel, tab.locator("h1"), "Order of Bo Lind");
  await expect.poll(() => field(dialog(), "Name").inputValue()).toBe("title");
  await tab.keyboard.press("Escape");
  await dialog().waitFor({ state: "detached" });
  await review(panel, "picker-recording");
  expect(hits.slice(clicks), "a picker that follows another at once keeps its click too").toEqual([]);

  await expect
    .poll(() =>
      field(tab, "Note")
        .click()
        .then(() => tab.locator("#note:focus").count()),
    )
    .toBe(1);
  await tab.keyboard.insertText("Bo Lind in Town of A-2");
  await button(tab, "Add").click();
  await see(tab, "Noted");
  await see(panel, "Steps: 6");
  await button(panel, "Stop and save").click();
  await panel.getByRole("heading", { name: "127.0.0.1" }).waitFor();

  const [saved] = await hub.list<Workflow>("/workflows");
  expect(saved?.params).toEqual([]);
  orders.unshift(["A-3", "Cy Voss", "$1,250.00"]);
  for (const noted of [["Cy Voss in Town of A-3"], []]) {
    hits.length = 0;
    const task = await run(saved?.id ?? "");
    expect(task, `${task.error?.message} in ${JSON.stringify(saved?.steps)}`).toMatchObject({
      status: "done",
      usage: { model_calls: 0 },
    });
    expect(hits.filter((hit) => hit !== "clicked")).toEqual(noted);
  }
}, 180_000);

test("the part of a watch is picked with the keyboard alone, across frames", async () => {
  await tab.goto(`${site.url}/order/A-1`);
  await tab.bringToFront();
  await link(panel, "Schedules").click();
  await panel.getByText("Watch a page").first().click();
  await button(panel, "Point at the part to watch").click();
  const status = panel.getByRole("button", { name: /Click the text on the page/ });
  await expect.poll(() => status.press("ArrowDown").then(() => status.textContent())).toContain("Town of A-1");
  await status.press("Enter");
  await button(panel, "Watch this").click();
  expect(await field(panel, "Part (optional)").inputValue()).toBe("Town");
  await see(panel, "Town: Town of A-1");
}, 90_000);
