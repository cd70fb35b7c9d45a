import { expect, onTestFinished, test, vi } from "vitest";
import { downloadWasUsed } from "../../src/shared/pairing";
import { useBundledPairing as tryBundledPairing } from "../../src/worker/bundled-pairing";

vi.mock("../../src/shared/stored-pairing", () => ({ storedPairing: async () => undefined }));

test("a download whose code the hub refuses is remembered as used", async () => {
  const stored = {};
  vi.stubGlobal("chrome", {
    runtime: { getURL: (path: string) => path, getPlatformInfo: async () => ({ os: "linux" }) },
    storage: { local: { get: async () => stored, set: async (items: object) => Object.assign(stored, items) } },
  });
  vi.stubGlobal("fetch", async (url: string) =>
    url === "pairing.json" ? Response.json({ code: "http://hub.test/#pair=used" }) : Response.json({}, { status: 401 }),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(await downloadWasUsed()).toBe(false);
  expect(await tryBundledPairing()).toBe(true);
  expect(await downloadWasUsed()).toBe(true);
});
