// The real side panel, of a Chromium that was started with a debugging port.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type BrowserContext, type ConnectOverCDPOptions, chromium, type Page } from "playwright-core";
import { vi } from "vitest";

export async function openSidePanel(
  context: BrowserContext,
  profile: string,
  panelUrl: string,
  options?: ConnectOverCDPOptions,
): Promise<Page> {
  const opener = await context.newPage();
  await opener.goto(panelUrl.replace("panel.html", "manifest.json"));
  const windowId = await opener.evaluate(async () => (await chrome.windows.getCurrent()).id ?? 0);
  await opener.evaluate((windowId) => chrome.sidePanel.open({ windowId }), windowId);
  await opener.close();
  return findSidePanel(profile, panelUrl, options);
}

/** Playwright sees the side panel only through a connection that is made after it has opened. */
export function findSidePanel(profile: string, address: string, options?: ConnectOverCDPOptions): Promise<Page> {
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  return vi.waitFor(async () => {
    const connection = await chromium.connectOverCDP(`http://127.0.0.1:${port}`, options);
    const panel = connection
      .contexts()[0]
      ?.pages()
      .find((page) => page.url().startsWith(address));
    if (panel) return panel;
    await connection.close();
    throw new Error("The side panel has not opened.");
  }, 30_000);
}
