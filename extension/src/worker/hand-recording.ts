// Follows a recording across pages, frames and tabs.

import { taskIn } from "../engine/command/sessions";
import { loadLedgers } from "../engine/receipt/ledger";
import { receiptOf } from "../engine/receipt/receipt";
import { hearRequests } from "../engine/receipt/requests";
import type { Observed } from "../page/record/observed";
import { callPage } from "../shared/page-call";
import { addStep, changeRecording, type LiveRecording, storedRecording } from "../shared/recording";
import { enterObserved, followArrival, hasSubmitted, isAnswering } from "./hand-receipts";

type Navigation = chrome.webNavigation.WebNavigationTransitionCallbackDetails;

const BY_ADDRESS = /^(typed|auto_bookmark|generated|keyword)$/;

async function listenIn(tabId: number, frameId?: number): Promise<void> {
  if (taskIn(tabId) || !(await storedRecording())?.marked.includes(tabId)) return;
  await callPage(tabId, { method: "startRecording", args: [] }, frameId);
}

/** The tabs that are being recorded, at hand without waiting: an action's requests follow it within moments. */
let recorded: number[] = [];

function noteRecording(recording: LiveRecording | undefined): void {
  recorded = recording?.marked ?? [];
  if (recording) hearRequests();
}

function noteObserved(observed: Observed, tabId: number, url = ""): void {
  const { key, action, replaces, shows, inFrame } = observed;
  if (taskIn(tabId)) return;
  if (inFrame) void listenIn(tabId);
  if (recorded.includes(tabId)) enterObserved(observed, tabId, url);
  const answering = isAnswering(key);
  void changeRecording((recording) => {
    if (!recording.marked.includes(tabId)) return;
    if (replaces) recording.steps = recording.steps.filter((one) => one.key !== replaces);
    const earlier = recording.steps.find((one) => one.key === key)?.step;
    if (action) addStep(recording, tabId, key, { ...action, before: url, receipt: receiptOf(key) });
    else if (earlier && shows && answering) earlier.shows = shows;
  });
}

function noteNavigation(
  recording: LiveRecording,
  { tabId, url, transitionType, transitionQualifiers }: Navigation,
): void {
  if (!recording.marked.includes(tabId) || taskIn(tabId) || !/^https?:/.test(url)) return;
  // A form that is sent to its own address may count as a reload.
  if (transitionType === "reload" && !hasSubmitted(tabId)) return;
  const last = recording.steps.at(-1)?.step;
  if (BY_ADDRESS.test(transitionType) || transitionQualifiers.includes("forward_back")) {
    addStep(recording, tabId, url, { do: "open", value: url, before: url });
  } else if (last && tabId === recording.tabId && /^(click|double_click|press)$/.test(last.do)) last.after = url;
}

/** Adds the listeners. Call it in the worker's first turn. */
export function followRecording(): void {
  const { webNavigation, tabs, runtime } = chrome;
  const loaded = Promise.all([storedRecording().then(noteRecording), loadLedgers()]);
  chrome.storage.session.onChanged.addListener(
    ({ recording }) => recording && noteRecording(recording.newValue as LiveRecording | undefined),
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
    if (navigation.frameId === 0) void changeRecording((recording) => noteNavigation(recording, navigation));
    void listenIn(navigation.tabId, navigation.frameId);
  });
  webNavigation.onHistoryStateUpdated.addListener((navigation) => {
    // It repeats how the document was come to, which is not how this address was.
    const moved: Navigation = { ...navigation, transitionType: "link" };
    if (navigation.frameId === 0) void changeRecording((recording) => noteNavigation(recording, moved));
  });
  // A replay follows a tab that its page opens.
  webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
    void changeRecording((recording) => {
      if (sourceTabId !== recording.tabId) return;
      recording.tabId = tabId;
      recording.used.push(tabId);
      recording.marked.push(tabId);
    }).then(() => listenIn(tabId));
  });
  tabs.onActivated.addListener(({ tabId }) => {
    void changeRecording(({ marked }) => marked.includes(tabId) || marked.push(tabId)).then(() => listenIn(tabId));
  });
}
