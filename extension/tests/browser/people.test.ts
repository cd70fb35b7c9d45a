// An admin invites Ada, who joins, in order, over plain HTTP under a name that is not localhost.
import { expect, test } from "vitest";
import { button, card, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";

const PASSWORD = "a long password";
const hub = new Hub();
const [chromium] = await Promise.all([startChromium(), hub.start()]);
const page = chromium.watch(await chromium.context.newPage());
const dialog = page.getByRole("dialog");
let invitation = "";

cleanUp(hub, chromium);

const entry = (view: string) => link(page.getByRole("navigation"), view);
const named = (address: string) => address.replace(hub.url, hub.namedUrl);
const statusWith = async (token: string) =>
  (await fetch(`${hub.url}/api/v1/me`, { headers: { Authorization: `Bearer ${token}`, Connection: "close" } })).status;

async function enter(name: string, submit: string) {
  await button(page, submit).waitFor();
  await field(page, "Name").fill(name);
  await field(page, "Password").fill(PASSWORD);
  await button(page, submit).click();
}

test("the admin is warned of plain HTTP, and invites someone", async () => {
  await page.goto(`${hub.namedUrl}/${/#setup=\S+/.exec(hub.printed)}`);
  await enter("admin", "Create the admin");
  await see(page, "Others on this network can read");
  await entry("People").click();
  await button(page, "Invite someone").click();
  await field(dialog, "Name").fill("<b>Ada</b>");
  await button(dialog, "Make the link").click();
  invitation = named(await field(dialog, "Link").inputValue());
  await review(page, "admin-invitation");
  await page.keyboard.press("Escape");
  await see(card(page, "<b>Ada</b>"), "Not joined yet");
  await review(page, "admin-people");
});

test("the link works in a tab where someone else is logged in, and only once", async () => {
  await page.goto(invitation);
  await enter("Ada", "Set the password");
  await see(page.getByRole("navigation"), /^Ada$/);
  expect(await entry("People").count()).toBe(0);
  await page.goto(invitation);
  await enter("Eve", "Set the password");
  await see(page, "Ask an admin for a new one");
  await button(page, "Cancel").click();
  await see(page.getByRole("navigation"), /^Ada$/);
});

test("she makes a token and revokes it", async () => {
  await entry("Account").click();
  await field(page, "Name").fill("Backup script");
  await field(page, "Lasts").selectOption({ label: "30 days" });
  await button(page, "Make a token").click();
  const token = await field(page, "New token").inputValue();
  expect(await statusWith(token)).toBe(200);
  await review(page, "admin-account");
  await button(page, "Revoke").click();
  await button(dialog, "Revoke").click();
  await field(page, "New token").waitFor({ state: "detached" });
  expect(await statusWith(token)).toBe(401);
});

test("she changes her password", async () => {
  await field(page, "Current password").fill("a guess");
  await field(page, "New password").fill("another long password");
  await button(page, "Change the password").click();
  await see(page, "That is not your current password");
  await field(page, "Current password").fill(PASSWORD);
  await button(page, "Change the password").click();
  await see(page, "The password is changed");
});

test("the admin gives her rights, and removes her", async () => {
  await button(page, "Log out").click();
  await enter("admin", "Log in");
  await entry("People").click();
  await button(card(page, "Ada"), "Make admin").click();
  await button(card(page, "Ada"), "Make member").waitFor();
  await button(card(page, "Ada"), "Remove").click();
  await button(dialog, "Remove").click();
  await card(page, "Ada").waitFor({ state: "detached" });
  expect(await hub.list("/people")).toHaveLength(1);
});

test("the side panel warns of plain HTTP too, and so does the list of browsers", async () => {
  const { code } = await hub.api<{ code: string }>("POST", "/pairings", { name: "Laptop" });
  const panel = await chromium.openPanel();
  await panel.getByRole("textbox").first().fill(named(code));
  await panel.locator("button[type=submit]").click();
  await see(panel, "Others on this network can read");
  await review(panel, "panel-unencrypted");
  await entry("Browsers").click();
  await see(card(page, "Laptop"), "Not encrypted");
});
