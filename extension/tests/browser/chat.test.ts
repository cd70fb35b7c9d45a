// The side panel as a whole: its tour, its views by keyboard, what a chat can do, and its languages.
import type { Page } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { button, card, downloadBy, field, link, picture, see, startChromium } from "../rig/chromium";
import { cleanUp } from "../rig/clean-up";
import { Hub } from "../rig/hub";
import { byKeyboard } from "../rig/keyboard";
import { noteNotifications, switchLanguage } from "../rig/language";
import { review } from "../rig/review";
import { call, pause, say, startModel, startShop } from "../rig/servers";

const hub = new Hub();
const [model, shop, chromium] = await Promise.all([startModel(), startShop(), startChromium(), hub.start()]);
let panel: Page;

beforeAll(async () => {
  await hub.addBackend(model, "Home server");
  await chromium.tab.goto(shop.url);
  panel = await chromium.pairedPanel(hub);
});
cleanUp(hub, chromium, model, shop);

const goal = () => panel.locator("#goal");
const item = (name: string) => panel.getByRole("menuitem", { name });
const { lastTask } = hub;

async function send(text: string) {
  await goal().fill(text);
  await panel.locator("form:has(#goal) [type=submit]:enabled").waitFor();
  await goal().press("Enter");
  await expect.poll(() => goal().inputValue()).toBe("");
}

test("shows the tour once, and again on request", async () => {
  const tour = card(panel, "Tour");
  await see(tour, "Say what you need");
  await review(panel, "panel-tour");
  await byKeyboard(button(tour, "Next"), "Enter", "Shift+Tab");
  await see(tour, "You stay in charge");
  await panel.keyboard.press("Enter");
  await see(tour, "Once is enough");
  await panel.keyboard.press("Enter");
  await panel.reload();
  await see(panel, "Errand works in the browser’s active tab");
  expect(await tour.count()).toBe(0);
  await link(panel, "Settings").click();
  await button(panel, "Show the tour").click();
  await button(tour, "Skip the tour").click();
});

test("each view is reached by keyboard, and says what to do while it is empty", async () => {
  await byKeyboard(link(panel, "History"), "Enter", "Shift+Tab");
  await see(panel, "No chats yet");
  await picture(panel, "panel-history-empty");
  for (const name of ["Chat", "Workflows", "Schedules", "Memory", "Activity", "Settings"]) {
    const fromGoal = name === "Workflows"; // the chat has put the focus in its field
    await byKeyboard(
      link(panel.getByRole("navigation", { name: "Views" }), name),
      "Enter",
      fromGoal ? "Shift+Tab" : "Tab",
    );
    await panel.getByRole("heading", { name, level: 1 }).waitFor();
    await panel
      .getByRole("heading", { name: name === "Settings" ? "Limits" : /./, level: 2 })
      .first()
      .waitFor();
    await review(panel, `panel-view-${name.toLowerCase()}`);
  }
  await byKeyboard(button(panel, "New chat"), "Enter", "Shift+Tab");
  await panel.locator("#goal:focus").waitFor();
});

test("a task shows its table in place, and its answer can be copied", async () => {
  const answer = "**Assam** is the cheapest, at 4.20, and it is now in your basket.";
  model.script(
    [call("extract_data")],
    [call("fill_input", { selector: "#tea", value: "Assam" })],
    [call("click_element", { selector: "#order" })],
    [say(answer)],
  );
  await send("Save the prices and put the cheapest tea in my basket");
  await see(panel.getByRole("cell"), "Oolong");
  await button(panel, "Run it again").waitFor();
  await review(panel, "panel-done");
  await byKeyboard(button(panel, "Copy the answer"), "Enter", "Shift+Tab");
  await byKeyboard(goal(), "ControlOrMeta+V");
  expect(await goal().inputValue()).toBe(answer);
});

test("a word added to a running task changes its answer, and a goal is run again", async () => {
  model.script([say("I would take Assam"), pause().held], [say("Then Sencha.")], [say("Oolong, this time.")]);
  await button(panel, "New chat").click();
  await send("Which tea is best?");
  await see(panel, "I would take Assam");
  await goal().fill("Only green ones");
  await picture(panel, "panel-remark");
  await send("Only green ones");
  await see(panel, "Then Sencha.");
  await see(panel.locator("article"), "Only green ones");
  expect(model.prompts.at(-1)).toContain("The user says: Only green ones");
  expect(await panel.getByText("I would take Assam").count()).toBe(0);

  await field(panel, "Mode").selectOption("assistive");
  await button(panel, "Run it again").click();
  await see(panel, "Oolong, this time.");
  expect(await lastTask()).toMatchObject({ goal: "Which tea is best?", mode: "assistive" });
  await field(panel, "Mode").selectOption("supervised");
});

test("a task that is not done says so, and what no page showed is flagged", async () => {
  model.script([call("give_up", { text: "Matcha costs 31.75, but only you can order it.", needs_user: true })]);
  await button(panel, "New chat").click();
  await send("Buy matcha");
  await see(panel, "Needs you");
  await see(panel, "No page showed this, so check it: 31.75");
  await review(panel, "panel-flagged");
});

test("a dropped file is attached, and the composer answers a question", async () => {
  model.script([call("ask_user", { question: "Which list?" })], [say("Got it.")]);
  await button(panel, "New chat").click();
  await send("Upload a list");
  await card(panel, "Question").waitFor();
  const dataTransfer = await panel.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["tea"], "list.txt"));
    return dropped;
  });
  await goal().dispatchEvent("drop", { dataTransfer });
  await button(panel, "Remove list.txt").waitFor();
  await send("This one");
  await see(panel, "Got it.");
  expect(model.prompts.at(-1)).toContain(String.raw`The user says: This one\nAttached file: \"list.txt\"`);
});

