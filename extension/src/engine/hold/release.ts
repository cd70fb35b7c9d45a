// A guard's life around its command, and the hub's word on what it holds.
import type { Release, Result } from "../../gen/link/types.gen";
import type { Run } from "../command/run";
import type { Session } from "../command/sessions";
import { report } from "../read/report";
import { type Ledger, save, saveSoon, store } from "../receipt/ledger";
import { receiptOf } from "../receipt/receipt";
import { takeUp } from "../tab/holding";
import type { PageText } from "../tab/page-text";
import { settle } from "../tab/settle";
import { watchedTab } from "../tab/tab";
import { ignore } from "../time";
import { allHolds, heldFor, sessionOf } from "./holds";
import { drop, park, send } from "./parking";

/** What an action had said and how its page was before it, for when it is told anew. */
const tellings = new WeakMap<Ledger, { said: string[]; baseline?: PageText }>();

export function raiseGuard({ id, guard, ledger, session, said }: Run): void {
  if (!guard || !ledger) return;
  ledger.guard = { ...guard, session: session.id, action: id };
  tellings.set(ledger, { said, baseline: watchedTab(session.tabId)?.baseline });
}

/** Ends a command's own input, and adds what is held to its result. A stop drops what the command has caused. */
export async function withHeld({ ledger, session, signal }: Run, result: Result): Promise<Result> {
  if (ledger?.guard) {
    if (signal.reason?.name === "AbortError") {
      ledger.guard.refused = true;
      await Promise.all((ledger.holds ?? []).map((hold) => drop(hold, ledger)));
      save(ledger);
    }
    ledger.guard.quietAt ??= Date.now();
    saveSoon(ledger);
  }
  const held = heldFor(session.id);
  if (held.length > 0) return { ...result, held };
  if (ledger) tellings.delete(ledger);
  return result;
}

/** Call it before a session ends. What the user was being asked about goes with it. */
export async function dropAsked({ id, stopped }: Session): Promise<void> {
  const own = allHolds().filter(([hold, ledger]) => sessionOf(ledger) === id && (stopped || hold.asked));
  await Promise.all(own.map(([hold, ledger]) => drop(hold, ledger)));
}

/** Says what the action did as if it had never been held up. */
async function retell(run: Run, ledger: Ledger): Promise<Result> {
  const { said = [], baseline } = tellings.get(ledger) ?? {};
  for (const sentence of said) run.say(sentence);
  if (baseline) run.tab.baseline = baseline;
  run.changed = true;
  return report(run);
}

export async function release(run: Run, { ids, fate, then, retell: retells }: Release): Promise<Result> {
  const holds = allHolds().filter(([{ id }]) => ids.includes(id));
  const [first, ledger] = holds[0] ?? [];
  if (!first || !ledger) return { ok: false, fault: "stopped", text: "The request is gone." };
  if (fate === "keep") {
    for (const [hold] of holds) hold.asked = true;
    await Promise.all(holds.map((held) => park(...held)));
    await store(ledger);
    return { ok: true, text: "" };
  }
  if (fate === "drop") {
    await Promise.all((ledger.holds ?? []).map((hold) => drop(hold, ledger)));
    return { ok: true, text: "", receipt: receiptOf(first.action) };
  }

  const inOwnTab = first.tabId === run.session.tabId;
  if (inOwnTab) await takeUp(run).catch(ignore);
  run.signal.throwIfAborted();
  run.actedAt = Date.now();
  if (ledger.guard && then) Object.assign(ledger.guard, { deletes: then.deletes, words: then.words });
  await Promise.all(holds.map((held) => send(...held)));
  if (holds.some(([{ state }]) => state === "allowed"))
    return { ok: false, fault: "stopped", text: "The request is gone.", receipt: receiptOf(first.action) };
  if (!inOwnTab) return { ok: true, text: "", receipt: receiptOf(first.action) };
  run.tab.actedAt = run.actedAt;
  ledger.actions.push({ id: run.id, at: ledger.actions.find(({ id }) => id === first.action)?.at ?? 0 });
  run.ledger = ledger;
  if (retells) return retell(run, ledger);
  await settle(run, run.actedAt).catch(ignore);
  return { ok: true, text: "" };
}
