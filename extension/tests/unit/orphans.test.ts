import { expect, test, vi } from "vitest";
import { ledgerOf, loadLedgers } from "../../src/engine/receipt/ledger";
import { limitOrphans, ORPHAN_MS } from "../../src/engine/receipt/orphans";
import { receiptOf } from "../../src/engine/receipt/receipt";

const post = (id: string) => ({ id, kind: id, at: 0, method: "POST", url: `http://shop.test/${id}`, state: "pending" });

test("a new worker stops waiting for what the one before may have heard", async () => {
  const stored = { actions: [{ id: "a", at: 0 }], tabIds: [1], inputs: [0], known: [], messages: {}, loading: 1 };
  const get = async () => ({ "ledger:a": { ...stored, sent: [post("lost"), post("slow")] } });
  vi.stubGlobal("chrome", { storage: { session: { get, set: async () => {} } } });
  vi.useFakeTimers();
  await loadLedgers();
  limitOrphans();
  const states = () => receiptOf("a")?.requests?.map(({ state }) => state);
  const sent = ledgerOf("a")?.sent ?? [];
  Object.assign(sent[1] ?? {}, { state: "answered", status: 200 });
  sent.push({ ...post("new"), state: "pending" });

  vi.advanceTimersByTime(ORPHAN_MS - 1);
  expect(states()).toEqual(["pending", "answered", "pending"]);
  expect(receiptOf("a")?.loading).toBe(true);

  vi.advanceTimersByTime(1);
  expect(states()).toEqual(["failed", "answered", "pending"]);
  expect(receiptOf("a")?.loading).toBeUndefined();
});
