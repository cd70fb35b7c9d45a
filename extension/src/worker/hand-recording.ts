// Follows a recording across pages, frames and tabs.
import { taskIn } from "../engine/command/sessions";
import type { Observed } from "../page/record/recorder";
import { callPage } from "../shared/page-call";
import { addDeed, changeTaping, storedTaping, type Taping } from "../shared/recording";

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

const BY_ADDRESS = /^(typed|auto_bookmark|generated|keyword)$/;

async function listenIn(tabId: number, frameId?: number): Promise<void> {
  if (taskIn(tabId) || !(await storedTaping())?.marked.includes(tabId)) return;
  await callPage(tabId, { method: "startRecording", args: [] }, frameId);
}

function noteObserved(taping: Taping, { key, deed, shows }: Observed, tab: chrome.tabs.Tab): void {
  if (tab.id === undefined || !taping.marked.includes(tab.id) || taskIn(tab.id)) return;
  const earlier = taping.deeds.find((one) => one.key === key)?.deed;
  if (deed) addDeed(taping, tab.id, key, { ...deed, before: tab.url ?? "" });
  else if (earlier) earlier.shows = shows;
}

function noteNavigation(taping: Taping, { tabId, url, transitionType, transitionQualifiers }: Navigation): void {
  if (!taping.marked.includes(tabId) || taskIn(tabId) || !/^https?:/.test(url) || transitionType === "reload") return;
  const last = taping.deeds.at(-1)?.deed;
  if (BY_ADDRESS.test(transitionType) || transitionQualifiers.includes("forward_back")) {
    addDeed(taping, tabId, url, { do: "open", value: url, before: url });
  } else if (last && tabId === taping.tabId && /^(click|press)$/.test(last.do)) last.after = url;
}

/** Adds the listeners. Call it in the worker's first turn. */
export function followTaping(): void {
  const { webNavigation, tabs, runtime } = chrome;
  runtime.onMessage.addListener((message: { observed?: Observed } | null, { tab }) => {
    const observed = message?.observed;
    if (observed && tab) void changeTaping((taping) => noteObserved(taping, observed, tab));
  });
  webNavigation.onDOMContentLoaded.addListener(({ tabId, frameId }) => void listenIn(tabId, frameId));
  webNavigation.onCommitted.addListener((navigation) => {
    if (navigation.frameId === 0) void changeTaping((taping) => noteNavigation(taping, navigation));
    void listenIn(navigation.tabId, navigation.frameId);
  });
  webNavigation.onHistoryStateUpdated.addListener((navigation) => {
    // It repeats how the document was come to, which is not how this address was.
    const moved: Navigation = { ...navigation, transitionType: "link" };
    if (navigation.frameId === 0) void changeTaping((taping) => noteNavigation(taping, moved));
  });
  // A replay follows a tab that its page opens.
  webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
    void changeTaping((taping) => {
      if (sourceTabId !== taping.tabId) return;
      taping.tabId = tabId;
      taping.used.push(tabId);
      taping.marked.push(tabId);
    }).then(() => listenIn(tabId));
  });
  tabs.onActivated.addListener(({ tabId }) => {
    void changeTaping(({ marked }) => marked.includes(tabId) || marked.push(tabId)).then(() => listenIn(tabId));
  });
}
