// The ways from a page to the panel: "Ask Errand" on selected text, and the keyboard shortcut.
import { ignore, sleep } from "../engine/time";
import type { Selection } from "../gen/api/types.gen";
import { handOver, OPEN_COMMAND, showPanel } from "../shared/handover";
import { hostOf } from "../shared/site";

const MENU_ITEM = "ask";
/** The hub's limits. */
const MAX_TEXT = 20_000;
const MAX_URL = 8000;
/** A page that shows a dialog runs no script. */
const PAGE_MS = 1000;

export function offerAsking(): void {
  // Chrome keeps the item across restarts, but not its title in a newly chosen language.
  chrome.runtime.onInstalled.addListener(addMenuItem);
  chrome.runtime.onStartup.addListener(addMenuItem);
  chrome.contextMenus.onClicked.addListener(({ menuItemId, selectionText, frameUrl, pageUrl }, tab) => {
    if (menuItemId !== MENU_ITEM) return;
    const selection = selectionOf(selectionText, [frameUrl, pageUrl, tab?.url]);
    inWindowOf(tab, (windowId) => showPanel(windowId, { selection }));
  });
  chrome.commands.onCommand.addListener((command, tab) => {
    if (command !== OPEN_COMMAND) return;
    inWindowOf(tab, async (windowId) => {
      const [, selection] = await Promise.all([showPanel(windowId), tab && selectionIn(tab)]);
      await handOver(windowId, { selection });
    });
  });
}

function addMenuItem(): void {
  void navigator.locks.request("menu", async () => {
    await chrome.contextMenus.removeAll();
    chrome.contextMenus.create({ id: MENU_ITEM, title: chrome.i18n.getMessage("menuAsk"), contexts: ["selection"] });
  });
}

/** Chrome's PDF viewer is in no window of its own. A callback keeps the user's gesture. */
function inWindowOf(tab: chrome.tabs.Tab | undefined, show: (windowId: number) => Promise<void>): void {
  if (tab && tab.windowId >= 0) void show(tab.windowId);
  else chrome.windows.getLastFocused((window) => window?.id !== undefined && void show(window.id));
}

/** A frame with no web address of its own, such as an editor's, belongs to its page. */
function selectionOf(marked = "", addresses: (string | undefined)[]): Selection | undefined {
  const text = marked.trim().slice(0, MAX_TEXT).toWellFormed();
  const url = addresses.find((address) => address && hostOf(address)) ?? addresses.at(-1) ?? "";
  return text ? { text, url: url.slice(0, MAX_URL) } : undefined;
}

/** What is marked in the frame that had the focus, or else in any. A page that cannot be read has nothing marked. */
async function selectionIn({ id: tabId, url }: chrome.tabs.Tab): Promise<Selection | undefined> {
  if (tabId === undefined) return undefined;
  const reading = chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    func: () => ({ text: String(getSelection()), url: location.href, focused: document.hasFocus() }),
  });
  const frames = await Promise.race([reading.catch(ignore), sleep(PAGE_MS)]);
  const marked = frames?.flatMap(({ result }) => (result?.text.trim() ? [result] : [])) ?? [];
  const frame = marked.findLast(({ focused }) => focused) ?? marked[0];
  return selectionOf(frame?.text, [frame?.url, url]);
}
