import { afterEach, expect, test, vi } from "vitest";
import { showPanel } from "../../src/shared/handover";

afterEach(() => void vi.unstubAllGlobals());

test.each([
  ["opens", { open: async () => {} }, 0],
  ["refuses", { open: () => Promise.reject(new Error("no gesture")) }, 1],
  ["is not there, as in Opera", undefined, 1],
])("where the side panel %s, a tab stands in or not", async (_, sidePanel, tabs) => {
  const create = vi.fn(async () => {});
  vi.stubGlobal("chrome", { sidePanel, tabs: { create } });
  await showPanel(1);
  expect(create).toHaveBeenCalledTimes(tabs);
});
