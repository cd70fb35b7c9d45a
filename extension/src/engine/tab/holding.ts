// Which tab a session works in, and what comes with that: the debugger, the overlay, a place in the tab strip.
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { DIRECT, findSession, type Session, taskIn } from "../command/sessions";
import { needsDebugger } from "../hold/holds";
import { ignore } from "../time";
import { attach, detach, thaw } from "./debugger";
import { keepDrawn } from "./drawing";
import { Frame } from "./frame";
import { closedTab, unwatch, watch, watchedTab } from "./tab";

const GROUP = { title: "Errand", color: "orange" } as const;
const GUARD_POLL_MS = 1000;

export const isOrdinary = ({ url = "" }: chrome.tabs.Tab): boolean => !/^(chrome-extension|devtools):/.test(url);

export const tabInfo = async (id: number | undefined): Promise<chrome.tabs.Tab | undefined> =>
  id === undefined ? undefined : chrome.tabs.get(id).catch(ignore);

/** The page that the user has in front, or had last. No window need have the focus. */
export async function activeTab(): Promise<chrome.tabs.Tab | undefined> {
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true, windowType: "normal" });
  if (front && isOrdinary(front)) return front;
  const rank = (tab: chrome.tabs.Tab) => Number(tab.windowId === front?.windowId) * 2 + Number(tab.active);
  const others = (await chrome.tabs.query({ windowType: "normal" })).filter(isOrdinary);
  return others.sort((a, b) => rank(b) - rank(a) || (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))[0];
}

export function ensureFree(session: Session, tabId: number | undefined): void {
  const holder = taskIn(tabId);
  if (holder && holder !== session)
    throw new Refusal("busy", "A task is working in that tab. Wait for it, or use another tab.");
}

export async function showOverlay(tabId: number): Promise<void> {
  if (!taskIn(tabId)) return;
  const [info, task] = [await tabInfo(tabId), taskIn(tabId)];
  if (info && task && !task.stopped) await new Frame(watch(tabId)).call("showControl", info.active).catch(ignore);
}

/** Lets go of a tab that no task holds. One with an open dialog is kept, since only this attachment can answer it. */
export async function release(tabId: number | undefined): Promise<void> {
  if (tabId === undefined || taskIn(tabId)) return;
  const tab = watch(tabId);
  if (tab.dialog) return;
  unwatch(tabId);
  void chrome.tabs.sendMessage(tabId, { method: "hideControl", args: [] }, { frameId: 0 }).catch(ignore);
  if (needsDebugger(tabId)) setTimeout(releaseLater, GUARD_POLL_MS, tabId);
  else await detach(tab);
}

/** A guard outlasts its session by a few seconds. Direct calls may have taken the tab meanwhile. */
function releaseLater(tabId: number): void {
  if (findSession(DIRECT)?.tabId === tabId) releaseWhenIdle(true);
  else void release(tabId);
}

/** Makes a tab the session's own. */
export async function moveTo(run: Run, tabId: number): Promise<void> {
  const { session } = run;
  ensureFree(session, tabId);
  const left = session.tabId;
  if (left !== tabId) {
    session.tabId = tabId;
    session.earlier = [
      ...session.earlier.filter((id) => id !== left && id !== tabId),
      ...(left === undefined ? [] : [left]),
    ].slice(-20);
    session.seen = undefined;
    run.frameIds.clear();
    run.frameIds.add(0);
    run.changed = true;
    watch(tabId).baseline = undefined;
    await release(left);
  }
  await takeUp(run);
}

/** Whether the session's tab is attached, quiet and its own, so that taking it up will change nothing. */
export function isInHand({ session }: Run): boolean {
  const tab = watchedTab(session.tabId);
  const holder = taskIn(session.tabId) ?? session;
  return tab?.attached === true && !tab.dialog && !tab.navigation && holder === session;
}

