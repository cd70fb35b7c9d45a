// A newcomer with no model gets one on the first page.
import type { ServerResponse } from "node:http";
import { afterAll, expect, test } from "vitest";
import type { Backend } from "../../src/gen/api/types.gen";
import { button, card, field, see, startChromium } from "../rig/chromium";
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
const hub = new Hub({ ERRAND_DISCOVER: ollama.url });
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
  await page.goto(`${hub.url}/${/#setup=\S+/.exec(hub.printed)}`);
  await field(page, "Name").fill("admin");
  await field(page, "Password").fill("a long password");
  await button(page, "Create the admin").click();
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
