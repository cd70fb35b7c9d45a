import { afterEach, beforeEach, expect, test, vi } from "vitest";

const stored = new Map<string, string>();
const reload = vi.fn();

beforeEach(() => {
  stored.clear();
  reload.mockClear();
  vi.stubGlobal("location", { reload });
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    clear: () => stored.clear(),
  });
});
afterEach(() => vi.unstubAllGlobals());

/** A page that has just been loaded. */
function openPage() {
  vi.resetModules();
  return import("../../src/state/person");
}

test("what was kept before anyone was named stays, also for the same person's next visit", async () => {
  stored.set("chat", "a goal");
  expect((await openPage()).claimKept("ada")).toBe(true);
  expect((await openPage()).claimKept("ada")).toBe(true);
  expect(stored.get("chat")).toBe("a goal");
  expect(reload).not.toHaveBeenCalled();
});

test("the next person gets nothing of it, not even from a tab that is still open", async () => {
  const adas = await openPage();
  adas.claimKept("ada");
  adas.personsStorage.setItem("chat", "Ada's goal");
  expect((await openPage()).claimKept("bob")).toBe(false);
  expect(reload).toHaveBeenCalledOnce();
  adas.personsStorage.setItem("chat", "Ada's goal");
  expect(stored.has("chat")).toBe(false);

  const bobs = await openPage();
  expect(bobs.claimKept("bob")).toBe(true);
  bobs.personsStorage.setItem("chat", "Bob's goal");
  expect(adas.claimKept("bob")).toBe(false);
  expect(stored.get("chat")).toBe("Bob's goal");
});
