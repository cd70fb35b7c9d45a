// A newcomer's way through the admin page, in order, over plain HTTP under a name that is not localhost.
import { expect, test } from "vitest";
import type { Backend, Browser, Invitation, Settings } from "../../src/gen/api/types.gen";
import { button, card, downloadBy, field, link, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { call, say, startModel, startShop } from "../rig/servers";

const KEY = "the-model-key";
const PASSWORD = "a long password";
const hub = new Hub();
const [model, moved, shop, chromium] = await Promise.all([
  startModel(KEY),
  startModel(KEY),
  startShop(),
  startChromium(),
  hub.start(),
]);
const page = chromium.watch(await chromium.context.newPage());
const dialog = page.getByRole("dialog");

cleanUp(hub, chromium, model, moved, shop);

const open = (view: string) => link(page.getByRole("navigation"), view).click();
const settings = () => hub.api<Settings>("GET", "/settings");

async function enter(password: string) {
  await field(page, "Name").fill("admin");
  await field(page, "Password").fill(password);
  await field(page, "Password").press("Enter");
}

test("the printed link makes the first admin, and its secret leaves the address", async () => {
  await page.goto(hub.namedUrl);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await see(page, "Open the link that errand serve printed");
  await page.goto(`${hub.namedUrl}/${/#setup=\S+/.exec(hub.printed)}`);
  await button(page, "Create the admin").waitFor();
  expect(page.url()).toBe(`${hub.namedUrl}/`);
  await page.reload();
  await button(page, "Create the admin").waitFor();
  await review(page, "admin-setup");
  await enter(PASSWORD);
  await see(page, "Let’s get Errand ready");
  await review(page, "admin-home");
});

test("adds a backend from its own list of models, after a test names a wrong key", async () => {
  await open("Backends");
  await button(page, "Look for local servers").click();
  await see(page, "No new server with a model was found");
  await link(page, "Add a backend").click();
  await field(page, "Kind of server").selectOption({ label: "Colab through ngrok" });
  await field(page, "Address").fill(` ${model.url.replace("http://", "")}/v1/chat/completions`);
  await field(page, "API key").fill("wrong");
  await field(page, "Model").fill("3b");
  await see(page, "You can still type a name");
  await button(page, "Test").click();
  await see(page.getByRole("alert").filter({ hasText: "The test failed" }), /key/);

  await field(page, "API key").fill(KEY);
  await field(page, "Model").focus();
  await see(page, "32,768 tokens of context · $0.20 in, $0.60 out per million");
  expect(await page.getByRole("radio").count()).toBe(1);
  await page.getByRole("radio").check();
  await review(page, "admin-backend-form");
  await page.getByText("Advanced settings").click();
  await field(page, "Temperature").fill("0.7");
  await field(page, "Reply limit (tokens)").fill("800");
  model.script([call("navigate", { url: shop.url })]);
  await button(page, "Test").click();
  await see(page, "It works");
  await review(page, "admin-backend-advanced");
  await button(page, "Save").click();
  await see(card(page, "Colab through ngrok"), "Default");
  expect(await hub.list<Backend>("/backends")).toMatchObject([
    { url: `${model.url}/v1`, model: "small-3b", has_key: true, temperature: 0.7, max_reply_tokens: 800 },
  ]);
});

test("a new address is one paste, and keeps the key and the settings", async () => {
  await link(page, "Edit").click();
  await see(page, "A key is stored");
  await page.keyboard.insertText(moved.url);
  await page.keyboard.press("Enter");
  await see(card(page, "Colab through ngrok"), `${moved.url}/v1`);
  moved.script([call("navigate", { url: shop.url })]);
  await button(page, "Test").click();
  await see(page, "It works");
  expect(await hub.list<Backend>("/backends")).toMatchObject([{ temperature: 0.7, max_reply_tokens: 800 }]);
});

test("chooses the default, the roles and the order of fallbacks, and removes a backend", async () => {
  const first = (await settings()).acting_backend_id;
  const { id } = await hub.api<Backend>("POST", "/backends", { name: "Spare", url: model.url, model: "large-70b" });
  await button(card(page, "Spare"), "Make default").click();
  await see(card(page, "Spare"), /^Default$/);
  await field(page, "Vision").selectOption({ label: "Spare" });
  await button(card(page, "Fallback"), "Spare").click();
  await see(page, "1. Spare");
  await button(card(page, "Fallback"), "Colab through ngrok").click();
  await see(page, "2. Colab through ngrok");
  await button(page, "Try Colab through ngrok earlier").click();
  await expect
    .poll(settings)
    .toMatchObject({ acting_backend_id: id, vision_backend_id: id, fallback_backend_ids: [first, id] });
  await review(page, "admin-backends");
  await button(page, "Make default").click();
  await button(card(page, "Spare"), "Remove").click();
  await button(dialog, "Remove").click();
  await card(page, "Spare").waitFor({ state: "detached" });
  expect(await hub.list<Backend>("/backends")).toMatchObject([{ id: first, default: true }]);
});

test("sets the default mode and the step limit", async () => {
  await open("Settings");
  await field(page, "Default mode").selectOption("autonomous");
  await field(page, "Step limit").fill("12");
  await button(page, "Save").click();
  await see(page, "Saved");
  expect(await settings()).toMatchObject({ mode: "autonomous", step_limit: 12 });
  await review(page, "admin-settings");
});

test("offers a paired download, and a code that is copied and pasted into the extension", async () => {
  await open("Browsers");
  await link(page, "Pair a browser").click();
  const { name, bytes } = await downloadBy(button(dialog, "Download the extension"));
  expect(name).toBe("errand-extension.zip");
  expect(bytes.includes("pairing.json") && bytes.includes("panel.html")).toBe(true);
  await see(dialog, /Works once, for another 10 min/);
  await button(dialog, "Copy").click();
  await see(dialog, "Copied");
  await review(page, "admin-pair");
  const code = await field(dialog, "Pairing code").inputValue();

  const other = await chromium.context.newPage();
  await other.goto(code);
  await see(other, "This is a pairing code");
  await other.goto(chromium.worker.url().replace("worker.js", "panel.html"));
  await field(other, "Pairing code").press("ControlOrMeta+v");
  expect(await field(other, "Pairing code").inputValue()).toBe(code);
  await button(other, "Pair").click();
  await see(other, "Connected");
  await other.close();
  await see(dialog, /is paired/);
  await button(dialog, "Done").click();
  await see(page, "Online");
});

test("renames a browser", async () => {
  await button(page, "Rename").click();
  await page.keyboard.type("Kitchen <b>laptop</b>");
  await page.keyboard.press("Enter");
  await card(page, "Kitchen <b>laptop</b>").waitFor();
  expect(await hub.list<Browser>("/browsers")).toMatchObject([{ name: "Kitchen <b>laptop</b>" }]);
  await review(page, "admin-browsers");
});

test("chats on a chosen browser, and logs the actions", async () => {
  moved.script([call("click_element", { selector: "#order" })], [say("I pressed **Add to basket**.")]);
  await open("Chat");
  await field(page, "Browser").selectOption({ index: 0 });
  const tab = await chromium.context.newPage();
  await tab.goto(shop.url);
  await field(page, "Your goal").fill("Press the button");
  await button(page, "Send").click();
  await see(tab, "In the basket:");
  await see(page, "2 model calls");
  await tab.close();
  await review(page, "admin-chat");
  await open("Activity");
  await see(page.locator("summary"), /Click.*Add to basket/);
  await review(page, "admin-activity");
});

test("revokes a browser", async () => {
  await open("Browsers");
  await button(page, "Revoke").click();
  await review(page, "admin-revoke");
  await button(dialog, "Revoke").click();
  await see(page, "No browser is paired yet.");
  expect(await hub.list("/browsers")).toEqual([]);
});

test("logs out and in again", async () => {
  await button(page, "Log out").click();
  await button(page, "Log in").waitFor();
  await page.reload();
  await enter("not the password");
  await see(page, "The name or the password is wrong.");
  await enter(PASSWORD);
  await see(page, "No browser is paired yet.");
});

test("an invitation's link lets a member in, who may choose backends but not change them", async () => {
  const invitation = await hub.api<Invitation>("POST", "/people", { name: "member" });
  await page.goto(invitation.link.url.replace(hub.url, hub.namedUrl));
  await field(page, "Password").fill(PASSWORD);
  await button(page, "Set the password").click();
  await see(page.getByRole("navigation"), "member");
  await open("Backends");
  await see(card(page, "Colab through ngrok"), "small-3b");
  expect(await page.getByRole("link", { name: /Edit|Add a backend/ }).count()).toBe(0);
  await field(page, "Planning").selectOption({ label: "Colab through ngrok" });
  await button(page, "Use the admins’ choices").click();
  await expect.poll(() => field(page, "Planning").inputValue()).toBe("");
  await open("Browsers");
});

test("speaks the browser's language", async () => {
  await page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["de", "fr-CA"] }));
  await page.reload();
  await see(page, "Aucun navigateur n’est encore associé.");
  expect(await page.getAttribute("html", "lang")).toBe("fr-CA");
});
