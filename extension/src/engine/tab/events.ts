// Keeps each watched Tab up to date from Chrome's events.

import { repeats } from "../receipt/polling";
import { ignore } from "../time";
import { kindOfRequest } from "./background";
import { onEvent } from "./debugger";
import { BINDING } from "./printing";
import { hearSignIns } from "./sign-in";
import { type Navigation, type Tab, watchedTab, watchedTabs } from "./tab";

/** A tab or a download that begins this soon after an action is taken to come from it. */
const AFTERMATH_MS = 10_000;
const AWAITED_REQUESTS = new Set(["XHR", "Fetch", "Document", "Script", "Stylesheet"]);
const MAX_REQUESTS = 500;

const inAftermath = (tab: Tab): boolean => Date.now() - tab.actedAt < AFTERMATH_MS;

onEvent("Page.javascriptDialogOpening", (tab, { type, message, defaultPrompt }) =>
  tab.setDialog({ type, message, defaultPrompt }),
);
onEvent("Page.javascriptDialogClosed", (tab) => tab.setDialog(undefined));
onEvent("Page.windowOpen", (tab) => {
  tab.askedForWindow = Date.now();
});
onEvent("Page.frameRequestedNavigation", (tab, { disposition }) => {
  if (disposition === "currentTab") tab.navigation ??= { phase: "asked" };
});

onEvent("Runtime.bindingCalled", (tab, { name }) => {
  tab.askedToPrint ||= name === BINDING;
});

onEvent("Network.requestWillBeSent", (tab, { requestId, type, request, initiator: { stack } }) => {
  if (!AWAITED_REQUESTS.has(type ?? "") || !request.url.startsWith("http")) return;
  if (tab.requests.size >= MAX_REQUESTS) tab.forgetRequests();
  tab.endRequest(requestId); // a redirect keeps the id
  const began = Date.now();
  const caller = stack?.callFrames.map((call) => `${call.scriptId}:${call.lineNumber}:${call.columnNumber}`).join();
  const kind = kindOfRequest(request.method, request.url, caller ?? "");
  const noted = tab.background.begin({ kind, at: began, inputAt: tab.actedAt, ticked: repeats(stack) });
  tab.requests.set(requestId, { url: request.url, began, noted });
});

function answered(tab: Tab, { requestId }: { requestId: string }): void {
  const request = tab.requests.get(requestId);
  if (request) request.answered = Date.now();
}

onEvent("Network.dataReceived", answered);
onEvent("Network.responseReceived", (tab, event, sessionId) => {
  answered(tab, event);
  if (event.type === "Document" && !sessionId && tab.navigation) tab.status ??= event.response.status;
});
onEvent("Network.loadingFinished", (tab, { requestId }) => tab.endRequest(requestId));
onEvent("Network.loadingFailed", (tab, { requestId }) => tab.endRequest(requestId));

export function beginNavigation(tab: Tab, leaves = false): void {
  tab.navigation = { phase: "started", leaves };
  tab.netError = tab.status = undefined;
}

function inTopFrame<Details extends { tabId: number; frameId: number }>(handle: (tab: Tab, details: Details) => void) {
  return (details: Details): void => {
    const tab = details.frameId === 0 ? watchedTab(details.tabId) : undefined;
    if (tab) handle(tab, details);
  };
}

/** The late events of the document that is being left must not pass for the new one's. */
function advance(from: Navigation["phase"][], to?: Navigation["phase"]) {
  return inTopFrame((tab) => {
    if (tab.navigation && from.includes(tab.navigation.phase)) tab.navigation = to && { ...tab.navigation, phase: to };
  });
}

function noteOpenedTab({ sourceTabId, tabId }: { sourceTabId: number; tabId: number }): void {
  const source = watchedTab(sourceTabId);
  if (!source || !inAftermath(source)) return;
  source.opened.push(tabId);
  source.askedForWindow = 0;
  // The page has put its new tab in front of the user's.
  if (source.userTabId !== undefined) void chrome.tabs.update(source.userTabId, { active: true }).catch(ignore);
}

/** Chrome does not say which tab a download is from, so it goes to the one that acted last. */
function noteDownload({ id }: chrome.downloads.DownloadItem): void {
  const [latest] = watchedTabs().sort((a, b) => b.actedAt - a.actedAt);
  if (latest && inAftermath(latest)) latest.downloads.push(id);
}

export function listenToBrowser(): void {
  const events = chrome.webNavigation;
  events.onBeforeNavigate.addListener(inTopFrame((tab) => beginNavigation(tab, true)));
  events.onCommitted.addListener(({ tabId, frameId }) => watchedTab(tabId)?.hangUp(frameId));
  events.onCommitted.addListener(
    inTopFrame((tab) => {
      tab.navigation = { phase: "committed" };
      tab.netError = undefined;
      tab.hung = false;
      tab.forgetRequests();
    }),
  );
  events.onDOMContentLoaded.addListener(advance(["committed"], "parsed"));
  events.onCompleted.addListener(advance(["committed", "parsed"]));
  for (const withinDocument of [events.onReferenceFragmentUpdated, events.onHistoryStateUpdated]) {
    withinDocument.addListener(
      inTopFrame((tab) => {
        // A page may rewrite its address while it is being left.
        if (tab.navigation?.phase === "started" && !tab.navigation.leaves) tab.navigation = undefined;
      }),
    );
  }
  events.onErrorOccurred.addListener(
    inTopFrame((tab, { error }: chrome.webNavigation.WebNavigationFramedErrorCallbackDetails) => {
      if (tab.navigation?.phase === "started") tab.netError = error;
      tab.navigation = undefined;
    }),
  );
  hearSignIns();
  events.onCreatedNavigationTarget.addListener(noteOpenedTab);
  chrome.downloads.onCreated.addListener(noteDownload);
  chrome.tabs.onRemoved.addListener((tabId) => watchedTab(tabId)?.close());
}
