// A newcomer starts the hub with --browser, gets a model on the first page, and is then in the chat.
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import type { Backend } from "../../src/gen/api/types.gen";
import { button, card, field, link, see, startChromium } from "../rig/chromium";
import { Hub } from "../rig/hub";
import { review } from "../rig/review";
import { serve } from "../rig/servers";

const HELLO = 'data: {"choices":[{"delta":{"content":"Hello."},"finish_reason":"stop"}]}\n\n';
let running = false;
let pull: ServerResponse | undefined;
const ollama = await serve((request, response) => {
  if (running && request.url === "/api/ps") response.end('{"models":[]}');
  else if (running && request.url === "/api/pull") pull = response;
  else if (request.url === "/v1/chat/completions") response.end(HELLO);
  else response.writeHead(404).end();
});
// The hub's own browser is a program that ends at once, so that the test's can open its start page.
const hub = new Hub({ ERRAND_DISCOVER: ollama.url, ERRAND_BROWSER: "true", ERRAND_CHROMIUM: "true", DISPLAY: "none" });
const [chromium] = await Promise.all([startChromium(), hub.start()]);
const page = chromium.watch(await chromium.context.newPage());
const step = card(page, "Connect a model");

afterAll(() => Promise.all([chromium.context.close(), hub.stop(), ollama.close()]));

async function download(): Promise<(event: object) => void> {
  pull = undefined;
  await step.getByRole("listitem").first().getByRole("button").click();
  await expect.poll(() => pull).toBeDefined();
  return (event) => pull?.write(`${JSON.stringify(event)}\n`);
}

test("is told what to install, and then pulls a model through Ollama", async () => {
  await expect.poll(() => hub.printed).toContain("The browser has been closed");
  await page.goto(pathToFileURL(join(hub.dataDir, "browser", "start.html")).href);
  expect(await field(step, "Ollama").inputValue()).toContain("ollama.com/install");
  await see(card(page, "No model needed"), "Watch a page");

  running = true;
  (await download())({ error: "max retries exceeded" });
  await see(step.getByRole("alert"), "max retries exceeded");
  await review(page, "admin-get-model");

  const send = await download();
  send({ status: "pulling 81fb60c7daa8", digest: "sha256:81fb60c7daa8", total: 3.4e9, completed: 1.7e9 });
  await see(step, "1.7 GB of 3.4 GB");
  expect(await step.getByRole("progressbar").getAttribute("value")).toBe("0.5");
  send({ status: "success" });
  await see(step, /Tasks use .+, on Ollama/);
  expect(await hub.list<Backend>("/backends")).toMatchObject([{ url: `${ollama.url}/v1`, default: true }]);
  expect(chromium.faults).toEqual([]);
});

test("is led to the chat once a browser is paired, and chooses a password later", async () => {
  await chromium.pairedPanel(hub);
  await see(page, "What shall I do?");
  await page.bringToFront();
  await link(page, "Account").click();
  await button(page, "Choose a password").click();
  await field(page, "Password").fill("a long password");
  await button(page, "Set the password").click();
  await link(page, "Account").click();
  await field(page, "Current password").waitFor();
  expect(chromium.faults).toEqual([]);
});
