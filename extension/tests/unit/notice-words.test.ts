import { afterEach, expect, test, vi } from "vitest";
import { filesOf } from "../../src/i18n/files";
import { wordsOf } from "../../src/worker/notice-words";

afterEach(() => void vi.unstubAllGlobals());

test.each([
  ["error_page", "O site respondeu com o erro 503."],
  ["from_a_newer_hub", "In English."],
])("a notification of the failure %s says %s", async (key, want) => {
  vi.stubGlobal("navigator", { languages: ["pt-BR"] });
  vi.stubGlobal("chrome", { runtime: { getURL: (path: string) => path } });
  vi.stubGlobal("fetch", async (path: string) => Response.json(filesOf()[path]));
  const failure = { code: "bad_page", key, params: { status: "503" }, message: "In English." };
  expect(await wordsOf({ task_id: "1", text: failure.message, failure })).toBe(want);
});
