// Unpaid Django invoices over an amount are appended to one workbook.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { button, field, link } from "../../rig/chromium";
import { addStep, stepBox } from "../../rig/editor";
import { TOKEN } from "../../rig/hub";
import { django, startDjango } from "../apps/django";
import { follow } from "../ground/browser";
import type { Desk } from "../ground/desk";
import { beginLoop, beginRecording, capture, pickList, saveRecording } from "../ground/panel";
import { install, run } from "../ground/place";
import { execute } from "../ground/sqlite";
import { dryRun, schedule } from "../ground/timetable";

const INVOICE = /^GET \S+\/invoice\/\d+\/change/;
const CELLS = `import json, openpyxl, sys
head, *rows = openpyxl.load_workbook(sys.argv[1]).active.values
print(json.dumps([dict(zip(head, row)) for row in rows]))`;

async function rowsOfWorkbook({ hub, folder }: Desk): Promise<Record<string, unknown>[]> {
  const headers = { Authorization: `Bearer ${TOKEN}` };
  const reply = await fetch(`${hub.url}/api/v1/standing-files/unpaid.xlsx`, { headers });
  const path = join(folder, "unpaid.xlsx");
  writeFileSync(path, Buffer.from(await reply.arrayBuffer()));
  return JSON.parse(await run(`${await install("openpyxl")}/bin/python`, ["-c", CELLS, path]));
}

export async function unpaidInvoices(desk: Desk): Promise<void> {
  const { panel } = desk;
  const books = await desk.open(django, startDjango);
  const { tab, gateway } = books;
  const change = (sql: string) => execute(books.database, sql);
  await change(`UPDATE desk_invoice SET amount = 480 + id * 20.25, terms = 'Net 30' WHERE id IN (2, 30, 57, 58);
    UPDATE desk_invoice SET amount = 500 WHERE id = 40;
    UPDATE desk_invoice SET amount = 12500, paid = 1 WHERE id IN (9, 59);`);

  await tab.goto(`${books.url}/admin/desk/invoice/`);
  await beginRecording(panel, tab);
  await pickList(panel, link(tab, "INV-0058"));
  await beginLoop(panel, ["Paid", "is", "False"], ["Amount", "is more than", "500"]);
  await follow(link(tab, "INV-0058"));
  await capture(panel, tab.getByLabel("Terms"), "terms");
  await saveRecording(panel, "Unpaid invoices");

  await button(panel, "Edit").click();
  await addStep(panel, "Append to a file", "Add a step inside 2.1");
  const append = stepBox(panel, "2.1.3");
  await field(append, "Name of the file").fill("unpaid.xlsx");
  await button(append, "Add a column").click();
  const column = append.getByRole("group", { name: /^Column \d+$/ }).last();
  await column.getByRole("textbox").first().fill("Terms");
  await button(column, "Insert a value into Value").click();
  await field(panel.getByRole("dialog"), "Value").selectOption("terms");
  await button(panel.getByRole("dialog"), "Insert").click();
  await button(panel, "Save").click();
  await button(panel, "Edit").waitFor();

  const wanted = new Map<string, object>();
  async function judge(added: number) {
    const before = wanted.size;
    for (const { number = "", customer, amount, terms, paid } of Object.values(await books.records())) {
      if (paid === "0" && Number(amount) > 500 && !wanted.has(number))
        wanted.set(number, { Number: number, Customer: customer, Amount: Number(amount), Terms: terms });
    }
    expect(wanted.size - before).toBe(added);
    const rows = await rowsOfWorkbook(desk);
    expect(rows).toHaveLength(wanted.size);
    expect(rows).toEqual(expect.arrayContaining([...wanted.values()].map((row) => expect.objectContaining(row))));
  }
  expect(await dryRun(desk)).toMatch(/To do: 4\b/);
  const round = await schedule(desk);
  await round();
  await judge(4);

  await change(`INSERT INTO desk_invoice (number, customer_id, terms, amount, paid, memo) VALUES
    ('INV-0061', 4, 'Cash', 1250, 0, '=1+1'), ('INV-0062', 5, 'Non-Legal', 500.01, 0, ''), ('INV-0063', 1, 'Cash', 900, 1, ''),
    ('INV-0064', 2, 'Net 30', 99, 0, ''), ('INV-0065', 3, 'Cash', 1000000, 0, ''), ('INV-0066', 6, 'Net 30', 777.7, 0, '');`);
  await round({ gateway, request: INVOICE, after: 2 });
  await judge(4);

  // One is paid, one that has its row changes, a payment bounces, and an old one grows past the amount.
  await change(`UPDATE desk_invoice SET paid = 1 WHERE id = 57; UPDATE desk_invoice SET amount = 2000 WHERE id = 30;
    UPDATE desk_invoice SET paid = 0 WHERE id = 9; UPDATE desk_invoice SET amount = 640 WHERE id = 40;`);
  await round();
  await judge(2);
}
