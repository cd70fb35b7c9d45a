// Keeps a tab drawing frames. One that is out of sight draws none unless it is being captured, and then loses clicks.
// Capturing costs a copy of every frame, so the tab that the user is looking at is spared it.
import type { Run } from "../command/run";
import { ignore } from "../time";
import { post } from "./debugger";
import { type Tab, watchedTab } from "./tab";

/** A command that takes longer may be waiting for a frame, as behind a locked screen. The page gives up after 100 ms. */
const STALL_MS = 60;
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

/** Input that is sent afterwards comes after it, so nothing need wait. */
function capture(tab: Tab, on: boolean): void {
  if (!tab.attached || tab.captured === on) return;
  tab.captured = on;
  const sent = on ? post(tab, "Page.startScreencast", TINY) : post(tab, "Page.stopScreencast");
  void sent.catch(ignore);
}

/** Readies a command's tab. The one in front is captured only from when the command seems to stall. */
export function keepDrawn(run: Run, { active, windowId }: chrome.tabs.Tab): void {
  const { tab } = run;
  clearTimeout(run.stall);
  const begin = (): void => {
    run.stall = undefined;
    capture(tab, true);
  };
  if (active && windowId === focusedWindow) run.stall = setTimeout(begin, STALL_MS);
  else begin();
}

/** Call it when a command ends. An action that was prompt in the tab in front ends the capture, after its reply. */
export function spareDrawing({ stall, actedAt, session }: Run): void {
  clearTimeout(stall);
  const tab = watchedTab(session.tabId);
  if (tab?.captured && stall !== undefined && actedAt !== undefined) setTimeout(capture, 0, tab, false);
}
