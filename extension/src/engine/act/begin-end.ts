// Gives a session its first tab, and lets go of its tabs at the end.

import type { Begin, End, Result } from "../../gen/link/types.gen";
import { storedPairing } from "../../shared/pairing";
import type { Run } from "../command/run";
import { deleteSession, endedSession, type Session, taskIn } from "../command/sessions";
import { awaitsAnswer } from "../receipt/ledger";
import { activeTab, createTab, isBlank, moveTo, release, tabInfo, takeUp } from "../tab/holding";
import { settle } from "../tab/settle";
import { ignore } from "../time";
import { leaveBlankPage, openAt } from "./navigation";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(?=:|$)/;

/** The active tab, unless it shows the hub's own pages: the task was started there, and is followed there. */
async function tabInFront(hubHosts: string[]): Promise<chrome.tabs.Tab | undefined> {
  const [tab, pairing] = await Promise.all([activeTab(), storedPairing()]);
  const hostOf = (address = "") => (URL.canParse(address) ? new URL(address).host : "");
  const plain = (host: string) => host.toLowerCase().replace(LOOPBACK, "localhost");
  const hubs = [...hubHosts, hostOf(pairing?.hubUrl)].filter(Boolean).map(plain);
  return hubs.includes(plain(hostOf(tab?.url))) ? undefined : tab;
}

export async function begin(run: Run, { url, after, close_after, hub_hosts = [] }: Begin): Promise<Result> {
  const { session } = run;
  session.closeAfter = close_after;
  // The model still has the earlier task's refs before it, and they must not come to mean something else.
  const earlier = endedSession(after);
  session.lastRef = Math.max(session.lastRef, earlier?.lastRef ?? 0);
  const held = await tabInfo(session.tabId);
  if (held) await takeUp(run);
  if (url && (!held || session.opening)) {
    session.opening = true;
    if (!held) await openAt(run, url);
    else if (isBlank(held)) await leaveBlankPage(run, url);
    await settle(run, run.actedAt ?? 0).catch((error) => run.signal.aborted && Promise.reject(error));
    session.opening = undefined;
  } else if (!held) {
    const existing = close_after ? undefined : ((await tabInfo(earlier?.tabId)) ?? (await tabInFront(hub_hosts)));
    const tab = existing ?? (await createTab(run));
    await moveTo(run, tab.id ?? -1);
  }
  return { ok: true, text: "" };
}

export async function end(session: Session, { tabs }: End = {}): Promise<void> {
  const closes = tabs ? tabs === "close" : session.closeAfter;
  await deleteSession(session);
  await Promise.all([session.tabId, ...session.earlier].filter((id) => id !== undefined).map(release));
  for (const id of session.own) {
    const info = await tabInfo(id);
    if (!info || taskIn(id)) continue;
    // A tab that the user has turned to is theirs now, and closing one cuts its requests short.
    if (closes && !info.active && !session.visited?.includes(id) && !awaitsAnswer(id))
      void chrome.tabs.remove(id).catch(ignore);
    else await chrome.tabs.update(id, { autoDiscardable: true }).catch(ignore);
  }
}
