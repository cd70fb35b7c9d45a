// The tools for tabs.

import type { Result } from "../../gen/link/types.gen";
import { clip, quote, tidy } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { writeRefs } from "../command/refs";
import type { Run } from "../command/run";
import { DIRECT, type Session, tabNumber, taskIn } from "../command/sessions";
import { fit } from "../read/parts";
import { dialogText, fallBack, report } from "../read/report";
import { attach } from "../tab/debugger";
import { activeTab, ensureFree, isOrdinary, moveTo, tabInfo, takeUp, watchesAlong } from "../tab/holding";
import { closedTab, unwatch, watch } from "../tab/tab";
import { ignore, until } from "../time";
import { openInNewTab } from "./navigation";

const CLOSE_MS = 5000;
const MAX_ADDRESS = 2000;

/** Notes whether the user is watching, for the tools that work without a tab too. */
export async function noteSight(run: Run): Promise<void> {
  run.visible = (await tabInfo(run.session.tabId))?.active === true;
}

export async function openTab(run: Run, url: string | undefined): Promise<Result> {
  await openInNewTab(run, url);
  return report(run, true);
}

export async function numbered(run: Run, number: number | undefined): Promise<number> {
  const { session } = run;
  // A direct call whose tab is gone must not close the user's tab in its place.
  if (!number && session.id === DIRECT && session.numbered.length === 0 && session.tabId === undefined)
    await takeUp(run);
  if (number && number > session.numbered.length) await numberTabs(session);
  const id = number ? session.numbered[number - 1] : session.tabId;
  if (id === undefined || !(await tabInfo(id))) {
    throw number ? new Refusal("not_found", `There is no tab ${number}. Use list_tabs.`) : closedTab();
  }
  ensureFree(session, id);
  return id;
}

export async function switchTab(run: Run, number: number | undefined): Promise<Result> {
  const id = await numbered(run, number);
  run.signal.throwIfAborted();
  if (watchesAlong(run)) await chrome.tabs.update(id, { active: true });
  await moveTo(run, id);
  run.say(`You are now in tab ${tabNumber(run.session, id)}.`);
  return report(run, true);
}

export async function closeTab(run: Run, number: number | undefined): Promise<Result> {
  const id = await numbered(run, number);
  if ((await chrome.tabs.query({})).length === 1) {
    throw new Refusal("arguments", "That is the last tab, and closing it would close the browser.");
  }
  const tab = watch(id);
  const earlierDialog = tab.dialog;
  await attach(tab); // to hear of a leave-page dialog
  run.commit();
  void chrome.tabs.remove(id).catch(ignore);
  await until(() => tab.closed || (tab.dialog && tab.dialog !== earlierDialog), run.allow(CLOSE_MS), run.signal);
  if (!tab.closed) {
    if (!tab.dialog) throw new Refusal("unknown", "The tab has not closed yet.");
    await moveTo(run, id);
    return { ok: true, text: `The tab is not closed yet. ${dialogText(tab)}`, changed: true };
  }
  run.say(`Closed tab ${tabNumber(run.session, id)}.`);
  if (id !== run.session.tabId) {
    unwatch(id);
    return { ok: true, text: "", changed: true };
  }
  if (await fallBack(run)) return report(run, true);
  return { ok: true, text: run.session.id === DIRECT ? "" : "Go on with open_tab or switch_tab.", navigated: true };
}

async function numberTabs(session: Session): Promise<(chrome.tabs.Tab & { number: number })[]> {
  const tabs = (await chrome.tabs.query({})).filter(isOrdinary);
  return tabs.map((tab) => ({ ...tab, number: tabNumber(session, tab.id ?? -1) }));
}

export async function listTabs(run: Run): Promise<Result> {
  const { session } = run;
  const tabs = (await numberTabs(session)).sort((a, b) => a.number - b.number);
  const current = (await tabInfo(session.tabId)) ?? (session.id === DIRECT ? await activeTab() : undefined);
  const lines = (width: number) =>
    tabs.map(({ id, number, title = "", url = "" }) => {
      const state = id === current?.id ? " (current)" : taskIn(id) ? " (busy)" : "";
      return `Tab ${number}${state}: ${quote(title, width)} ${clip(url, width * 2)}`;
    });
  const fitting = [80, 40].map(lines).find((all) => all.join("\n").length <= run.room) ?? lines(20);
  const text = fit(fitting, run.room, run.measure, (missing) => `(${missing} more tabs; switch_tab shows each)`);
  const written = writeRefs(text, () => 0).split("\n");
  const listed = tabs.map(({ id, number, title = "", url = "" }, i) => ({
    number,
    title: clip(tidy(title), 200),
    url: url.slice(0, MAX_ADDRESS),
    current: id === current?.id,
    busy: id !== current?.id && taskIn(id) !== undefined,
    line: written[i]?.startsWith("Tab ") ? written[i] : undefined,
  }));
  return { ok: true, text, tabs: listed };
}
