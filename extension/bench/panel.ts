// Times the real side panel: how soon it opens, and how soon a token is on screen. Each has a floor, measured in turn
// with it. It runs on the browser tests' rig; see docs/benchmarks.md.
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import type { Task } from "../src/gen/api/types.gen";
import { field, see, startChromium } from "../tests/rig/chromium";
import { Hub } from "../tests/rig/hub";
import { call, pause, say, serve, startModel, startShop } from "../tests/rig/servers";

const OPENINGS = 15;
const EARLIER_TASKS = 5;
const TOKENS = 300;
const TOKEN_MS = 20;
/** Playwright's own attaching must not fall into the time that is measured. */
const UNDISTURBED_MS = 1000;
const BARE_PAGE = "manifest.json";

const hub = new Hub();
const [model, shop, chromium] = await Promise.all([startModel(), startShop(), startChromium(), hub.start()]);
afterAll(() => Promise.all([chromium.context.close(), hub.stop(), model.close(), shop.close()]));

function summary(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN);
  return { count: times.length, median: at(0.5), p95: at(0.95), worst: at(1) };
}

async function ask(panel: Page, goal: string) {
  await field(panel, "Your goal").fill(goal);
  await panel.getByRole("button", { name: "Send" }).click();
}

async function fillChat(panel: Page) {
  for (let round = 1; round <= EARLIER_TASKS; round++) {
    model.script(
      [call("extract_data")],
      [call("fill_input", { selector: "#tea", value: `Assam ${round}` })],
      [say(`Round ${round} is done. **Assam** is the cheapest:\n\n- Assam, 4.20\n- Sencha, 6.50`)],
    );
    await ask(panel, "Save the prices");
    await see(panel, `Round ${round} is done`);
    await expect.poll(async () => (await hub.list<Task>("/tasks"))[0]?.status, { timeout: 30_000 }).toBe("done");
  }
}

/** Runs in the page. Notes when the frame that first shows each numbered word has been drawn. */
function noteWords() {
  const drawn: number[] = [];
  let seen = 0;
  new MutationObserver(() => {
    const words = [...document.querySelectorAll("article, #floor")].at(-1)?.textContent.match(/word\d+/g)?.length ?? 0;
    const from = seen;
    seen = Math.max(seen, words);
    if (words <= from) return;
    requestAnimationFrame(() => setTimeout(() => drawn.push(...Array(words - from).fill(Date.now()))));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  Object.assign(globalThis, { drawn });
}

const word = (number: number) => `word${number}${number % 40 === 39 ? "\n\n" : " "}`;

async function timeWords(page: Page, send: (number: number) => void): Promise<number[]> {
  await page.evaluate(noteWords);
  const sent: number[] = [];
  for (let number = 0; number < TOKENS; number++) {
    await sleep(TOKEN_MS);
    sent.push(Date.now());
    send(number);
  }
  await expect.poll(() => page.evaluate("drawn.length"), { timeout: 30_000 }).toBe(TOKENS);
  return (await page.evaluate<number[]>("drawn")).map((at, number) => at - (sent[number] ?? 0));
}

async function timeTokens(panel: Page): Promise<number[]> {
  const pauses = Array.from({ length: TOKENS }, pause);
  model.script([say("Here: "), ...pauses.flatMap(({ held }, number) => [held, say(word(number))]), pause().held]);
  await ask(panel, "Tell me more");
  await see(panel, "Here:");
  const times = await timeWords(panel, (number) => pauses[number]?.release());
  await panel.getByRole("button", { name: "Stop" }).click();
  return times;
}

/** The same words, from a server straight into an element, with no hub and no React. */
async function timeBareTokens(page: Page): Promise<number[]> {
  let stream: ServerResponse | undefined;
  const server = await serve((_, response) => {
    stream = response.writeHead(200, { "Content-Type": "text/event-stream" });
    stream.write("Here: ");
  });
  await page.evaluate(async (url) => {
    const shown = Object.assign(document.createElement("p"), { id: "floor" });
    document.body.replaceChildren(shown);
    const words = (await fetch(url)).body?.pipeThrough(new TextDecoderStream());
    words?.pipeTo(new WritableStream({ write: (text) => shown.append(text) })).catch(() => undefined);
  }, server.url);
  return timeWords(page, (number) => stream?.write(word(number))).finally(server.close);
}

async function close(panel: Page) {
  await Promise.all([panel.waitForEvent("close"), panel.evaluate(() => void setTimeout(window.close))]);
  await panel.context().browser()?.close();
  await sleep(UNDISTURBED_MS);
}

/** From the call that opens the panel to an entry of its own timeline. */
async function timeOpening(opener: Page, path: string, entry: string): Promise<[number, Page]> {
  const began = await opener.evaluate(async (path) => {
    const windowId = (await chrome.windows.getCurrent()).id ?? 0;
    await chrome.sidePanel.setOptions({ path });
    const now = Date.now();
    await chrome.sidePanel.open({ windowId });
    return now;
  }, path);
  await sleep(UNDISTURBED_MS);
  const panel = await chromium.findPanel(path);
  const at = await panel.waitForFunction((entry) => {
    const [found] = performance.getEntriesByName(entry);
    return found && performance.timeOrigin + found.startTime;
  }, entry);
  return [Number(await at.jsonValue()) - began, panel];
}

test("the side panel", async () => {
  await hub.api("POST", "/backends", { name: "Scripted", url: model.url, model: "small-3b", tool_mode: "native" });
  await chromium.context.pages()[0]?.goto(shop.url);
  const panel = await chromium.pairedPanel(hub);
  await fillChat(panel);
  const tokens = await timeTokens(panel);
  await panel.reload();
  const bareTokens = await timeBareTokens(panel);
  await close(panel);

  const opener = await chromium.context.newPage();
  await opener.goto(chromium.worker.url().replace("worker.js", "_locales/en/messages.json"));
  const [openings, bareOpenings]: [number[], number[]] = [[], []];
  for (let round = 0; round < OPENINGS; round++) {
    for (const [times, path, entry] of [
      [openings, "panel.html", "chat-shown"],
      [bareOpenings, BARE_PAGE, "first-contentful-paint"],
    ] as const) {
      const [time, opened] = await timeOpening(opener, path, entry);
      times.push(time);
      await close(opened);
    }
  }
  console.table({
    "open, ms": summary(openings),
    "open a bare page, ms": summary(bareOpenings),
    "token, ms": summary(tokens),
    "token into a bare page, ms": summary(bareTokens),
  });
});
