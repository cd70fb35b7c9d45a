// Memorises the page in front, on the sites that the user has switched on. No other address leaves the browser.
import { fingerprint } from "../engine/read/fingerprint";
import { listedControls, listedLines, pageLine } from "../engine/read/page-lines";
import { look, type View } from "../engine/read/view";
import { Frame } from "../engine/tab/frame";
import { Tab, watchedTab } from "../engine/tab/tab";
import { ignore, sleep } from "../engine/time";
import type { Capture, Captured, MemorySettings } from "../gen/api/types.gen";
import { clip, MARKS } from "../shared/markup";
import { captureHost, isSensitiveAddress } from "../shared/sites";
import { askHub } from "./hub";

const QUIET_MS = 1000;
/** A page that never stops changing is taken as it is after so many looks. */
const MAX_LOOKS = 5;
const MAX_TEXT = 50_000;

const pending = new Map<number, AbortController>();

export function startCapture(): void {
  const { onCompleted, onHistoryStateUpdated, onReferenceFragmentUpdated } = chrome.webNavigation;
  for (const event of [onCompleted, onHistoryStateUpdated, onReferenceFragmentUpdated]) {
    event.addListener(({ tabId, frameId }) => frameId === 0 && captureSoon(tabId));
  }
  chrome.tabs.onActivated.addListener(({ tabId }) => captureSoon(tabId));
  chrome.runtime.onMessage.addListener((message: { captureTab?: number } | null, sender) => {
    if (message?.captureTab !== undefined && sender.origin === location.origin) captureSoon(message.captureTab);
  });
}

/** A tab that has closed or moved on, or a hub that is away, is no reason to trouble the user. */
function captureSoon(tabId: number): void {
  pending.get(tabId)?.abort();
  const attempt = new AbortController();
  pending.set(tabId, attempt);
  void capture(tabId, attempt.signal)
    .catch(ignore)
    .finally(() => pending.get(tabId) === attempt && pending.delete(tabId));
}

async function capture(tabId: number, signal: AbortSignal): Promise<void> {
  await sleep(QUIET_MS, signal);
  const { url = "", incognito, active } = await chrome.tabs.get(tabId);
  const host = captureHost(url);
  if (!host || incognito || !active || watchedTab(tabId) || isSensitiveAddress(url)) return;
  if (!(await askHub<MemorySettings>("/memory/settings")).capture_sites.includes(host)) return;

  const tab = new Tab(tabId);
  const view = await settled(tab, signal);
  const sensitive = await Promise.all(view.frames.map((frame) => frame.call("isSensitive")));
  if (view.url !== url || sensitive.includes(true) || signal.aborted) return;
  const text = clip(view.lines.map(pageLine).join("\n"), MAX_TEXT).toWellFormed();
  const refs = new Map(Array.from(text.matchAll(MARKS), ([, handle], at) => [handle, at + 1]));
  const refOf = (handle: string) => refs.get(handle) ?? 0;
  const page: Capture = {
    url,
    title: clip(view.title, 300),
    lines: listedLines(text, refOf),
    controls: listedControls(text, refOf),
    fingerprint: await fingerprint(view),
  };
  if ((await askHub<Captured>("/memory/captures", page)).stored) await new Frame(tab).call("toastMemorised");
}

async function settled(tab: Tab, signal: AbortSignal): Promise<View> {
  let view = await look(tab);
  for (let looks = 1; looks < MAX_LOOKS; looks++) {
    const before = await fingerprint(view);
    await sleep(QUIET_MS, signal);
    view = await look(tab);
    if ((await fingerprint(view)) === before) break;
  }
  return view;
}
