import type { Page, Worker } from "playwright-core";

/** Runs in a page or the worker. */
function prefer(tag: string) {
  Object.defineProperty(navigator, "languages", { value: [tag], configurable: true });
}

/** Gives the panel and the worker another language, as the browser's settings would. */
export async function switchLanguage(panel: Page, worker: Worker, tag: string): Promise<void> {
  await panel.addInitScript(prefer, tag);
  await worker.evaluate(prefer, tag);
  await panel.reload();
  await panel.locator(`html[lang=${tag}] nav`).waitFor();
}

/** Returns a function that gives the texts of the notifications that the worker has shown since. */
export async function noteNotifications(worker: Worker): Promise<() => Promise<string[]>> {
  await worker.evaluate(() => {
    const { create } = chrome.notifications;
    const notified: unknown[] = [];
    const noting = (id: string, options: chrome.notifications.NotificationCreateOptions) => {
      notified.push(options.message);
      return create(id, options);
    };
    Object.assign(globalThis, { notified });
    Object.assign(chrome.notifications, { create: noting });
  });
  return () => worker.evaluate("notified");
}
