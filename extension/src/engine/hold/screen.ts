// Looks at each request of a tab before it leaves, and holds those that a standing guard suspects.
import type { Protocol } from "devtools-protocol";
import { type Hold, type Ledger, latestIn, save, store, whenLoaded } from "../receipt/ledger";
import { checksum, isBeacon } from "../receipt/routine";
import { onEvent } from "../tab/debugger";
import type { Tab } from "../tab/tab";
import { ignore, sleep } from "../time";
import { allHolds, announceUnclaimed, guardedIn, standDown, waitingIn, waits } from "./holds";
import { abort, park, proceed, putBack, takeOut } from "./parking";
import { bodyOf, headerOf, type Suspect, suspectOf } from "./suspect";

type Paused = Protocol.Fetch.RequestPausedEvent;

/** The hub clears a harmless request well within this. One that was never parked reaches its site with no redirect. */
const PARK_MS = 3000;
const ALLOWED_MS = 10 * 60_000;
const FRAMES_MS = 1000;

/** Whether the user has clicked or typed in the tab since a time. A frame that does not answer says no. */
async function userActed(tabId: number, since: number): Promise<boolean> {
  const frames = (await chrome.webNavigation.getAllFrames({ tabId }).catch(ignore)) ?? [];
  const asking = frames.map(async ({ frameId }) => {
    const reply = await chrome.tabs.sendMessage(tabId, { method: "lastPress", args: [] }, { frameId });
    return reply?.value > since ? true : Promise.reject();
  });
  return Promise.race([Promise.any(asking).catch(() => false), sleep(FRAMES_MS).then(() => false)]);
}

function holdOf(tab: Tab, event: Paused, sessionId: string | undefined, ledger: Ledger, suspect: Suspect): Hold {
  const { requestId, networkId, request, resourceType } = event;
  return {
    ...suspect,
    id: crypto.randomUUID(),
    action: ledger.guard?.action ?? "",
    state: "paused",
    tabId: tab.id,
    key: keyOf(request),
    requestId,
    networkId,
    sessionId,
    origin: headerOf(request, /^origin$/i),
    leads: resourceType === "Document" && tab.navigation?.phase === "started",
  };
}

const keyOf = (request: Paused["request"]): string => checksum(`${request.method} ${request.url} ${bodyOf(request)}`);

/** A page that is tired of waiting sends its request again. That takes the first one's place, so only one can leave. */
function enter(hold: Hold, ledger: Ledger): void {
  const [first, firstLedger] = allHolds().find(([one]) => waits(one) && one.key === hold.key) ?? [];
  if (first && firstLedger) {
    void abort(first);
    firstLedger.holds = firstLedger.holds?.filter((one) => one !== first);
    save(firstLedger);
    Object.assign(hold, { id: first.id, action: first.action, asked: first.asked });
  }
  ledger.holds = [...(ledger.holds ?? []), hold];
  save(ledger);
  setTimeout(park, hold.asked ? 0 : PARK_MS, hold, ledger);
  if (ledger.guard?.quietAt) announceUnclaimed();
}

/** A request that is the same as a held one, and may leave, stands for that. */
function standIn(key: string, holds: (hold: Hold) => boolean): boolean {
  const [hold, ledger] = allHolds().find(([one]) => one.key === key && holds(one)) ?? [];
  if (!hold || !ledger) return false;
  if (waits(hold)) void abort(hold);
  hold.state = "sent";
  save(ledger);
  return true;
}

const isAllowed = ({ state, allowedAt = 0 }: Hold): boolean =>
  state === "allowed" && Date.now() - allowedAt < ALLOWED_MS;

/** A worker's request has no network id, and one that is redirected to another origin gets a new request id. */
function continues(hold: Hold, { requestId, redirectedRequestId, networkId, request }: Paused): boolean {
  if (hold.requestId === requestId || hold.requestId === redirectedRequestId) return true;
  if (networkId !== undefined) return hold.networkId === networkId;
  return hold.state === "sending" && hold.key === keyOf(request);
}

/** Goes on with a request that has been held: its failure at the parking place, our redirect, or the site's. */
async function resume(hold: Hold, ledger: Ledger, event: Paused, sessionId?: string): Promise<unknown> {
  const paused = { tabId: hold.tabId, requestId: event.requestId, sessionId };
  if (hold.state === "sent") return proceed(paused);
  if (hold.state !== "parking" && hold.state !== "sending") return abort(paused);
  hold.requestId = event.requestId;
  hold.state = hold.state === "parking" ? "parked" : "sent";
  await store(ledger);
  return hold.state === "sent" && proceed(paused);
}

function isTracker({ request, resourceType }: Paused): boolean {
  const origin = headerOf(request, /^origin$/i) ?? request.url;
  const content = headerOf(request, /^content-type$/i);
  return request.method === "POST" && resourceType !== "Document" && isBeacon(request.url, origin, content);
}

export async function screen(tab: Tab, event: Paused, sessionId?: string): Promise<unknown> {
  const { requestId, request, resourceType, responseErrorReason } = event;
  const paused = { tabId: tab.id, requestId, sessionId };
  const known = allHolds().find(([hold]) => continues(hold, event));
  if (known && request.method !== "OPTIONS") return resume(...known, event, sessionId);
  if (responseErrorReason) return abort(paused); // of a parked request that another has taken the place of

  const ledger = guardedIn(tab.id, resourceType === "Document");
  const suspect = ledger?.guard && !isTracker(event) && suspectOf(request, ledger.guard);
  if (!ledger?.guard || !suspect) {
    if (waitingIn(tab.id).length > 0) standIn(keyOf(request), waits);
    return proceed(paused);
  }
  const hold = holdOf(tab, event, sessionId, ledger, suspect);
  if (standIn(hold.key, isAllowed)) return proceed(paused);
  const { quietAt, refused } = ledger.guard;
  if (quietAt && (await userActed(tab.id, quietAt))) {
    standDown(ledger);
    standIn(hold.key, waits);
    save(ledger);
    return proceed(paused);
  }
  takeOut(hold, request.method);
  return refused ? abort(paused) : enter(hold, ledger);
}

// The page's own word of a request may come after Chrome has paused it.
onEvent("Network.requestWillBeSent", (tab, { requestId }) => {
  if (waitingIn(tab.id).some(({ networkId }) => networkId === requestId))
    queueMicrotask(() => tab.endRequest(requestId));
});

// A dialog that closes while no command runs was answered by the user.
onEvent("Page.javascriptDialogClosed", (tab) => {
  const ledger = latestIn(tab.id);
  if (!ledger?.guard?.quietAt) return;
  standDown(ledger);
  save(ledger);
});

/** With the debugger gone, a parked request fails and a paused one leaves. */
export const noteDetached = whenLoaded((tabId: number | undefined) => {
  for (const [hold, ledger] of allHolds()) {
    if (hold.tabId !== tabId || !waits(hold)) continue;
    if (hold.state === "paused") putBack(hold, ledger);
    hold.state = hold.state === "paused" ? "sent" : "dropped";
    save(ledger);
  }
});
