// What the panel offers when a site refuses a submission, or takes it and says nothing.
import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Workflow } from "../../src/gen/api/types.gen";
import { button, downloadBy, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { serve } from "../rig/servers";

const FORM = `<form method="post"><label>Guest <input name="guest"></label><button>Add</button></form>`;
const taken: string[] = [];
const hub = new Hub();
const [site, chromium] = await Promise.all([
  serve(async (request, response) => {
    const answer = (status: number, body: string) =>
      response.writeHead(status, { "Content-Type": "text/html; charset=utf-8" }).end(`<!doctype html>${body}`);
    if (request.method !== "POST") return answer(200, FORM);
    const guest = new URLSearchParams(await text(request)).get("guest") ?? "";
    if (/\d/.test(guest)) return answer(422, `<p class="error" role="alert">A name has no digits.</p>${FORM}`);
    const lost = guest.startsWith("Lost") && !taken.includes(guest);
    taken.push(guest);
    answer(lost ? 504 : 200, lost ? "Gateway Timeout" : "Added");
  }),
  startChromium(),
  hub.start(),
]);
let panel: Page;

beforeAll(async () => {
  panel = await chromium.pairedPanel(hub);
  await hub.api("PATCH", "/settings", { mode: "autonomous" });
  await hub.api<Workflow>("POST", "/workflows/import", {
    kind: "errand-workflow",
    format: 1,
    name: "Add a guest",
    start_url: site.url,
    params: [{ name: "guest", default: "Lost Ada" }],
    steps: [
      { do: "fill", target: { role: "textbox", name: "Guest" }, value: `\${guest}` },
      { do: "click", target: { role: "button", name: "Add" } },
    ],
  });
});
cleanUp(hub, chromium, site);

async function openWorkflow() {
  await link(panel, "Workflows").click();
  await panel.getByRole("link", { name: "Add a guest" }).click();
}

async function upload(cells: string) {
  await button(panel, "Run for a table").click();
  await field(panel, "Or paste cells").fill(cells);
  await button(panel, "Match the columns").click();
}

test("a run is sent again only once the user has chosen and confirmed that", async () => {
  await openWorkflow();
  await button(panel, "Run").click();
  await see(panel, "Sent, and not confirmed");
  await review(panel, "task-unconfirmed");
  await button(panel, "Send it again").click();
  expect(taken).toEqual(["Lost Ada"]);
  await button(panel.getByRole("dialog"), "Send it again").click();
  await see(panel, "Done: ");
  expect(taken.splice(0)).toEqual(["Lost Ada", "Lost Ada"]);
}, 180_000);

test("a batch names its failed and unconfirmed rows, and each is settled in place", async () => {
  await openWorkflow();
  await upload("Convidado\nBo\nC3\nLost Di");
  await see(panel, "No column is named for: Guest");
  expect(await button(panel, "Run all (3)").isDisabled()).toBe(true);
  await field(panel.getByRole("dialog"), "Guest").selectOption("Convidado");
  await button(panel, "Run all (3)").click();
  await see(panel, "Not confirmed: 1");
  await see(panel, "A name has no digits.");
  await review(panel, "batch-unconfirmed");

  await button(panel, "Correct").click();
  const [flow] = await hub.list<{ id: string }>("/workflows");
  const [batch] = await hub.list<{ id: string }>(`/workflows/${flow?.id}/batches`);
  await hub.api("PUT", `/batches/${batch?.id}/rows/2`, { params: { guest: "C4" } });
  await expect.poll(() => field(panel.getByRole("dialog"), "Guest").inputValue()).toBe("C4");
  await field(panel.getByRole("dialog"), "Guest").fill("Cy");
  await review(panel, "batch-correction");
  await button(panel, "Save and run it").click();
  await see(panel, "Done: 2 of 3");
  await button(panel, "The site has it").click();
  await see(panel, "Done: 3 of 3");

  await upload("Guest\nBo\nCy\nEd");
  await button(panel, "Run all (3)").click();
  await see(panel, "Sent before: 2");
  await see(panel, "Done: 1 of 3");
  expect(taken).toEqual(["Bo", "Lost Di", "Cy", "Ed"]);
}, 180_000);

test("a file is shown as it is read, runs in several tabs, and comes back as a workbook that can be run", async () => {
  const dialog = panel.getByRole("dialog");
  async function choose(name: string, buffer: Buffer) {
    await button(panel, "Run for a table").click();
    await field(dialog, "Excel or CSV file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  }
  taken.length = 0;
  await choose("guests.csv", Buffer.from("Guest\nFay\nGus\nHal\nIda\n\xc8\xe2\xe0\xed\n", "latin1"));
  await see(dialog, "Èâàí");
  await field(dialog, "Encoding").selectOption("windows-1251");
  await see(dialog, "Иван");
  await field(dialog, "Tabs at once").selectOption("4");
  await review(panel, "batch-file");
  await button(panel, "Run all (5)").click();
  await see(panel, "Done: 5 of 5");
  expect(taken.toSorted()).toEqual(["Fay", "Gus", "Hal", "Ida", "Иван"]);

  const results = await downloadBy(button(panel, "XLSX").first());
  await choose(results.name, results.bytes);
  await see(dialog, "Иван");
  await button(panel, "Run all (5)").click();
  await see(panel, "Sent before: 5");
}, 180_000);
