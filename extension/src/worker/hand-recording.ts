// Follows a recording across pages, frames and tabs.

import { taskIn } from "../engine/command/sessions";
import { loadLedgers } from "../engine/receipt/ledger";
import { receiptOf } from "../engine/receipt/receipt";
import { hearRequests } from "../engine/receipt/requests";
import type { Observed } from "../page/record/observed";
import { callPage } from "../shared/page-call";
import { addDeed, changeTaping, storedTaping, type Taping } from "../shared/recording";
import { enterObserved, followArrival, hasSubmitted, isAnswering } from "./hand-receipts";

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

const BY_ADDRESS = /^(typed|auto_bookmark|generated|keyword)$/;

async function listenIn(tabId: number, frameId?: number): Promise<void> {
  if (taskIn(tabId) || !(await storedTaping())?.marked.includes(tabId)) return;
  await callPage(tabId, { method: "startRecording", args: [] }, frameId);
}

/** The tabs that are being recorded, at hand without waiting: an action's requests follow it within moments. */
let recorded: number[] = [];

function noteRecording(taping: Taping | undefined): void {
  recorded = taping?.marked ?? [];
  if (taping) hearRequests();
}

function noteObserved(observed: Observed, tabId: number, url = ""): void {
  const { key, action, shows, inFrame } = observed;
  if (taskIn(tabId)) return;
  if (inFrame) void listenIn(tabId);
  if (recorded.includes(tabId)) enterObserved(observed, tabId, url);
  const answering = isAnswering(key);
  void changeTaping((taping) => {
    if (!taping.marked.includes(tabId)) return;
    const earlier = taping.deeds.find((one) => one.key === key)?.deed;
    if (action) addDeed(taping, tabId, key, { ...action, before: url, receipt: receiptOf(key) });
    else if (earlier && shows && answering) earlier.shows = shows;
  });
}

function noteNavigation(taping: Taping, { tabId, url, transitionType, transitionQualifiers }: Navigation): void {
  if (!taping.marked.includes(tabId) || taskIn(tabId) || !/^https?:/.test(url)) return;
  // A form that is sent to its own address may count as a reload.
  if (transitionType === "reload" && !hasSubmitted(tabId)) return;
  const last = taping.deeds.at(-1)?.deed;
  if (BY_ADDRESS.test(transitionType) || transitionQualifiers.includes("forward_back")) {
    addDeed(taping, tabId, url, { do: "open", value: url, before: url });
  } else if (last && tabId === taping.tabId && /^(click|press)$/.test(last.do)) last.after = url;
}

/** Adds the listeners. Call it in the worker's first turn. */
export function followTaping(): void {
  const { webNavigation, tabs, runtime } = chrome;
  const loaded = Promise.all([storedTaping().then(noteRecording), loadLedgers()]);
  chrome.storage.session.onChanged.addListener(
    ({ taping }) => taping && noteRecording(taping.newValue as Taping | undefined),
  );
  runtime.onMessage.addListener((message: { observed?: Observed } | null, { tab }) => {
    const observed = message?.observed;
    const tabId = tab?.id;
    if (observed && tabId !== undefined) void loaded.then(() => noteObserved(observed, tabId, tab?.url));
  });
  webNavigation.onDOMContentLoaded.addListener(({ tabId, frameId }) => {
    void listenIn(tabId, frameId);
    if (frameId === 0 && recorded.includes(tabId)) followArrival(tabId);
  });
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
