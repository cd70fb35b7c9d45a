// Django's admin: a picker that searches, a pager with only numbers, and an action on ticked rows.
import { follow, type } from "../ground/browser";
import { choose, click, extract, fill } from "../ground/model";
import type { Place } from "../ground/place";
import { djangoProject } from "../ground/python";
import { execute, resettable, select } from "../ground/sqlite";
import type { Act, Application, Create, Pull } from "../ground/types";

const CUSTOMERS = ["Acme Labs", "Acme", "Borealis", "Café Zoë", "Dunder, Inc.", "Evergreen"];
const TERMS = ["Cash", "Net 30", "Non-Legal"];
const LIST = "/admin/desk/invoice/";

const invoices = (from: number, to: number) => `
  WITH RECURSIVE n(i) AS (SELECT ${from} UNION ALL SELECT i + 1 FROM n WHERE i < ${to})
  INSERT INTO desk_invoice (number, customer_id, terms, amount, paid, memo)
  SELECT printf('INV-%04d', i), i % 6 + 1, 'Cash', i * 7.25 - 40, 0, iif(i % 4, '', 'said "later", twice') FROM n;`;

const RECORDS = `
  SELECT i.id, number, name AS customer, terms, printf('%.2f', amount) AS amount, paid, memo
  FROM desk_invoice i JOIN desk_customer c ON c.id = customer_id`;

const create: Create = {
  name: "create",
  start: `${LIST}add/`,
  key: "number",
  values: { number: "NEW-100", customer: "Borealis", terms: "Net 30", amount: "125.50", memo: "First order" },
  others: [
    { number: "NEW-200", amount: "-7.25", memo: 'Said "later" & <left>' },
    { customer: "Acme", terms: "Cash" },
  ],
  invalid: [{ amount: "123456789012.00" }, { terms: "Legal" }, { customer: "Dunder" }],
  row: (n) => ({
    number: `ROW-${100 + n}`,
    customer: CUSTOMERS[n % 6] ?? "",
    terms: TERMS[n % 2] ?? "",
    amount: `${n * 11}.50`,
    memo: `Order ${n}`,
  }),
  record(fields) {
    const { customer = "", terms = "", amount = "" } = fields;
    const valid = CUSTOMERS.includes(customer) && TERMS.includes(terms) && amount.length < 12;
    return valid ? { ...fields, paid: "0" } : undefined;
  },
  request: /^POST \/admin\/desk\/invoice\/add\//,
  goal: "Add invoice NEW-100 for Borealis on terms Net 30 over 125.50 with the memo First order",
  calls: [
    fill('textbox "Number', "NEW-100"),
    choose('combobox "', "Borealis"),
    choose('select "Terms', "Net 30"),
    fill('"Amount', "125.50"),
    fill('textbox "Memo', "First order"),
    click('button "Save"'),
  ],
  async hand(page) {
    await type(page.getByLabel("Number"), "NEW-100");
    await page.locator(".select2-selection").click();
    await page.getByRole("searchbox").last().pressSequentially("Borealis");
    await page.getByRole("option", { name: "Evergreen" }).waitFor({ state: "detached" });
    await page.locator(".loading-results").waitFor({ state: "detached" });
    await page.getByRole("option", { name: "Borealis" }).click();
    await page.getByLabel("Terms").press("N");
    await type(page.getByLabel("Amount"), "125.50");
    await type(page.getByLabel("Memo"), "First order");
    await follow(page.getByRole("button", { name: "Save", exact: true }));
  },
};

const pull: Pull = {
  name: "pull",
  start: LIST,
  fromLogin: true,
  values: {},
  others: [],
  cells: ({ number = "", customer = "", amount = "", memo = "" }) => [number, customer, amount, memo],
  request: /^GET \S+\/invoice\/\?p=2/,
  goal: "Save all invoices as a table",
  calls: [extract, click('link "2"'), extract, click('link "3"'), extract],
  async hand(page, extract) {
    await extract();
    for (const name of ["2", "3"]) {
      await follow(page.getByRole("link", { name, exact: true }));
      await extract();
    }
  },
};

const TICKED = ["INV-0058", "INV-0051"];

const act: Act = {
  name: "act",
  start: `${LIST}?q=INV-005`,
  values: {},
  others: [],
  picks: ({ number = "" }) => TICKED.includes(number),
  sets: { paid: "1" },
  request: /action=mark_paid/,
  goal: "Mark invoices INV-0058 and INV-0051 as paid",
  calls: [
    ...TICKED.map((number) => click("checkbox", number)),
    choose('select "Action', "Mark as paid"),
    click('button "Go"'),
  ],
  async hand(page) {
    for (const name of TICKED) await page.getByRole("row", { name }).getByRole("checkbox").click();
    await page.getByLabel("Action:").press("M");
    await follow(page.getByRole("button", { name: "Go" }));
  },
};

export async function startDjango(place: Place) {
  const project = await djangoProject("django", place);
  const { database } = project;
  await project.manage("migrate", "--run-syncdb");
  const port = await project.start();
  const customers = CUSTOMERS.map((name) => `('${name}', 590, 3)`).join();
  await execute(database, `INSERT INTO desk_customer (name, balance, calls) VALUES ${customers}; ${invoices(1, 60)}`);
  const shuffle = "UPDATE desk_invoice SET id = id + 1000 WHERE id % 3 = 0; UPDATE desk_customer SET calls = 9;";
  const reset = await resettable(database, {
    grown: () => execute(database, invoices(61, 130) + shuffle),
    changed: () => execute(database, "UPDATE desk_customer SET balance = 490"),
  });
  return { port, database, reset, records: () => select(database, RECORDS) };
}

export const django: Application = {
  name: "django",
  login: { start: "/admin/", user: "Username", password: "Password", button: "Log in" },
  jobs: [create, pull, act, { name: "watch", start: "/admin/desk/customer/3/change/", part: "Balance" }],
  start: startDjango,
};
