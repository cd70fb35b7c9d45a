// Wagtail: a rich text editor, tags, a chooser in a dialog with pages of its own, and autosave.
import { follow, type } from "../ground/browser";
import { click, extract, fill } from "../ground/model";
import type { Application, Create, Download, Pull } from "../ground/types";
import { CUSTOMERS, startWagtail } from "./wagtail/site";

const create: Create = {
  name: "create",
  start: "/admin/pages/add/desk/note/2/",
  key: "title",
  values: { title: "Visit-100", body: "They want a quote", tag: "sales", customer: "Borealis" },
  others: [{ title: "Déjà vu, again", body: "Prices rose by 5%", tag: "support" }, { customer: "Acme" }],
  invalid: [{ title: "" }, { customer: "Dunder" }],
  row: (n) => ({ title: `Row-${100 + n}`, body: `Call number ${n}`, tag: `tag${n}`, customer: CUSTOMERS[n % 6] ?? "" }),
  record(values) {
    const valid = values.title && CUSTOMERS.includes(values.customer ?? "");
    return valid ? { ...values, body: `<p>${values.body}</p>` } : undefined;
  },
  request: /^POST \/admin\/pages\/.*action-publish/s,
  goal: "Publish the note Visit-100 saying They want a quote with the tag sales for the customer Borealis",
  calls: [
    fill('textbox "Title', "Visit-100"),
    fill('textbox "Body', "They want a quote"),
    fill('textbox "Tags', "sales", true),
    click('button "Choose'),
    click('link "Borealis'),
    click('button "More actions'),
    click('button "Publish'),
  ],
  async hand(page) {
    await type(page.locator("#id_title"), "Visit-100");
    await type(page.locator(".public-DraftEditor-content"), "They want a quote");
    await type(page.locator(".tagit-new input"), "sales");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Choose customer" }).click();
    await page.getByRole("link", { name: "Borealis" }).click();
    await page.getByRole("link", { name: "Evergreen" }).waitFor({ state: "hidden" });
    await page.getByRole("button", { name: "More actions" }).click();
    await follow(page.getByRole("button", { name: "Publish", exact: true }));
  },
};

const pull: Pull = {
  name: "pull",
  start: "/admin/snippets/desk/customer/",
  values: {},
  others: [],
  cells: ({ kind, title = "" }) => (kind === "customer" ? [title] : undefined),
  request: /^GET \S+\/customer\/\S*\?\S*p=2/,
  goal: "Save all customers as a table",
  calls: [extract, click('link "Next'), extract],
  async hand(page, extract) {
    await extract();
    await follow(page.getByRole("link", { name: "Next" }));
    await extract();
  },
};

const download: Download = {
  name: "download",
  start: "/admin/documents/",
  values: {},
  others: [],
  content: () => "This is Prices",
  request: /^GET \/documents\/\d+/,
  goal: "Download the document Prices",
  calls: [click('link "Prices.csv')],
  async hand(page) {
    await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Prices.csv" }).click()]);
  },
};

export const wagtail: Application = {
  name: "wagtail",
  login: { start: "/admin/login/", user: "Username", password: "Password", button: "Sign in" },
  jobs: [create, pull, download],
  start: startWagtail,
};
