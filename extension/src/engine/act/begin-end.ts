// Gives a session its first tab, and lets go of its tabs at the end.

import type { Begin, End, Result } from "../../gen/link/types.gen";
import { parseUrl } from "../../shared/address";
import { storedPairing } from "../../shared/pairing";
import type { Run } from "../command/run";
import { deleteSession, endedSession, type Session, saveSession, taskIn, tasks } from "../command/sessions";
import { announceUnclaimed } from "../hold/holds";
import { dropAsked } from "../hold/release";
import { activeTab, createTab, isBlank, moveTo, release, tabInfo, takeUp } from "../tab/holding";
import { claim, leave, mayClose } from "../tab/leftovers";
import { settle } from "../tab/settle";
import { ignore, sleep } from "../time";
import { leaveBlankPage, openAt } from "./navigation";

const VISIT_MS = 2000;
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(?=:|$)/;
/** The hub may be open under another of its names. A page that poses as it only gets the task a new tab. */
const ADMIN_TITLE = / · Errand$/;

/** The active tab, unless it shows the hub's own pages: the task was started there, and is followed there. */
async function tabInFront(): Promise<chrome.tabs.Tab | undefined> {
  const [tab, pairing] = await Promise.all([activeTab(), storedPairing()]);
  const hostOf = (address?: string) => parseUrl(address)?.host ?? "";
  const plain = (host: string) => host.toLowerCase().replace(LOOPBACK, "localhost");
  const own = plain(hostOf(tab?.url)) === plain(hostOf(pairing?.hubUrl)) || hostOf(tab?.url) === chrome.runtime.id;
  return own || ADMIN_TITLE.test(tab?.title ?? "") ? undefined : tab;
}

/** A task may begin on a page that is slow or cannot be read. */
function settleIfAble(run: Run): Promise<unknown> {
  return settle(run, run.actedAt ?? 0).catch((error) => run.signal.aborted && Promise.reject(error));
}

export async function begin(run: Run, op: Begin): Promise<Result> {
  const { after, close_after } = op;
  const { session } = run;
  session.closeAfter = close_after;
  // The model still has the earlier task's refs before it, and they must not come to mean something else.
  const earlier = endedSession(after);
  session.lastRef = Math.max(session.lastRef, earlier?.lastRef ?? 0);
  const held = await tabInfo(session.tabId);
  if (held) await takeUp(run);
  const inherited = close_after ? undefined : await tabInfo(earlier?.tabId);
  const wantsBlank = op.reopen === "about:blank";
  const url = op.url || (inherited || wantsBlank ? undefined : op.reopen);
  if (url && (!held || session.opening)) {
    session.opening = true;
    if (!held) await openAt(run, url);
    else if (isBlank(held)) await leaveBlankPage(run, url);
    await settleIfAble(run);
    // A request that was paused when the earlier worker died never leaves.
    if (held && !isBlank(held) && (await tabInfo(session.tabId))?.url === "about:blank") {
      await leaveBlankPage(run, url);
      await settleIfAble(run);
    }
    session.opening = undefined;
  } else if (!held) {
    const existing = close_after ? undefined : (inherited ?? (wantsBlank ? undefined : await tabInFront()));
    const tab = existing ?? (await createTab(run));
    const id = tab.id ?? -1;
    await moveTo(run, id);
    if (inherited && (await claim(id))) session.own.push(id);
  }
  return { ok: true, text: "" };
}

export async function end(session: Session, { tabs }: End = {}): Promise<void> {
  const closes = tabs ? tabs === "close" : session.closeAfter;
  await dropAsked(session);
  await deleteSession(session);
  announceUnclaimed();
  await Promise.all([session.tabId, ...session.earlier].filter((id) => id !== undefined).map(release));
  const left: number[] = [];
  for (const id of new Set(session.own)) {
    const info = await tabInfo(id);
    if (!info || taskIn(id)) continue;
    // A tab that the user has turned to is theirs now.
    const theirs = info.active || session.visited?.includes(id);
    if (closes && !theirs && mayClose(info)) {
      void chrome.tabs.remove(id).catch(ignore);
      continue;
    }
    await chrome.tabs.update(id, { autoDiscardable: true }).catch(ignore);
    if (!theirs) left.push(id);
  }
  if (left.length > 0) await leave(left);
}

/** Notes that the user has turned to a tab. One that a page opens comes forward for a moment, so it has to stay there. */
export async function noteVisit(tabId: number): Promise<void> {
  await sleep(VISIT_MS);
  if (!(await tabInfo(tabId))?.active) return;
  await claim(tabId);
  const owner = tasks().find(({ own }) => own.includes(tabId));
  if (!owner || owner.visited?.includes(tabId)) return;
  owner.visited = [...(owner.visited ?? []), tabId];
  await saveSession(owner);
}
