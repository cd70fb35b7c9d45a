import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { chromium, type Locator, type Page } from "playwright-core";
import { inject } from "vitest";
import type { Pairing } from "../../src/gen/api/types.gen";
import type { Hub } from "./hub";
import { findSidePanel, openSidePanel } from "./side-panel";

function findChromium(): string {
  const names = ["chromium", "chromium-browser"];
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  const found = process.env.CHROMIUM || onPath.find(existsSync);
  if (!found) throw new Error("No Chromium was found. Put one on PATH, or name it in CHROMIUM.");
  return found;
}

/** Starts Chromium with the built extension. No name resolves but hub.test, which is loopback. */
export async function startChromium() {
  const profile = mkdtempSync(join(inject("scratch"), "profile-"));
  const extension = resolve("dist/chrome");
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    locale: "en-US",
    viewport: null,
    args: [
      `--disable-extensions-except=${extension}`,
      `--load-extension=${extension}`,
      "--host-resolver-rules=MAP hub.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--remote-debugging-port=0",
      "--window-size=1280,900",
    ],
  });
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  const tab = context.pages()[0] ?? (await context.newPage());
  const panelUrl = worker.url().replace("worker.js", "panel.html");
  /** Uncaught errors and breaches of a content security policy, in the watched pages. */
  const faults: string[] = [];

  function watch(page: Page): Page {
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    return page;
  }

  const openPanel = () => openSidePanel(context, profile, panelUrl).then(watch);
  const findPanel = (path = "panel.html") => findSidePanel(profile, new URL(path, panelUrl).href).then(watch);

  /** Opens the side panel, and pairs it with a hub as a person would. */
  async function pairedPanel(hub: Hub): Promise<Page> {
    const panel = await openPanel();
    await field(panel, "Pairing code").fill((await hub.api<Pairing>("POST", "/pairings")).code);
    await button(panel, "Pair").click();
    await see(panel, "Connected");
    return panel;
  }

  return { context, tab, worker, faults, watch, openPanel, findPanel, pairedPanel };
}

export type Chromium = Awaited<ReturnType<typeof startChromium>>;

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const link = (within: Page | Locator, name: string) => within.getByRole("link", { name, exact: true });
export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });
export const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Fails unless the text comes to be visible. */
export function see(within: Page | Locator, text: string | RegExp): Promise<void> {
  return within.getByText(text).filter({ visible: true }).first().waitFor();
}

export async function downloadBy(control: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Saves pictures of a view, narrow and wide, light and dark, if SCREENSHOTS names a folder. */
export async function picture(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  for (const width of page.url().startsWith("http") ? [360, 1100] : [640, 360]) {
    await page.setViewportSize({ width, height: 760 });
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`), animations: "disabled" });
    }
  }
}