test("chats are searched, renamed, exported and deleted", async () => {
  await link(panel, "History").click();
  await field(panel, "Search your chats").fill("coffee");
  await see(panel, "No chat has those words");
  await field(panel, "Search your chats").fill("GREEN");
  await see(panel, "Only green ones");
  expect(await panel.getByRole("listitem").count()).toBe(1);

  await byKeyboard(button(panel, "Options for Which tea is best?"));
  await review(panel, "panel-history-menu");
  await panel.keyboard.press("Enter");
  await panel.getByRole("dialog").locator("input:focus").waitFor();
  await panel.keyboard.type("<b>Thé</b>");
  await panel.keyboard.press("Enter");
  await panel.locator("[aria-label='Options for <b>Thé</b>']:focus").press("Enter");
  const exported = await downloadBy(item("Export as Markdown"));
  expect(exported.name).toBe("b-Thé-b.md");
  expect(String(exported.bytes)).toContain("Then Sencha.");

  await panel.getByRole("button", { name: /^<b>Thé/ }).click();
  await see(panel, "Oolong, this time.");
  await button(panel, "Options for <b>Thé</b>").press("Enter");
  await panel.keyboard.press("ArrowUp");
  await panel.keyboard.press("Enter");
  await picture(panel, "panel-delete");
  await byKeyboard(button(panel.getByRole("dialog"), "Delete"));
  await see(panel, "What shall I do?");
  expect(await hub.list("/conversations")).toHaveLength(3);
});

/** Runs in the page. It stands for the browser's recogniser, which needs its maker's service. */
function fakeRecogniser() {
  class Fake {
    start() {
      Object.assign(globalThis, { listening: this });
    }
    abort() {
      Object.assign(globalThis, { listening: undefined });
    }
  }
  Object.assign(globalThis, { SpeechRecognition: Fake });
}

test("dictation asks before a voice leaves the machine, and writes after what was typed", async () => {
  const hear = (...parts: string[]) =>
    panel.evaluate(`listening.onresult({ results: ${JSON.stringify(parts.map((transcript) => [{ transcript }]))} })`);
  const dictate = button(panel, "Dictate");
  await panel.evaluate(fakeRecogniser);
  await goal().fill("Please");
  await dictate.click();
  await see(panel, "for Chrome, to Google");
  expect(await panel.evaluate("globalThis.listening")).toBeUndefined();
  await button(panel, "Use it").click();
  await panel.locator("[aria-pressed=true]").waitFor();
  await hear("find grin");
  await hear("find green", " tea");
  await expect.poll(() => goal().inputValue()).toBe("Please find green tea");
  await picture(panel, "panel-dictation");
  await dictate.click();
  expect(await panel.evaluate("listening")).toBeUndefined();

  await dictate.click();
  await panel.locator("[aria-pressed=true]").waitFor();
  await panel.evaluate(`listening.onerror({ error: "not-allowed" }); listening.onend()`);
  const [asking] = await Promise.all([
    chromium.context.waitForEvent("page"),
    link(panel, "Allow the microphone").click(),
  ]);
  await see(asking, "Errand listens only while");
  await asking.close();
  expect(await goal().inputValue()).toBe("Please find green tea");
});

async function speak(tag: string) {
  await switchLanguage(panel, chromium.worker, tag);
  const clipped = () =>
    [...document.querySelectorAll("nav span")].filter((name) => name.scrollWidth > name.clientWidth);
  expect(await panel.evaluate(clipped)).toEqual([]);
}

test("in French, an approval and its notification are French, and the model is told", async () => {
  await speak("fr");
  const notified = await noteNotifications(chromium.worker);
  model.script([call("upload_file", { selector: "#list", file: "list.txt" })], [say("C’est envoyé.")]);
  await send("Envoie ma liste de courses");
  await see(card(panel, "Approbation requise"), "Envoyer un fichier");
  await expect.poll(async () => (await notified()).at(-1)).toMatch(/^Envoyer un fichier\n/);
  await send("Sans attendre");
  await see(panel, "Errand le lira avant sa prochaine étape");
  await review(panel, "panel-french");
  await byKeyboard(button(panel, "Autoriser une fois"), "Enter", "Shift+Tab");
  await see(panel, "C’est envoyé.");
  expect(model.prompts.at(-1)).toContain("The user speaks French.");
});

test("in Portuguese, a backend's failure and what to do about it are Portuguese", async () => {
  const locked = await startModel("another key");
  const { id } = await hub.api<{ id: string }>("POST", "/backends", {
    name: "Alugado",
    url: locked.url,
    model: "small-3b",
  });
  await speak("pt-BR");
  await button(panel, "Nova conversa").click();
  await field(panel, "Modelo").selectOption(id);
  await send("Qual é o chá mais barato?");
  await see(panel, "O backend recusou a chave");
  await see(panel, "O servidor exige uma chave. A resposta foi: “Incorrect API key provided” Adicione a chave a este");
  expect(await panel.locator("main [lang=en]").count()).toBe(0);
  await review(panel, "panel-portuguese");
  locked.close();
});

test("opened while the hub is away, it says so, and fills when the hub is back", async () => {
  await hub.stop();
  await speak("en");
  await see(panel, "Waiting for the hub");
  await review(panel, "panel-away");
  await link(panel, "Settings").click();
  await field(panel, "Hub address").waitFor();
  await link(panel, "Chat").click();
  await hub.start();
  await see(panel, "The backend refused the key");
});
