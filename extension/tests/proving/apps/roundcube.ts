// Roundcube: a list that is drawn by script and remembers its page, and a mail that shows in a frame.
import { type } from "../ground/browser";
import { forEachItem } from "../ground/edits";
import { click, extract, fill } from "../ground/model";
import type { Act, Application, Download, Pull } from "../ground/types";
import { startRoundcube } from "./roundcube/site";

const INBOX = "/?_task=mail&_mbox=INBOX";

const pull: Pull = {
  name: "pull",
  start: INBOX,
  fromLogin: true,
  values: {},
  others: [],
  cells: ({ subject = "", sender = "" }) => [subject, sender],
  request: /^GET \S+_action=list\S*_page=2/,
  goal: "Save all mails of the inbox as a table",
  calls: [extract, click("next page"), extract],
  async hand(page, extract) {
    await page.getByText("Weekly digest 43").waitFor();
    await extract();
    await page.locator("#layout-list a.nextpage").click();
    await page.getByText("Question about order 20").waitFor();
    await extract();
  },
};

const act: Act = {
  name: "act",
  start: INBOX,
  values: {},
  others: [],
  picks: ({ sender }) => sender === "Newsletter",
  sets: { folder: "Trash" },
  request: /(?<=_action=move.*)_uid=\d+/,
  goal: "Delete the newest mail from Newsletter",
  calls: [click("Weekly digest 43"), click('"Delete"')],
  async hand(page) {
    await page.getByText("Weekly digest 43").click();
    await page.frameLocator("#messagecontframe").getByText("The amount for item 43").waitFor();
    await page.getByRole("button", { name: "Delete" }).click();
    await page.getByText("Weekly digest 43").waitFor({ state: "hidden" });
  },
  edit: forEachItem("Weekly digest", "Newsletter"),
};

const download: Download = {
  name: "download",
  start: INBOX,
  values: { region: "North" },
  others: [{ region: "South" }],
  content: ({ region }) => `This is Report ${region}`,
  request: /^GET \S+_action=get/,
  goal: "Download the attachment of the mail that a search for North finds",
  calls: [fill('textbox "Search', "North", true), click("Report North"), click('link "report.zip')],
  async hand(page) {
    await page.getByText("Weekly digest 43").waitFor();
    await type(page.locator("#mailsearchform"), "North");
    await page.keyboard.press("Enter");
    await page.getByText("Weekly digest 43").waitFor({ state: "detached" });
    await page.getByText("Report North").click();
    const mail = page.frameLocator("#messagecontframe");
    await mail.getByText("The amount for item").waitFor();
    // A frame shows no sign that it is being recorded, so the user reads the mail first.
    await page.waitForTimeout(2000);
    await Promise.all([page.waitForEvent("download"), mail.getByText("report.zip").click()]);
  },
};

export const roundcube: Application = {
  name: "roundcube",
  login: { start: "/", user: "Username", password: "Password", button: "Login" },
  remembers: true,
  jobs: [pull, download, act],
  start: startRoundcube,
};
