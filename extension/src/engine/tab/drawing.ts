// Keeps a tab drawing frames. One that is out of sight draws none unless it is being captured, and then loses clicks.
// Capturing costs a copy of every frame, so the tab that the user is looking at is spared it.
import type { Run } from "../command/run";
import { ignore } from "../time";
import { post } from "./debugger";
import type { Tab } from "./tab";

/** A command that takes longer may be waiting for a frame, as behind a locked screen. The page gives up after 100 ms. */
const STALL_MS = 60;
const START_MS = 2000;
const TINY = { format: "jpeg", quality: 1, maxWidth: 16, maxHeight: 16, everyNthFrame: 1000 } as const;

let focusedWindow: number | undefined;

export function followFocus(): void {
  chrome.windows.onFocusChanged.addListener((id) => {
    focusedWindow = id;
  });
  void chrome.windows.getLastFocused().then(({ id, focused }) => {
    if (focused) focusedWindow ??= id;
  }, ignore);
}

async function capture(tab: Tab, on: boolean): Promise<void> {
  if (!tab.attached || tab.captured === on) return;
  tab.captured = on;
  const sent = on ? post(tab, "Page.startScreencast", TINY) : post(tab, "Page.stopScreencast");
  await sent.catch(ignore);
}

/** Readies a command's tab. The one in front is captured only from when the command seems to stall. */
export async function keepDrawn(run: Run, { active, windowId }: chrome.tabs.Tab): Promise<void> {
  const { tab } = run;
  clearTimeout(run.stall);
  if (!active || windowId !== focusedWindow) return tab.race(capture(tab, true), START_MS).catch(ignore);
  void capture(tab, false);
  run.stall = setTimeout(capture, STALL_MS, tab, true);
}
