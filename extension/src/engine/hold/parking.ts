// What can be done with a held request: park it, send it, drop it.
//
// Chrome sends a paused request when the debugger goes, which the user or another extension can bring about at any time.
// So one that has to wait is led to an address that is none, and its failure is held instead. To send it after all, that
// failure is replaced by a redirect to its own address, which the browser follows with the same method and body.
import type { Protocol } from "devtools-protocol";
import { withoutQuery } from "../../shared/address";
import { allLedgers, type Hold, type Ledger, noteInput, save, store } from "../receipt/ledger";
import { post } from "../tab/debugger";
import { beginNavigation } from "../tab/events";
import { watch } from "../tab/tab";
import { ignore, until } from "../time";
import { waits } from "./holds";

const NOWHERE = "about:invalid";
const FOLLOW_MS = 5000;

type Paused = Pick<Hold, "tabId" | "requestId" | "sessionId">;

/** Says whether the request was still there. */
export function proceed({ tabId, requestId, sessionId }: Paused): Promise<boolean> {
  return post(watch(tabId), "Fetch.continueRequest", { requestId }, sessionId).then(Boolean, () => false);
}

export async function abort({ tabId, requestId, sessionId }: Paused): Promise<void> {
  await post(watch(tabId), "Fetch.failRequest", { requestId, errorReason: "Aborted" }, sessionId).catch(ignore);
}

/** Takes a request out of the receipt, and out of what a command waits for. */
export function takeOut(hold: Hold, method: string): void {
  const url = withoutQuery(hold.url);
  const ledger = allLedgers().findLast(({ tabIds }) => tabIds.includes(hold.tabId));
  const sent = ledger?.sent.findLast((one) => one.state === "pending" && one.method === method && one.url === url);
  hold.sent = sent;
  forget(hold);
}

function forget({ sent, tabId, leads, networkId = "" }: Hold): void {
  const tab = watch(tabId);
  tab.endRequest(networkId);
  if (leads) tab.navigation = undefined;
  for (const ledger of allLedgers()) {
    const entered = ledger.sent.some(({ id }) => id === sent?.id);
    if (!entered && !(leads && ledger.loading === tabId)) continue;
    ledger.sent = ledger.sent.filter(({ id }) => id !== sent?.id);
    if (leads) ledger.loading = undefined;
    save(ledger);
  }
}

/** Enters the request again. The user's approval counts as the input that sends it. */
export function putBack(hold: Hold, ledger: Ledger): void {
  const tab = watch(hold.tabId);
  const now = Date.now();
  if (hold.asked) noteInput(ledger, tab.id, now);
  if (hold.sent) ledger.sent.push(hold.asked ? { ...hold.sent, at: now } : hold.sent);
  if (hold.leads) {
    ledger.loading = tab.id;
    beginNavigation(tab, true);
  } else if (hold.networkId) tab.requests.set(hold.networkId, { began: now });
}

export async function park(hold: Hold, ledger: Ledger): Promise<void> {
  if (hold.state === "paused") {
    hold.state = "parking";
    save(ledger);
    const detour = { requestId: hold.requestId, url: NOWHERE, interceptResponse: true };
    await post(watch(hold.tabId), "Fetch.continueRequest", detour, hold.sessionId).catch(() => {
      if (hold.state === "parking") hold.state = "parked"; // the page has given it up, as sending it will show
    });
  }
  await until(() => hold.state !== "parking", FOLLOW_MS);
}

function redirect({ tabId, requestId, sessionId, url, origin }: Hold): Promise<boolean> {
  const responseHeaders: Protocol.Fetch.HeaderEntry[] = [
    { name: "Location", value: url },
    { name: "Access-Control-Allow-Origin", value: origin ?? "*" },
    { name: "Access-Control-Allow-Credentials", value: "true" },
  ];
  const answer = { requestId, responseCode: 307, responseHeaders, body: "" };
  return post(watch(tabId), "Fetch.fulfillRequest", answer, sessionId).then(Boolean, () => false);
}

/** Leaves the hold as sent, or as allowed if the request is gone. */
export async function send(hold: Hold, ledger: Ledger): Promise<void> {
  if (hold.state === "parking") await park(hold, ledger);
  if (waits(hold)) {
    const paused = hold.state === "paused";
    hold.state = paused ? "sent" : "sending";
    putBack(hold, ledger);
    await store(ledger); // a later worker must not take it for unsent
    const taken = await (paused ? proceed(hold) : redirect(hold));
    if (taken && (paused || (await until(() => hold.state === "sent", FOLLOW_MS)))) return;
    forget(hold);
  } else if (hold.state !== "dropped") return;
  hold.state = "allowed";
  hold.allowedAt = Date.now();
  await store(ledger);
}

export async function drop(hold: Hold, ledger: Ledger): Promise<void> {
  if (!waits(hold)) return;
  const parking = hold.state === "parking"; // its failure is dropped when it comes
  hold.state = "dropped";
  if (ledger.guard) ledger.guard.refused = true;
  await Promise.all([store(ledger), parking || abort(hold)]);
}
