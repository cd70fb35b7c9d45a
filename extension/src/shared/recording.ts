// A workflow that is being recorded by hand. It lives in chrome.storage, so it outlasts the panel and the worker.
import type { RecordedAction } from "../gen/api/types.gen";
import type { Extracted } from "../page/table/extract";
import { callPage } from "./page-call";

const MAX_DEEDS = 500;

export interface Taping {
  startUrl: string;
  /** The tab of the last deed. */
  tabId: number;
  /** The tabs that a replay would have open. */
  used: number[];
  /** The tabs that show the mark. */
  marked: number[];
  deeds: { key: string; deed: RecordedAction }[];
}

export async function storedTaping(): Promise<Taping | undefined> {
  return (await chrome.storage.session.get<{ taping?: Taping }>("taping")).taping;
}

/** Changes take turns, in the order of asking. Without a recording, nothing happens. */
export async function changeTaping(change: (taping: Taping) => void): Promise<void> {
  await navigator.locks.request("taping", async () => {
    const taping = await storedTaping();
    if (!taping) return;
    change(taping);
    await chrome.storage.session.set({ taping });
  });
}

/** Adds a deed, after the step that gets a replay into its tab. The same key again replaces the last deed. */
export function addDeed(taping: Taping, tabId: number, key: string, deed: RecordedAction): void {
  const { deeds, used } = taping;
  if (deeds.length >= MAX_DEEDS) return;
  if (deeds.at(-1)?.key === key) deeds.pop();
  const known = used.includes(tabId);
  if (tabId !== taping.tabId && (known || deed.do !== "open")) {
    deeds.push({ key: "", deed: { do: known ? "switch_tab" : "open_tab", value: deed.before, before: deed.before } });
  }
  deeds.push({ key, deed: !known && deed.do === "open" ? { ...deed, do: "open_tab" } : deed });
  if (!known) used.push(tabId);
  taping.tabId = tabId;
}

async function frontPage(): Promise<{ id: number; url: string } | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  return tab?.id !== undefined && tab.url && /^https?:/.test(tab.url) ? { id: tab.id, url: tab.url } : undefined;
}

/** False if the active tab shows no web page. */
export async function beginTaping(): Promise<boolean> {
  const tab = await frontPage();
  if (!tab) return false;
  const taping: Taping = { startUrl: tab.url, tabId: tab.id, used: [tab.id], marked: [tab.id], deeds: [] };
  await chrome.storage.session.set({ taping });
  await callPage(tab.id, { method: "startRecording", args: [] });
  return true;
}

/** Notes that the workflow is to read the page in front, or extract its table. */
export async function tapeReading(verb: "read" | "extract"): Promise<void> {
  const tab = await frontPage();
  if (!tab) return;
  const login = (await callPage(tab.id, { method: "asksForLogin", args: [] }, 0)) === true;
  const table = verb === "extract" ? await mainTable(tab.id) : undefined;
  const deed = { do: verb, before: tab.url, login, columns: table?.columns, shape: table?.shape };
  await changeTaping((taping) => addDeed(taping, tab.id, crypto.randomUUID(), deed));
}

/** The table that an extraction would take now, from whichever frame has it. */
async function mainTable(tabId: number): Promise<Extracted["table"] | undefined> {
  const frames = await chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: () => 0 })
    .catch(() => []);
  const asked = frames.map(({ frameId }) => callPage(tabId, { method: "extract", args: [null, {}] }, frameId));
  const found = (await Promise.all(asked)).filter(Boolean) as Extracted[];
  return found.sort((a, b) => b.score - a.score)[0]?.table;
}

/** Hands the recording to `keep`, and ends it. If that fails it goes on, so nothing is lost. */
export async function endTaping<Kept>(keep: (taping: Taping) => Promise<Kept>): Promise<Kept | undefined> {
  const tabs = (await storedTaping())?.marked ?? [];
  const callTabs = (method: "startRecording" | "stopRecording") =>
    Promise.all(tabs.map((id) => callPage(id, { method, args: [] })));
  await callTabs("stopRecording");
  return navigator.locks.request("taping", async () => {
    const taping = await storedTaping();
    const kept =
      taping && (await keep(taping).catch((error) => callTabs("startRecording").then(() => Promise.reject(error))));
    await chrome.storage.session.remove("taping");
    return kept;
  });
}
