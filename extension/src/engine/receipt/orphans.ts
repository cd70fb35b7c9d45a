// An event that reaches a worker as it dies is lost. So what an earlier worker was waiting for may never be heard of.
import { allLedgers, type Ledger, save } from "./ledger";

export const ORPHAN_MS = 20_000;

/** Notes what a ledger awaits now, and returns what gives that up. An answer that comes later is still entered. */
function awaited(ledger: Ledger): () => void {
  const pending = ledger.sent.filter(({ state }) => state === "pending");
  const loading = ledger.loading !== undefined;
  return () => {
    const unanswered = pending.filter(({ state }) => state === "pending");
    for (const sent of unanswered) {
      sent.state = "failed";
      sent.endedAt = Date.now();
    }
    if (loading) ledger.loading = undefined;
    if (loading || unanswered.length > 0) save(ledger);
  };
}

/** Call it once the ledgers are loaded, before any command. */
export function limitOrphans(): void {
  const orphans = allLedgers().map(awaited);
  setTimeout(() => {
    for (const giveUp of orphans) giveUp();
  }, ORPHAN_MS);
}
