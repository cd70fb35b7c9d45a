// Gives each action of a recording by hand its receipt, as the engine does for its own.
import { idOf, isPending, ledgerOf, noteInput, onLedgerChange, openLedger, writes } from "../engine/receipt/ledger";
import { enterHeard } from "../engine/receipt/messages";
import { receiptOf } from "../engine/receipt/receipt";
import type { Observed } from "../page/record/observed";
import { callPage } from "../shared/page-call";
import { changeRecording } from "../shared/recording";

/** The page has drawn an answer this long after it came. */
const DRAWN_MS = 2500;

/** The latest action, and the lines that its page had before it. */
let latest: { key: string; tabId: number; lines: string[] } | undefined;

export function enterObserved(
  { key, action, heard, lines, typing, handled }: Observed,
  tabId: number,
  url?: string,
): void {
  const ledger = ledgerOf(key) ?? (action && openLedger(key, url));
  if (!ledger || ledger.closed || (!action && !handled)) return;
  noteInput(ledger, tabId);
  if (!action) return;
  ledger.typing = typing;
  latest = { key, tabId, lines: lines ?? [] };
  enterHeard(heard);
}

/** Whether new lines may still be the site's answer, and not the page's own life. */
export function isAnswering(key: string): boolean {
  const ledger = ledgerOf(key);
  const times = [
    ...(ledger?.inputs ?? []),
    ...(ledger?.sent ?? []).map((sent) => (!sent.routine && sent.endedAt) || 0),
  ];
  return ledger?.sent.some(isPending) === true || Date.now() - Math.max(...times) < DRAWN_MS;
}

/** Whether the latest action has submitted something, and its page is on the way. */
export function hasSubmitted(tabId: number): boolean {
  const ledger = latest?.tabId === tabId ? ledgerOf(latest.key) : undefined;
  if (!ledger || ledger.closed || !isAnswering(idOf(ledger))) return false;
  return ledger.submitted === true || ledger.sent.some((sent) => writes(sent) && !sent.routine);
}

/** Has the page that a submission led to report what is new on it. */
export function followArrival(tabId: number): void {
  if (latest && hasSubmitted(tabId))
    void callPage(tabId, { method: "followEffects", args: [latest.key, latest.lines, true] }, 0);
}

onLedgerChange((ledger) => {
  const key = idOf(ledger);
  if (!key.startsWith("by hand")) return;
  void changeRecording(({ steps }) => {
    const recorded = steps.find((one) => one.key === key);
    if (recorded) recorded.step.receipt = receiptOf(key);
  });
});
