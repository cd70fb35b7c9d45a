// The engine's door: what the worker may ask of it.

import type { Command, Op, Result } from "../gen/link/types.gen";
import { end, noteVisit } from "./act/begin-end";
import { failure, finish } from "./command/reply";
import { Run } from "./command/run";
import {
  createSession,
  DIRECT,
  deleteSession,
  findSession,
  loadSessions,
  saveSession,
  taskIn,
  tasks,
} from "./command/sessions";
import { announceUnclaimed, onUnclaimed } from "./hold/holds";
import { raiseGuard, withHeld } from "./hold/release";
import { noteDetached } from "./hold/screen";
import { perform } from "./ops";
import { hearDownloads } from "./receipt/downloads";
import { closeReceipt, openReceipt } from "./receipt/issue";
import { loadLedgers } from "./receipt/ledger";
import { hearMessages } from "./receipt/messages";
import { limitOrphans } from "./receipt/orphans";
import { receiptOf } from "./receipt/receipt";
import { hearRequests } from "./receipt/requests";
import { dispatch } from "./tab/debugger";
import { followFocus, spareDrawing } from "./tab/drawing";
import { listenToBrowser } from "./tab/events";
import { release, releaseWhenIdle, showOverlay, tabInfo } from "./tab/holding";
import { restoreDialogs, watch, watchedTab } from "./tab/tab";
import { ignore } from "./time";

export interface EngineHooks {
  /** The user stopped a session's task, from the badge on the page or from Chrome's debugger bar. */
  onStop(session: string): void;
  /** A request is held back, and no task is left to come upon it. */
  onHeld(): void;
}

const STOPPED = "The user stopped this.";

let restored: Promise<unknown> = Promise.resolve();
/** Each session's latest command: the next waits for it, and the user's stop aborts it. */
const latest = new Map<string, Promise<unknown>>();
const running = new Map<string, AbortController>();

async function stopIn(tabId: number | undefined, hooks: EngineHooks): Promise<void> {
  await restored;
  const task = taskIn(tabId);
  running.get(task?.id ?? DIRECT)?.abort(new DOMException(STOPPED, "AbortError"));
  if (!task || task.stopped) return;
  task.stopped = true;
  hooks.onStop(task.id);
  await saveSession(task);
}

/** Adds the engine's listeners. Call it in the worker's first turn. */
export function startEngine(hooks: EngineHooks): void {
  restored = Promise.all([loadSessions(), restoreDialogs(), loadLedgers()]).then(() => releaseWhenIdle(true));
  void loadLedgers().then(limitOrphans);
  listenToBrowser();
  followFocus();
  hearRequests();
  hearMessages();
  hearDownloads();
  onUnclaimed(hooks.onHeld);
  chrome.debugger.onEvent.addListener(({ tabId, sessionId }, name, params) => {
    // An attachment that an earlier worker made may be heard from before any command.
    if (tabId === undefined) return;
    const tab = /^(Page\.javascriptDialog|Fetch\.)/.test(name) ? watch(tabId) : watchedTab(tabId);
    if (tab) dispatch(tab, name, params, sessionId);
  });
  chrome.debugger.onDetach.addListener(({ tabId }, reason) => {
    if (reason === "canceled_by_user") void stopIn(tabId, hooks);
    noteDetached(tabId);
    const tab = watchedTab(tabId);
    if (!tab) return;
    tab.attached = false;
    tab.forgetRequests();
    if (tab.dialog) tab.setDialog(undefined);
  });
  chrome.runtime.onMessage.addListener((message: { stopTask?: boolean } | null, { tab, frameId }) => {
    if (message?.stopTask && frameId === 0) void stopIn(tab?.id, hooks);
  });
  for (const event of [chrome.webNavigation.onCommitted, chrome.webNavigation.onDOMContentLoaded]) {
    event.addListener(({ tabId, frameId }) => {
      if (frameId === 0) void restored.then(() => showOverlay(tabId));
    });
  }
  chrome.tabs.onActivated.addListener((activated) => {
    void restored.then(() => noteVisit(activated.tabId));
    for (const { tabId } of tasks()) if (tabId !== undefined) void showOverlay(tabId);
  });
}

/** The command's tab, where that can be known without waiting for its receipt. */
async function tabAfter(run: Run, op: Op, outcome: Result): Promise<chrome.tabs.Tab | undefined> {
  // A ref belongs to one document, so finding it shows that the tab has stayed where it was.
  if (outcome.ok && op.resolve?.targets.every(({ ref }) => ref)) return run.tabBefore;
  const { endsWith, tabBefore } = run;
  if (endsWith && endsWith.url === tabBefore?.url && endsWith.title === tabBefore.title) return tabBefore;
  return run.ledger?.loading === undefined ? tabInfo(run.session.tabId) : undefined;
}

async function executeNow(command: Command, signal: AbortSignal): Promise<Result> {
  const { op, session: id } = command;
  const session = findSession(id) ?? (op.begin || id === DIRECT ? createSession(id) : undefined);
  if (op.end) {
    if (session) await (id === DIRECT ? release(session.tabId) : end(session, op.end));
    return { ok: true, text: "" };
  }
  if (!session) return { ok: false, fault: "no_tab", text: "The browser has restarted, and this task's tab is gone." };
  if (session.stopped) return { ok: false, fault: "stopped", text: STOPPED };

  const stop = new AbortController();
  running.set(id, stop);
  if (id === DIRECT) releaseWhenIdle(false);
  const run = new Run(session, command, AbortSignal.any([signal, stop.signal]));
  try {
    const attempt = async () => run.signal.throwIfAborted() ?? perform(run, op);
    openReceipt(run, op);
    raiseGuard(run);
    const outcome = await attempt().catch((error) => failure(run, error));
    const [receipt, info] = await Promise.all([closeReceipt(run), tabAfter(run, op, outcome)]);
    const result = await finish(run, { ...outcome, receipt }, info);
    await (op.begin && session.tabId === undefined ? deleteSession(session) : saveSession(session));
    return await withHeld(run, result);
  } finally {
    spareDrawing(run);
    running.delete(id);
    if (id === DIRECT) releaseWhenIdle(true);
  }
}

/** Does a command's op. `signal` aborts at its deadline or when the hub cancels it. */
export function execute(command: Command, signal: AbortSignal): Promise<Result> {
  hearRequests();
  const asked = command.op.receipt;
  if (asked) return restored.then(() => ({ ok: true, text: "", receipt: receiptOf(asked.action) }));
  const result = (latest.get(command.session) ?? restored).then(() => executeNow(command, signal));
  const done = result
    .catch(ignore)
    .finally(() => latest.get(command.session) === done && latest.delete(command.session));
  latest.set(command.session, done);
  return result;
}

/** Ends every session but these. */
export async function keepOnly(sessions: string[]): Promise<void> {
  await restored;
  await Promise.all(
    tasks()
      .filter(({ id }) => !sessions.includes(id))
      .map((session) => end(session)),
  );
  announceUnclaimed();
}
