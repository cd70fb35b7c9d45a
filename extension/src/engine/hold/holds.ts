// The guards that stand and the requests that they hold. Both are kept in their action's ledger, and outlast the worker.
import type { Held } from "../../gen/link/types.gen";
import { DIRECT, findSession } from "../command/sessions";
import { allLedgers, type Hold, type Ledger, writes } from "../receipt/ledger";

/** How long a guard stands after its action's last input or answer: past the "Undo" that some pages wait for. */
const STANDS_MS = 10_000;
/** A page that never stops sending does not keep it up for ever. */
const LONGEST_MS = 60_000;

export const waits = ({ state }: Hold): boolean => state === "paused" || state === "parking" || state === "parked";

export const allHolds = (): [Hold, Ledger][] =>
  allLedgers().flatMap((ledger) => (ledger.holds ?? []).map((hold): [Hold, Ledger] => [hold, ledger]));

export const waitingIn = (tabId: number): Hold[] =>
  allHolds().flatMap(([hold]) => (hold.tabId === tabId && waits(hold) ? [hold] : []));

/** What an ended task leaves goes to the direct session. */
export const sessionOf = ({ guard }: Ledger): string => findSession(guard?.session ?? DIRECT)?.id ?? DIRECT;

export function heldFor(session: string): Held[] {
  const own = allHolds().filter(([hold, ledger]) => waits(hold) && sessionOf(ledger) === session);
  return own.map(([{ id, action, method, url, fields }]) => ({ id, action, method, url, fields }));
}

function isRecent({ inputs, sent, guard }: Ledger): boolean {
  const now = Date.now();
  const inputAt = Math.max(...inputs, guard?.quietAt ?? now);
  const answers = sent.filter((one) => writes(one) && !one.routine).map(({ endedAt = now }) => endedAt);
  return now - Math.max(inputAt, ...answers) < STANDS_MS && now - inputAt < LONGEST_MS;
}

/**
 * The ledger whose guard stands in a tab. What a later page sends is not the action's, but for a form that it sends on
 * at once. After a refusal the guard stands for as long as the debugger stays, since the page may try again.
 */
export function guardedIn(tabId: number, form = false): Ledger | undefined {
  const inTab = allLedgers().filter(({ tabIds }) => tabIds[0] === tabId);
  const at = inTab.findLastIndex(({ guard }) => guard);
  const ledger = inTab[at];
  if (!ledger?.guard || !(ledger.guard.deletes || ledger.guard.words)) return undefined;
  if (inTab.slice(at).some(({ left }) => left)) return form && !ledger.guard.quietAt ? ledger : undefined;
  return isRecent(ledger) || ledger.guard.refused || ledger.holds?.some(waits) ? ledger : undefined;
}

/** Whether letting go of the debugger now would let a request out unjudged, or lose one. */
export function needsDebugger(tabId: number): boolean {
  const ledger = guardedIn(tabId);
  return waitingIn(tabId).length > 0 || (ledger !== undefined && isRecent(ledger));
}

/** The user has taken the tab over, and what it sends is theirs. */
export function standDown({ guard }: Ledger): void {
  if (guard) guard.deletes = guard.words = undefined;
}

let announce = (): void => {};

export function onUnclaimed(hook: () => void): void {
  announce = hook;
}

/** Tells the hub of held requests that no task will come upon. */
export function announceUnclaimed(): void {
  if (heldFor(DIRECT).length > 0) announce();
}
