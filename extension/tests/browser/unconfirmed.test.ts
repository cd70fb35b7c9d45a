// What the panel offers when a site refuses a submission, or takes it and says nothing.
import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import type { Workflow } from "../../src/gen/api/types.gen";
import { button, field, link, see, startChromium } from "../rig/chromium";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { serve } from "../rig/servers";

const FORM = `<form method="post"><label>Guest <input name="guest"></label><button>Add</button></form>`;
const taken: string[] = [];
const hub = new Hub();
const [site, chromium] = await Promise.all([
  serve(async (request, response) => {
    const answer = (status: number, body: string) =>
      response.writeHead(status, { "Content-Type": "text/html" }).end(`<!doctype html>${body}`);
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
afterEach(() => expect(chromium.faults.splice(0)).toEqual([]));
afterAll(() => Promise.all([chromium.context.close(), hub.stop(), site.close()]));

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
