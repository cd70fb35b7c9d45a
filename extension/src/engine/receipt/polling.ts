// Knows a poll at its first tick, where the debugger can see that a repeating timer sent it.
import type { Protocol } from "devtools-protocol";
import { withoutQuery } from "../../shared/address";
import { onEvent } from "../tab/debugger";
import { latestIn, type Sent, save } from "./ledger";

/** The debugger and chrome.webRequest name a request differently, and tell of it in either order. */
const SAME_MOMENT_MS = 250;
const KEPT = 20;

interface Tick extends Pick<Sent, "method" | "url" | "at"> {
  tabId: number;
}

/** The ticks that chrome.webRequest has not told of yet. */
let ticks: Tick[] = [];

const isTick = (tick: Tick, sent: Sent): boolean =>
  tick.method === sent.method && tick.url === sent.url && Math.abs(tick.at - sent.at) < SAME_MOMENT_MS;

export function repeats(stack: Protocol.Runtime.StackTrace | undefined): boolean {
  return stack !== undefined && (stack.description === "setInterval" || repeats(stack.parent));
}

/** Addresses that something other than a repeating timer has just asked for too. Neither request is dropped then. */
let others: Tick[] = [];

onEvent("Network.requestWillBeSent", (tab, { type, request, initiator, wallTime }) => {
  if (type !== "XHR" && type !== "Fetch") return;
  const tick = { tabId: tab.id, method: request.method, url: withoutQuery(request.url), at: wallTime * 1000 };
  if (!repeats(initiator.stack)) {
    others = [...others.slice(-KEPT), tick];
    return;
  }
  ticks = [...ticks.slice(-KEPT), tick];
  const ledger = latestIn(tab.id);
  const sent = ledger?.sent.findLast((one) => !one.routine && isTick(tick, one));
  if (!ledger || !sent || !wasPolled(tab.id, sent)) return;
  sent.routine = true;
  save(ledger);
});

export function wasPolled(tabId: number, sent: Sent): boolean {
  const matches = (tick: Tick) => tick.tabId === tabId && isTick(tick, sent);
  return ticks.some(matches) && !others.some(matches);
}
