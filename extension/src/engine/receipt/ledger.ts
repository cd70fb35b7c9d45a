// What each of the latest actions has sent and been told. It is kept in chrome.storage.session, so it outlasts the
// worker and the session, and ends with the browser.

import type { PageMessage, Request } from "../../gen/link/types.gen";
import { parseUrl } from "../../shared/address";
import type { HeldRequest, Standing } from "../hold/types";
import { stash, stashed, stashSoon, unstash } from "../stash";
import { ignore } from "../time";

const PREFIX = "ledger:";
const KEPT = 200;
const KEPT_INPUTS = 20;
/** What happens this long after an action's last input, and its last answer, is not its doing. */
const AFTERMATH_MS = 30_000;

export interface Sent extends Request {
  /** Chrome's id of the request. */
  id: string;
  /** Equal for requests that differ only in their numbers. */
  kind: string;
  at: number;
  endedAt?: number;
  /** It was the first of its kind, and went out with the input. */
  direct?: boolean;
  /** It has turned out to be a beacon or a poll. */
  routine?: boolean;
}

export interface Hold extends HeldRequest {
  /** Its entry, which is taken out of the ledger for as long as it has not left. */
  sent?: Sent;
}

export interface Ledger {
  /** The action, and then the answers to its dialogs. */
  actions: { id: string; at: number }[];
  /** Its own tab first, then those that it opened. */
  tabIds: number[];
  /** Of its page, which is how a service worker's requests are known. */
  origin?: string;
  /** When its latest inputs were given. */
  inputs: number[];
  /** A later action has begun in its tab. */
  closed?: boolean;
  /** It has only typed so far. */
  typing?: boolean;
  /** A form was submitted, by whatever method. */
  submitted?: boolean;
  /** Its tab shows another document now. */
  left?: boolean;
  /** The tab whose next page has not been read yet. */
  loading?: number;
  sent: Sent[];
  guard?: Standing;
  /** The requests that its guard has held back. */
  holds?: Hold[];
  /** File names, by the id of the download. */
  downloads?: Record<number, string>;
  /** The messages that were there before it. */
  known: string[];
  /** The new ones, by document. */
  messages: Record<string, PageMessage[]>;
}

/** The oldest first. */
let ledgers: Ledger[] = [];
let loading: Promise<void> | undefined;
const watchers: ((ledger: Ledger) => void)[] = [];

export const idOf = (ledger: Ledger): string => ledger.actions[0]?.id ?? "";

export function loadLedgers(): Promise<void> {
  loading ??= stashed<Ledger>(PREFIX).then((items) => {
    const stored = items.map(([, ledger]) => ledger);
    ledgers = [...stored.sort((a, b) => (a.actions[0]?.at ?? 0) - (b.actions[0]?.at ?? 0)), ...ledgers];
  });
  return loading;
}

/** Makes an event's handler wait for what an earlier worker stored. Events keep their order. */
export function whenLoaded<Event>(handle: (event: Event) => unknown): (event: Event) => undefined {
  return (event) => void loadLedgers().then(() => handle(event));
}

export const onLedgerChange = (watcher: (ledger: Ledger) => void): void => void watchers.push(watcher);

function write<Written>(changed: Ledger[], by: (items: Record<string, Ledger>) => Written): Written {
  const written = by(Object.fromEntries(changed.map((ledger) => [PREFIX + idOf(ledger), ledger])));
  for (const ledger of changed) for (const watcher of watchers) watcher(ledger);
  return written;
}

/** As save, for a change that must be stored before anything follows from it. */
export const store = (...changed: Ledger[]): Promise<void> => write(changed, stash).catch(ignore);

/** As save, for a change whose loss lets nothing through and hides nothing from a receipt. */
export const saveSoon = (ledger: Ledger): void => write([ledger], stashSoon);

export const save = (...changed: Ledger[]): void => void store(...changed);

export const allLedgers = (): readonly Ledger[] => ledgers;

export const ledgerOf = (action: string): Ledger | undefined =>
  ledgers.findLast(({ actions }) => actions.some(({ id }) => id === action));

export const latestIn = (tabId: number): Ledger | undefined =>
  ledgers.findLast((ledger) => ledger.tabIds.includes(tabId));

export function openLedger(id: string, pageUrl = ""): Ledger {
  const origin = parseUrl(pageUrl)?.origin;
  const actions = [{ id, at: Date.now() }];
  const ledger: Ledger = { actions, tabIds: [], origin, inputs: [], sent: [], known: [], messages: {} };
  ledgers.push(ledger);
  for (const old of ledgers.splice(0, ledgers.length - KEPT)) void unstash(PREFIX + idOf(old));
  return ledger;
}

/** From its first input on, what a tab does is this action's and no longer the last one's. */
export function noteInput(ledger: Ledger, tabId: number, at = Date.now()): void {
  ledger.inputs = [...ledger.inputs.slice(-KEPT_INPUTS), at];
  if (ledger.tabIds.includes(tabId)) return;
  const earlier = latestIn(tabId);
  if (earlier) earlier.closed = true;
  ledger.tabIds.push(tabId);
  save(...(earlier ? [earlier, ledger] : [ledger]));
}

export const writes = ({ method }: Pick<Request, "method">): boolean => !/^(GET|HEAD|OPTIONS)$/.test(method);

export const isPending = (sent: Sent): boolean => writes(sent) && !sent.routine && sent.state === "pending";

/** Whether what happens now may still be the action's doing. */
export function isLive(ledger: Ledger, now = Date.now()): boolean {
  if (ledger.closed) return false;
  const own = ledger.sent.filter((sent) => writes(sent) && !sent.routine);
  const last = Math.max(...ledger.inputs, ...own.map((sent) => sent.endedAt ?? now));
  return ledger.loading !== undefined || now - last < AFTERMATH_MS;
}

/** Whether a tab has sent something that has no answer yet. `form` asks only about a form that leads to a page. */
export function awaitsAnswer(tabId: number, form = false): boolean {
  const waits = (ledger: Ledger) =>
    form
      ? ledger.loading === tabId && ledger.sent.some((sent) => sent.form && isPending(sent))
      : ledger.sent.some(isPending);
  return ledgers.some((ledger) => ledger.tabIds.includes(tabId) && waits(ledger));
}
