import { afterEach, expect, test, vi } from "vitest";
import { startCapture } from "../../src/worker/capture";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

// A headless Chromium cannot let an extension into incognito.
test.each([
  [false, 1],
  [true, 0],
])("with incognito %s, a page that is shown leads to %i requests", async (incognito, requests) => {
  const [activated, unused] = [{ addListener: vi.fn() }, { addListener: vi.fn() }];
  const fetch = vi.fn(async () => Response.json({ capture_sites: [] }));
  vi.stubGlobal("fetch", fetch);
  vi.stubGlobal("chrome", {
    webNavigation: { onCompleted: unused, onHistoryStateUpdated: unused, onReferenceFragmentUpdated: unused },
    tabs: { onActivated: activated, get: async () => ({ url: "https://news.test/story", active: true, incognito }) },
    runtime: { onMessage: unused },
    storage: {
      local: {
        setAccessLevel: async () => {},
        get: async () => ({ pairing: { hubUrl: "http://hub.test", token: "t" } }),
      },
    },
  });
  vi.useFakeTimers();
  startCapture();
  activated.addListener.mock.calls[0]?.[0]({ tabId: 1 });
  await vi.advanceTimersByTimeAsync(2000);
  expect(fetch).toHaveBeenCalledTimes(requests);
});
