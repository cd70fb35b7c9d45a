// Errand's tools, called through the real hub and extension as a model would call them.
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { inject, vi } from "vitest";
import { Hub, TOKEN } from "../../rig/hub";

export interface Reply {
  ok: boolean;
  text: string;
}

export type Hands = Awaited<ReturnType<typeof startHands>>;

export async function startHands() {
  const hub = new Hub();
  await hub.start();
  const folder = mkdtempSync(join(inject("scratch"), "widgets-"));
  const extension = join(folder, "extension");
  const env = { ...process.env, ERRAND_URL: hub.url, ERRAND_TOKEN: TOKEN, ERRAND_DATA_DIR: hub.dataDir };
  execFileSync(hub.program, ["extension", "--out", extension], { env });
  const context = await chromium.launchPersistentContext(join(folder, "profile"), {
    executablePath: process.env.CHROMIUM,
    locale: "en-US",
    viewport: null,
    args: [
      `--disable-extensions-except=${extension}`,
      `--load-extension=${extension}`,
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--disable-gpu",
      "--window-size=1280,900",
    ],
  });
  // Without a listener Playwright would answer the dialogs that are Errand's to answer.
  context.on("dialog", () => {});
  const browser = await vi.waitUntil(
    async () => (await hub.list<{ id: string; online: boolean }>("/browsers")).find(({ online }) => online),
    { timeout: 60_000, interval: 200 },
  );
  /** Every call and its reply since the last widget, for the report of a miss. */
  const said: string[] = [];

  async function call(tool: string, args: object = {}): Promise<Reply> {
    const reply = await hub.api<Reply>("POST", `/browsers/${browser.id}/tools/${tool}`, args);
    said.push(`> ${tool} ${JSON.stringify(args)}\n${reply.text}`);
    return reply;
  }

  /** The ref of the first control in the reading whose role and quoted name fit, as in `combobox "Fruit"`. */
  async function ref(control: string | RegExp): Promise<number> {
    const { text } = await call("read_page");
    const fits = (line: string) => (typeof control === "string" ? line.includes(control) : control.test(line));
    const found = [...text.matchAll(/\[(\d+)\] (\S+(?: "(?:[^"\\]|\\.)*")?)/g)].find((match) => fits(match[2] ?? ""));
    if (!found) throw new NoControl(`The reading has no control like ${control}.`);
    return Number(found[1]);
  }

  async function close(): Promise<void> {
    await context.close();
    await hub.stop();
  }

  return { hub, context, said, call, ref, close };
}

export class NoControl extends Error {}
