// DokuWiki: every page has one path, a form posts to its own address, and a login leads back to where it began.
import { follow, type } from "../ground/browser";
import { click, fill } from "../ground/model";
import { type Application, type Create, type Download, USER } from "../ground/types";
import { startDokuWiki } from "./dokuwiki/site";

const RATES = "/doku.php?id=rates";

const create: Create = {
  name: "create",
  start: RATES,
  fromLogin: true,
  key: "page",
  values: { page: "minutes100", text: "We **agreed** on the plan", summary: "First draft" },
  others: [{ page: "minutes200", text: "===== Café =====\n  * one & <two>\n  * //three//", summary: "Zoë’s notes" }],
  // The wiki takes the first for spam, and lets nobody write the second.
  invalid: [{ text: "Buy cheap-pills here" }, { page: "locked" }],
  row: (n) => ({ page: `row${100 + n}`, text: `Item **${n}** is settled`, summary: `Meeting ${n}` }),
  record({ user = USER, ...fields }) {
    const refused = fields.page === "locked" || fields.text?.includes("cheap-pills");
    return refused ? undefined : { ...fields, author: user };
  },
  request: /^POST \S*doku\.php.*do%5Bsave%5D/s,
  goal: "Create the page minutes100 saying We **agreed** on the plan with the summary First draft",
  calls: [
    fill('textbox "', "minutes100", true),
    click('link ":minutes100'),
    fill('textbox "wikitext|textbox ""|textbox "Edit the page|textbox "wiki', "We **agreed** on the plan"),
    fill('textbox "Edit summary', "First draft"),
    click('button "Save'),
  ],
  async hand(page) {
    await type(page.locator("#qsearch__in"), "minutes100");
    await follow(page.getByRole("button", { name: "Search" }));
    await follow(page.locator("#dokuwiki__content").getByRole("link", { name: "minutes100" }));
    await type(page.locator("#wiki__text"), "We **agreed** on the plan");
    await type(page.getByLabel("Edit summary"), "First draft");
    await follow(page.getByRole("button", { name: "Save" }));
  },
};

const download: Download = {
  name: "download",
  start: RATES,
  values: {},
  others: [],
  content: () => "This is prices",
  request: /^GET \S+fetch\.php/,
  goal: "Download the file Prices",
  calls: [click('link "Prices"')],
  async hand(page) {
    await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Prices" }).click()]);
  },
};

export const dokuwiki: Application = {
  name: "dokuwiki",
  login: { start: RATES, user: "Username", password: "Password", button: "Log In" },
  remembers: true,
  jobs: [create, download, { name: "watch", start: RATES, part: "Day rate" }],
  start: startDokuWiki,
};
