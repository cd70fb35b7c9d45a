// Starts the workflows that run when the user visits a site. The hub hears only of visits to those sites.

import { DIRECT, findSession, loadSessions, tasks } from "../engine/command/sessions";
import { watchedTab, watchedTabs } from "../engine/tab/tab";
import { ignore } from "../engine/time";
import type { AutoRun, Task } from "../gen/api/types.gen";
import { callPage } from "../shared/page-call";
import { storedPairing } from "../shared/pairing";
import { storedRecording } from "../shared/recording";
import { askHub } from "./hub";

/** A page that moves this soon after a direct call was moved by it. */
const AFTERMATH_MS = 30_000;

/** The tabs whose page the agent went to, so that the page's own redirects are not taken for the user's. */
const agentsPages = new Set<number>();
/** The path that each tab was last seen at. */
const paths = new Map<number, string>();

function isAgents(tabId: number): boolean {
  if (tasks().some((task) => task.tabId === tabId || task.own.includes(tabId))) return true;
  if (watchedTabs().some(({ opened }) => opened.includes(tabId))) return true;
  return findSession(DIRECT)?.tabId === tabId && Date.now() - (watchedTab(tabId)?.actedAt ?? 0) < AFTERMATH_MS;
}

const bare = (host: string): string => host.replace(/^www\.|\.$|[[\]]/g, "");

/** `inApp` is a change of address with no new page. It is a visit only to another path, for a rule that names one. */
async function onVisit(visit: chrome.webNavigation.WebNavigationTransitionCallbackDetails, inApp: boolean) {
  const { tabId, frameId, url, transitionQualifiers } = visit;
  if (frameId !== 0 || !/^https?:/.test(url)) return;
  const { hostname, pathname } = new URL(url);
  if (inApp && paths.get(tabId) === pathname) return;
  paths.set(tabId, pathname);
  await loadSessions();
  if (isAgents(tabId) || (agentsPages.has(tabId) && (inApp || transitionQualifiers.includes("client_redirect")))) {
    return void agentsPages.add(tabId);
  }
  agentsPages.delete(tabId);
  const pairing = await storedPairing();
  if (!pairing || (await storedRecording())) return;
  const { items: rules } = await askHub<{ items: AutoRun[] }>("/auto-runs");
  if (!rules.some(({ host, path }) => bare(host) === bare(hostname) && (path || !inApp))) return;
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (front?.id !== tabId) return;
  const { items: started } = await askHub<{ items: Task[] }>("/auto-runs", { browser_id: pairing.browserId, url });
  if (started.length === 0) return;
  const text = `${chrome.i18n.getMessage("overlayAutoRun")} ${started.map(({ goal }) => goal).join(", ")}`;
  await callPage(tabId, { method: "toast", args: [text] }, 0);
}

/** Adds the listeners. Call it in the worker's first turn. A hub that is away runs nothing. */
export function watchVisits(): void {
  const { onCommitted, onHistoryStateUpdated } = chrome.webNavigation;
  onCommitted.addListener((visit) => void onVisit(visit, false).catch(ignore));
  onHistoryStateUpdated.addListener((visit) => void onVisit(visit, true).catch(ignore));
  chrome.tabs.onRemoved.addListener((tabId) => {
    agentsPages.delete(tabId);
    paths.delete(tabId);
  });
}