/** An action need not ask again for the tab in which its target has just been resolved. */
function justSeen({ session, ledger }: Run): chrome.tabs.Tab | undefined {
  const tab = watchedTab(session.tabId);
  if (!tab?.lately) return undefined;
  const { info, until } = tab.lately;
  tab.lately = undefined;
  const isAsItWas = tab.attached && !tab.navigation && !info.discarded;
  return ledger && isAsItWas && Date.now() < until ? info : undefined;
}

/** Readies the session's tab for a command. */
export async function takeUp(run: Run): Promise<void> {
  const { session } = run;
  let info = justSeen(run) ?? (await tabInfo(session.tabId));
  if (!info && session.id === DIRECT) {
    await release(session.tabId);
    info = (await activeTab()) ?? (await createTab(run));
    ensureFree(session, info.id);
    session.tabId = info.id;
  }
  if (!info) throw closedTab();
  ensureFree(session, info.id);
  run.tabBefore = info;
  const { tab } = run;
  run.visible =
    info.active && (session.id === DIRECT || (await chrome.windows.get(info.windowId)).state !== "minimized");
  tab.userTabId = info.active ? undefined : (await chrome.tabs.query({ active: true, windowId: info.windowId }))[0]?.id;
  if (info.discarded) await chrome.tabs.reload(tab.id);
  if (info.discarded || (!tab.attached && !tab.baseline && info.status === "loading" && !isBlank(info))) {
    tab.navigation ??= { phase: info.discarded || info.pendingUrl ? "started" : "parsed" };
  }
  if (info.frozen && tab.attached) await thaw(tab);
  await attach(tab);
  keepDrawn(run, info);
  // A tab in the background gets it with each page, and when it comes to the front.
  if (info.active) void showOverlay(tab.id);
}

export const isBlank = (info: chrome.tabs.Tab): boolean => (info.pendingUrl ?? info.url) === "about:blank";

async function group(tabId: number, windowId: number): Promise<void> {
  const [existing] = await chrome.tabGroups.query({ ...GROUP, windowId });
  const groupId = await chrome.tabs.group(
    existing ? { tabIds: tabId, groupId: existing.id } : { tabIds: tabId, createProperties: { windowId } },
  );
  if (!existing) await chrome.tabGroups.update(groupId, GROUP);
}

/** Opens an empty tab, so that the debugger is there before the page can open a dialog. */
export async function createTab(run: Run): Promise<chrome.tabs.Tab> {
  const beside = await tabInfo(run.session.tabId);
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  const preferred = [beside?.windowId, (await activeTab())?.windowId].find((id) =>
    windows.some((window) => window.id === id),
  );
  const url = "about:blank";
  const windowId = preferred ?? windows[0]?.id ?? (await chrome.windows.create({ url, focused: false }))?.id;
  const active = watchesAlong(run);
  const tab = await chrome.tabs.create({ url, windowId, active });
  const id = tab.id ?? -1;
  if (run.session.id !== DIRECT) {
    run.session.own.push(id);
    await Promise.allSettled([chrome.tabs.update(id, { autoDiscardable: false }), active || group(id, tab.windowId)]);
  }
  return tab;
}

/** The user follows a task that works in the tab in front. Direct calls come from a program, so nobody follows them. */
export const watchesAlong = (run: Run): boolean => run.visible && run.session.id !== DIRECT;

const IDLE_MS = 30_000;
let idle: ReturnType<typeof setTimeout> | undefined;

/** Direct calls have no end, so their tab is let go once they pause. */
export function releaseWhenIdle(paused: boolean): void {
  clearTimeout(idle);
  if (!paused) return;
  idle = setTimeout(() => {
    const tabId = findSession(DIRECT)?.tabId;
    const tab = tabId === undefined ? undefined : watch(tabId);
    if (tab && (tab.dialog || needsDebugger(tab.id))) releaseWhenIdle(true);
    else if (tab && !taskIn(tab.id)) void detach(tab);
  }, IDLE_MS);
}
