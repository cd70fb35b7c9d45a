// A workflow that is being recorded by hand. It lives in chrome.storage, so it outlasts the panel and the worker.
import type { RecordedAction } from "../gen/api/types.gen";
import type { Extracted } from "../page/table/extract";
import { callPage } from "./page-call";

const MAX_STEPS = 500;

export interface LiveRecording {
  startUrl: string;
  /** The tab of the last step. */
  tabId: number;
  /** The tabs that a replay would have open. */
  used: number[];
  /** The tabs that show the mark. */
  marked: number[];
  steps: { key: string; step: RecordedAction }[];
}

export async function storedRecording(): Promise<LiveRecording | undefined> {
  return (await chrome.storage.session.get<{ recording?: LiveRecording }>("recording")).recording;
}

/** Changes take turns, in the order of asking. Without a recording, nothing happens. */
export async function changeRecording(change: (recording: LiveRecording) => void): Promise<void> {
  await navigator.locks.request("recording", async () => {
    const recording = await storedRecording();
    if (!recording) return;
    change(recording);
    await chrome.storage.session.set({ recording });
  });
}

/** Adds a step, after the step that gets a replay into its tab. The same key again replaces the last step. */
export function addStep(recording: LiveRecording, tabId: number, key: string, step: RecordedAction): void {
  const { steps, used } = recording;
  if (steps.length >= MAX_STEPS) return;
  if (steps.at(-1)?.key === key) steps.pop();
  const known = used.includes(tabId);
  if (tabId !== recording.tabId && (known || step.do !== "open")) {
    steps.push({ key: "", step: { do: known ? "switch_tab" : "open_tab", value: step.before, before: step.before } });
  }
  steps.push({ key, step: !known && step.do === "open" ? { ...step, do: "open_tab" } : step });
  if (!known) used.push(tabId);
  recording.tabId = tabId;
}

export async function frontPage(): Promise<{ id: number; url: string } | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  return tab?.id !== undefined && tab.url && /^https?:/.test(tab.url) ? { id: tab.id, url: tab.url } : undefined;
}

/** False if the active tab shows no web page. */
export async function beginRecording(): Promise<boolean> {
  const tab = await frontPage();
  if (!tab) return false;
  const recording: LiveRecording = { startUrl: tab.url, tabId: tab.id, used: [tab.id], marked: [tab.id], steps: [] };
  await chrome.storage.session.set({ recording });
  await callPage(tab.id, { method: "startRecording", args: [] });
  return true;
}

/** Notes that the workflow is to read the page in front, or extract its table. */
export async function tapeReading(verb: "read" | "extract"): Promise<void> {
  const tab = await frontPage();
  if (!tab) return;
  const login = (await callPage(tab.id, { method: "asksForLogin", args: [] }, 0)) === true;
  const table = verb === "extract" ? await mainTable(tab.id) : undefined;
  const step = { do: verb, before: tab.url, login, columns: table?.columns, shape: table?.shape };
  await changeRecording((recording) => addStep(recording, tab.id, crypto.randomUUID(), step));
}

/** Notes what the user has said in the panel. Without a tab, it belongs to that of the last step. */
export async function tape(steps: RecordedAction[], tabId?: number): Promise<void> {
  await changeRecording((recording) => {
    for (const step of steps) addStep(recording, tabId ?? recording.tabId, crypto.randomUUID(), step);
  });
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
export async function endRecording<Kept>(keep: (recording: LiveRecording) => Promise<Kept>): Promise<Kept | undefined> {
  const tabs = (await storedRecording())?.marked ?? [];
  const callTabs = (method: "startRecording" | "stopRecording") =>
    Promise.all(tabs.map((id) => callPage(id, { method, args: [] })));
  await callTabs("stopRecording");
  return navigator.locks.request("recording", async () => {
    const recording = await storedRecording();
    const kept =
      recording &&
      (await keep(recording).catch((error) => callTabs("startRecording").then(() => Promise.reject(error))));
    await chrome.storage.session.remove("recording");
    return kept;
  });
}

export const discardRecording = (): Promise<undefined> => endRecording(async () => undefined);
