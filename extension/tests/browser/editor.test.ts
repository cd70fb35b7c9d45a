// A workflow that carries data from one site to another: made in the editor with no JSON, tried dry, run and changed.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import type { Workflow } from "../../src/gen/api/types.gen";
import { button, card, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { addStep, chooseFor, pointAt, stepBox } from "../rig/editor";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { say, serve, startModel } from "../rig/servers";

const invoices = [
  ["A-1", "Ada Byron", "$1,250.00"],
  ["A-2", "Bo Lind", "$80.00"],
  ["A-3", "Cy Voss", "$300.00"],
];
const sent: string[] = [];

function sender(label: string, what: string, message: string): string {
  return `<button onclick="fetch('/?' + ${what}, { method: 'POST' }).then(() => this.after('${message}'))">${label}</button>`;
}

function pageAt(path = ""): string {
  if (path === "/notes") return `<label>Note <input id="note"></label>${sender("Add", "note.value", "Noted")}`;
  if (path === "/login") return `<label>Password <input type="password"></label>`;
  const rows = invoices.map((cells) => {
    const buttons = sender("Void", "'void'", "Voided") + sender("Remind", `'${cells[0]}'`, "Reminder sent");
    return `<tr><td>${cells.join("<td>")}<td>${buttons}`;
  });
  return `<table><thead><tr><th>No<th>Customer<th>Total<th>Action<tbody>${rows.join("")}</table>`;
}

const hub = new Hub();
const [site, model, chromium] = await Promise.all([
  serve((request, response) => {
    if (request.method === "POST") sent.push(decodeURIComponent(request.url?.split("?")[1] ?? ""));
    response.writeHead(200, { "Content-Type": "text/html" }).end(`<!doctype html>${pageAt(request.url)}`);
  }),
  startModel(),
  startChromium(),
  hub.start(),
]);
/** Under another name, the same server is another site. */
const notes = `${site.url.replace("127.0.0.1", "hub.test")}/notes`;
const { tab } = chromium;
let panel: Page;

beforeAll(async () => {
  await tab.goto(site.url);
  panel = await chromium.pairedPanel(hub);
  await hub.addBackend(model);
});
cleanUp(hub, chromium, site, model);

const dialog = () => panel.getByRole("dialog");

async function save() {
  await button(panel, "Save").click();
  await button(panel, "Run").waitFor();
}

test("makes a loop by pointing, and points its step at another control", async () => {
  await link(panel, "Workflows").click();
  await button(panel, "New workflow").click();
  await expect.poll(() => field(panel, "Start address").inputValue()).toBe(`${site.url}/`);
  await field(panel, "Name").fill("Reminders");
  await button(panel, "Add a step").click();
  await review(panel, "editor-add-step");
  await button(dialog(), "Read a list").click();
  await button(panel, "Point at the list").click();
  await pointAt(panel, tab.getByText("Ada"), "A-1");
  await field(dialog(), "Name of the column Customer").fill("Buyer");
  await button(panel, "Use this list").click();
  await button(panel, "Point at the list").click();
  await pointAt(panel, tab.getByText("Ada"), "A-1");
  expect(await field(dialog(), "Name of the column Customer").inputValue()).toBe("Buyer");
  await button(panel, "Use this list").click();

  await addStep(panel, "For each row");
  await field(panel, "Do each row only once, known by").selectOption("row.No");
  await addStep(panel, "Click", "Add a step inside 2");
  await button(panel, "Point at the control").click();
  await pointAt(panel, button(tab, "Void").first(), "Void");
  await button(panel, "Point at another control").click();
  await pointAt(panel, button(tab, "Remind").nth(1), "Remind");
  await see(stepBox(panel, "2.1"), "Click “Remind” in the row with");
  await panel.getByText("What must follow").click();
  await button(panel, "Add a text").click();
  await field(panel, "Message 1").fill("Reminder sent");
  await see(stepBox(panel, "2.1"), "Expects: Reminder sent");
  await review(panel, "editor-target");
  expect(sent, "the page got no click").toEqual([]);
});

test("records steps inside the loop, where a typed cell becomes the row's", async () => {
  await addStep(panel, "Open an address", "Add a step inside 2");
  await field(panel, "Address").fill(notes);
  await tab.goto(notes);
  await addStep(panel, "Record steps here", "Add a step inside 2");
  await see(dialog(), "Steps: 0");
  await field(tab, "Note").fill("Reminded Ada Byron");
  await button(tab, "Add").click();
  await see(tab, "Noted");
  await see(dialog(), "Steps: 2");
  await button(dialog(), "Stop and insert").click();
  await see(stepBox(panel, "2.3"), "Enter “Reminded Buyer of row” in “Note”");
  await see(stepBox(panel, "2.4"), "Click “Add”");
  sent.length = 0;
});

test("renames a column with its uses, by typing and by pointing again", async () => {
  await button(panel, "Edit step 1").click();
  await panel.getByText("Choose and name columns").click();
  const name = panel.getByRole("textbox", { name: "Column 2" });
  // On its way it is empty, and then has the first column's name.
  await name.fill("");
  await name.pressSequentially("Notified");
  await see(stepBox(panel, "2.3"), "Enter “Reminded Notified of row”");
  await see(stepBox(panel, "2"), "No of row");

  await tab.goto(site.url);
  await button(panel, "Point at the list").click();
  await pointAt(panel, tab.getByText("Ada"), "A-1");
  await field(dialog(), "Name of the column Customer").fill("Buyer");
  await button(panel, "Use this list").click();
  await see(stepBox(panel, "2.3"), "Enter “Reminded Buyer of row”");
});

test("puts them in a condition, shows a mistake at its step, and keeps edits that are left", async () => {
  await chooseFor(panel, "2.1", "Put in a condition");
  await dialog().getByRole("checkbox").last().check();
  await button(panel, "Put them in").click();
  await button(panel, "Save").click();
  await see(stepBox(panel, "2.1").getByRole("alert"), "Finish the condition");
  await field(panel, "Value").selectOption("row.Total");
  await field(panel, "Comparison").selectOption("is more than");
  await field(panel, "Compared with").fill("100");
  await review(panel, "editor-condition");
  await chooseFor(panel, "2.1", "Remove");
  await button(panel, "Undo").click();

  await addStep(panel, "Notify me");
  await field(panel, "Message").fill(`\${nothing.here}`);
  await button(panel, "Save").click();
  await see(stepBox(panel, "3").getByRole("alert"), "nothing");
  await field(panel, "Message").fill("Sent for ");
  await button(panel, "Insert a value into Message").click();
  await field(dialog(), "Value").selectOption("last month");
  await field(panel, "Written as").selectOption('"MMMM yyyy"');
  await review(panel, "editor-insert");
  await button(panel, "Insert").click();

  await panel.reload();
  await see(stepBox(panel, "2.1"), "If Total of row is more than 100:");
  await save();
  await see(card(panel, "Steps"), "Sent for last month as");
});

test("offers a dry run first, and asks once where the data may go", async () => {
  await button(panel, "Run").click();
  await button(dialog(), "Dry run").click();
  await see(card(panel, "Result of the dry run"), "To do: 2");
  await see(card(panel, "Result of the dry run"), "Enter “Reminded Cy Voss” in “Note”");
  await panel.getByText("The items that it would not touch").click();
  await see(card(panel, "Result of the dry run"), "A-2");
  await review(panel, "editor-dry-run");
  await button(panel, "Run for real").click();
  await see(card(panel, "Allow this run?"), "What it reads on 127.0.0.1 goes to hub.test");
  await review(panel, "editor-consent");
  expect(sent).toEqual([]);
  await button(panel, "Approve").click();
  await link(panel, "Open the workflow").click();
  expect(sent.splice(0)).toEqual(["A-1", "Reminded Ada Byron", "A-3", "Reminded Cy Voss"]);
  await see(card(panel, "Steps"), "true for 2 of 3");
});

test("does a forgotten item again, step by step from a chosen step", async () => {
  await panel.getByText("Finished items").click();
  await button(panel.getByRole("group", { name: "A-3" }), "Forget").click();
  await button(dialog(), "Forget").click();
  await dialog().waitFor({ state: "detached" });
  await review(panel, "editor-after-run");
  await chooseFor(panel, "2", "Step by step from here");
  await see(card(panel, "Next step"), "3 rows");
  await review(panel, "editor-stepping");
  await button(panel, "Run the rest").click();
  await button(panel, "Approve").click();
  await link(panel, "Open the workflow").click();
  expect(sent.splice(0)).toEqual(["A-3", "Reminded Cy Voss"]);
});

test("shows the difference of a change in words before it is saved", async () => {
  const version = async () => (await hub.list<Workflow>("/workflows"))[0]?.version;
  const edit = { edit: "set_value", step: "2.1", value: `\${number(row.Total) > 500}` };
  model.script([say(JSON.stringify({ edits: [edit] }))]);
  await field(panel, "Ask for a change").fill("Only invoices over 500");
  await button(panel, "Propose").click();
  await see(panel.getByRole("deletion"), "is more than 100");
  await see(panel.getByRole("insertion"), "is more than 500");
  await review(panel, "editor-proposal");
  expect(await version()).toBe(1);
  await button(panel, "Save this change").click();
  await see(card(panel, "Steps"), "is more than 500");
  expect(await version()).toBe(2);
});

test("labels a model's step, drops a parameter with its step, and keeps a password out of the steps", async () => {
  await button(panel, "Edit").click();
  await addStep(panel, "Classify a text");
  await see(stepBox(panel, "4"), "Uses the model");
  await field(panel, "Text for the model").fill(`\${memo}`);
  await panel.getByLabel(/^Memo/).fill("Late");
  await chooseFor(panel, "4", "Remove");
  await panel.getByLabel(/^Memo/).waitFor({ state: "detached" });

  await tab.goto(`${site.url}/login`);
  await tab.bringToFront();
  await addStep(panel, "Type or tick");
  await button(panel, "Point at the control").click();
  await pointAt(panel, field(tab, "Password"), "Password");
  await see(stepBox(panel, "4"), "Enter the secret");
  await save();
  await panel.getByLabel(/Value of the secret/).waitFor();
  expect(await hub.list<Workflow>("/workflows")).toMatchObject([{ params: [] }]);
});

test("shows a changed default as a difference, and takes the setup key of a second factor", async () => {
  const steps = [
    { do: "fill", target: { role: "textbox", name: "User" }, value: `\${user}` },
    { do: "fill", target: { role: "textbox", name: "Code" }, secret: "code", one_time: true },
  ];
  const definition = { format: 2, start_url: site.url, params: [{ name: "user", default: "ada" }], steps };
  await hub.api("POST", "/workflows/import", { kind: "errand-workflow", name: "Log in", ...definition });
  await link(panel, "Workflows").click();
  await panel.getByRole("link", { name: "Log in" }).click();
  await button(panel, "Edit").click();
  await panel.getByLabel(/^User, unless/).fill("eve");
  await save();
  await panel.getByText("Versions").click();
  await see(panel, "User: ada → eve");
  await field(panel, "Setup key of the second factor code").fill("JBSW Y3DP EHPK 3PXP JBSW Y3DP EHPK 3PXP");
  await button(panel, "Store the secret").click();
  await expect.poll(() => hub.list("/secrets")).toMatchObject([{ name: "code", totp: true }]);
});
