// Chromium with the extension that the binary holds, and what a user does in it between runs.
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Locator, type Page } from "playwright-core";
import { type Hub, TOKEN } from "../../rig/hub";
import { run } from "./place";
import { type Application, PASSWORD, USER } from "./types";

export type Session = "alive" | "none" | "expired";

export async function type(field: Locator, text: string): Promise<void> {
  await field.click();
  await field.press("Control+a");
  await field.pressSequentially(text);
}

/** Clicks, and waits until the next page has loaded and, while recording, is being recorded. */
export async function follow(control: Locator): Promise<void> {
  const page = control.page();
  const recording = await page.locator("errand-overlay").count();
  await Promise.all([page.waitForEvent("load"), control.click()]);
  if (recording) await recorded(page);
}

export const recorded = (page: Page) => page.locator("errand-overlay").waitFor({ state: "attached" });

export async function logIn(page: Page, { user, password, button }: Application["login"]): Promise<void> {
  await type(page.getByRole("textbox", { name: user }), USER);
  await type(page.getByRole("textbox", { name: password }), PASSWORD);
  await follow(page.getByRole("button", { name: button }));
}

/** Its extension pairs itself with the hub. Only loopback addresses and names resolve. */
export async function launch(hub: Hub, folder: string) {
  const extension = join(folder, "extension");
  const downloadsPath = join(folder, "downloads");
  mkdirSync(downloadsPath);
  const env = { ...process.env, ERRAND_URL: hub.url, ERRAND_TOKEN: TOKEN, ERRAND_DATA_DIR: hub.dataDir };
  await run(hub.program, ["extension", "--out", extension], { env });
  const profile = join(folder, "profile");
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: process.env.CHROMIUM,
    locale: "en-US",
    viewport: null,
    downloadsPath,
    args: [
      `--disable-extensions-except=${extension}`,
      `--load-extension=${extension}`,
      "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      "--remote-debugging-port=0",
      "--disable-gpu",
      // With no GPU, drawing the overlay's pulse would take most of the processor.
      "--force-prefers-reduced-motion",
      "--window-size=1400,1000",
    ],
  });
  context.setDefaultTimeout(40_000);
  // Without a listener Playwright would answer the dialogs that are Errand's to answer.
  context.on("dialog", () => {});
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  return { context, profile, downloadsPath, panelUrl: worker.url().replace("worker.js", "panel.html") };
}

export async function startBrowser(hub: Hub, folder: string, url: string, { login, remembers }: Application) {
  const { context, downloadsPath, panelUrl } = await launch(hub, folder);
  const [home] = context.pages();
  let alive = false;

  async function open(address: string): Promise<Page> {
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }

  /** Closes the tabs and removes the downloads of the last run, and puts the session in the given state. */
  async function prepare(session: Session): Promise<void> {
    for (const page of context.pages()) if (page !== home) await page.close();
    for (const name of readdirSync(downloadsPath)) rmSync(join(downloadsPath, name), { force: true });
    if (session === "alive" && alive && !remembers) return;
    const cookies = await context.cookies();
    await context.clearCookies();
    alive = session === "alive";
    // An id that the application does not know is what it sees once it has dropped a session.
    if (session === "expired")
      await context.addCookies(cookies.map((cookie) => ({ ...cookie, value: "0123456789abcdef" })));
    if (!alive) return;
    const page = await open(url + login.start);
    await logIn(page, login);
    await page.close();
  }

  return {
    open,
    prepare,
    openPanel: () => open(panelUrl),
    /** A run may have changed who is logged in. */
    doubtSession() {
      alive = false;
    },
    downloads: () => readdirSync(downloadsPath).map((name) => readFileSync(join(downloadsPath, name), "utf8")),
    isOpen: () => !home?.isClosed(),
    close: () => context.close(),
  };
}
