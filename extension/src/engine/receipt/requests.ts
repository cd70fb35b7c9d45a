// Enters requests and their answers in the ledgers. They come from chrome.webRequest, which needs no debugger: it also
// hears a tab that has only just opened, one that has been let go, and one that the user records in.
import { parseUrl, withoutQuery } from "../../shared/address";
import { storedRecording } from "../../shared/recording";
import { allLedgers, isLive, isPending, type Ledger, latestIn, type Sent, save, whenLoaded, writes } from "./ledger";
import { wasPolled } from "./polling";
import { isPrompt } from "./receipt";
import { habitOf, isBeacon, kindOf, recur } from "./routine";

type Begun = chrome.webRequest.OnBeforeRequestDetails;

const MAX_SENT = 60;
const DIRECT_MS = 150;
const IDLE_MS = 120_000;
const FILTER: chrome.webRequest.RequestFilter = {
  urls: ["http://*/*", "https://*/*"],
  types: ["main_frame", "sub_frame", "xmlhttprequest"],
};

/** Applies a change to a request that some ledger has. */
function update(requestId: string, change: (sent: Sent, ledger: Ledger) => void): boolean {
  for (const ledger of allLedgers().toReversed()) {
    const sent = ledger.sent.find(({ id }) => id === requestId);
    if (!sent) continue;
    change(sent, ledger);
    save(ledger);
    return true;
  }
  return false;
}

/** A service worker's request has no tab, so it goes to the latest action on its site. */
function ledgerFor({ tabId, initiator }: Begun): Ledger | undefined {
  if (tabId >= 0) return latestIn(tabId);
  return allLedgers().findLast(
    ({ origin, inputs }) => inputs.length > 0 && origin !== undefined && origin === initiator,
  );
}

/** Notes a script's request among those of its kind, and says whether it is the action's. */
function isCaused(ledger: Ledger | undefined, sent: Sent, tabId: number): boolean {
  const habit = habitOf(sent.kind);
  // An autosave has another body each time, so it is known by its address.
  const address = habitOf(`${tabId} ${sent.method} ${sent.url}`);
  if (ledger?.typing && writes(sent)) address.unasked = true;
  const inputAt = ledger?.inputs.at(-1) ?? 0;
  sent.direct = habit.latest.length === 0 && sent.at - inputAt < DIRECT_MS;
  recur(habit, { at: sent.at, inputAt });
  // What a page sends as it loads is not what the action sent.
  if (!ledger || !isLive(ledger) || ledger.typing || (ledger.left && tabId === ledger.tabIds[0])) {
    habit.unasked = true;
    return false;
  }
  if (!habit.polls) return !(habit.unasked || address.unasked) || isPrompt(ledger, sent);
  for (const earlier of ledger.sent) earlier.routine ||= earlier.kind === sent.kind && !earlier.direct;
  return false;
}

function begin(details: Begun): void {
  const { requestId: id, method, url, type, tabId, timeStamp: at } = details;
  if (method === "OPTIONS") return;
  const redirected = update(id, (sent) => {
    if (sent.state === "pending") return;
    sent.led_to = withoutQuery(url);
    sent.led_to_cut = new URL(url).search !== "" || undefined;
  });
  if (redirected) return;
  const ledger = ledgerFor(details);
  const form = type !== "xmlhttprequest" || undefined;
  const sent: Sent = { id, kind: kindOf(details), at, method, url: withoutQuery(url), state: "pending", form };
  const caused = form ? ledger && isLive(ledger) : isCaused(ledger, sent, tabId);
  if (!ledger || !caused) return;
  sent.routine = wasPolled(tabId, sent);
  // A page that is fetched ahead of time has no tab or another frame, and may never be shown.
  if (type === "main_frame" && tabId >= 0 && details.frameId === 0) ledger.loading = tabId;
  const hasRoom = ledger.sent.filter((other) => writes(other) === writes(sent)).length < MAX_SENT;
  // A slow page asks late for its next rows, and a failure there must not pass for the end of the list.
  const asksOwnSite = !form && parseUrl(url)?.origin === details.initiator;
  if (hasRoom && (writes(sent) || asksOwnSite || isPrompt(ledger, sent))) ledger.sent.push(sent);
  save(ledger);
}

function answer({
  requestId,
  statusCode,
  timeStamp,
}: {
  requestId: string;
  statusCode: number;
  timeStamp: number;
}): void {
  const sendsAgain = statusCode === 307 || statusCode === 308;
  if (sendsAgain) return;
  update(requestId, (sent) => {
    if (sent.led_to) sent.led_to_status = statusCode;
    else sent.status = statusCode;
    sent.state = "answered";
    sent.endedAt = timeStamp;
  });
}

function fail({ requestId, error, timeStamp }: chrome.webRequest.OnErrorOccurredDetails): void {
  update(requestId, (sent) => {
    if (sent.state !== "pending") return;
    sent.state = "failed";
    sent.endedAt = timeStamp;
    // A blocker's victim never left, and a read that the page gave up is no failure.
    sent.routine ||= error === "net::ERR_BLOCKED_BY_CLIENT" || (error === "net::ERR_ABORTED" && !writes(sent));
  });
}

function dropBeacon(details: chrome.webRequest.OnSendHeadersDetails): void {
  const { requestId, method, type, url, initiator = url, requestHeaders } = details;
  const content = requestHeaders?.find(({ name }) => name.toLowerCase() === "content-type")?.value;
  if (method !== "POST" || type !== "xmlhttprequest" || !isBeacon(url, initiator, content)) return;
  update(requestId, (sent) => {
    sent.routine = true;
  });
}

const onBegin = whenLoaded(begin);
const onHeaders = whenLoaded(dropBeacon);
const onAnswer = whenLoaded(answer);
const onFail = whenLoaded(fail);

let idle: ReturnType<typeof setTimeout> | undefined;

async function stopIfIdle(): Promise<void> {
  const timer = idle;
  if ((await storedRecording()) || allLedgers().some(({ sent }) => sent.some(isPending))) return hearRequests();
  if (timer !== idle) return;
  idle = undefined;
  const events = chrome.webRequest;
  events.onBeforeRequest.removeListener(onBegin);
  events.onSendHeaders.removeListener(onHeaders);
  events.onHeadersReceived.removeListener(onAnswer);
  events.onErrorOccurred.removeListener(onFail);
}

/** Listens until there has been nothing to do for a while, so that ordinary browsing pays nothing. */
export function hearRequests(): void {
  if (idle === undefined) {
    const events = chrome.webRequest;
    events.onBeforeRequest.addListener(onBegin, FILTER, ["requestBody"]);
    events.onSendHeaders.addListener(onHeaders, FILTER, ["requestHeaders"]);
    events.onHeadersReceived.addListener(onAnswer, FILTER);
    events.onErrorOccurred.addListener(onFail, FILTER);
  }
  clearTimeout(idle);
  idle = setTimeout(stopIfIdle, IDLE_MS);
}
