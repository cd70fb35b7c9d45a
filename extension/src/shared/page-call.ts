// Calls the page script outside any task, where a page that cannot be reached is simply passed over.
import type { PageCall, PageReply } from "../page/api";

/** Without a frame, every frame of the tab is called, and the first answer is returned. */
export async function callPage(tabId: number, call: PageCall, frameId?: number): Promise<unknown> {
  const target = frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  try {
    if (!/^https?:/.test((await chrome.tabs.get(tabId)).url ?? "")) return undefined;
    await chrome.scripting.executeScript({ target, files: ["page.js"], injectImmediately: true });
    const reply: PageReply | undefined = await chrome.tabs.sendMessage(tabId, call, { frameId });
    return reply?.value;
  } catch {
    return undefined;
  }
}
