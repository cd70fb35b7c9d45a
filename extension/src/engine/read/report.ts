// Ends a command by saying what has changed since the last reply.

import type { Result } from "../../gen/link/types.gen";
import { baseName } from "../../shared/address";
import { quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { voidRefs } from "../command/refs";
import type { Run } from "../command/run";
import { tabNumber } from "../command/sessions";
import { awaitsAnswer } from "../receipt/ledger";
import { awaitDownload, noteOwnDownload } from "../tab/downloads";
import { Frame } from "../tab/frame";
import { moveTo, tabInfo } from "../tab/holding";
import { awaitLoad, isWorking, SiteSlow, settle } from "../tab/settle";
import { DialogOpened, PageGone, type Tab, unwatch, watch } from "../tab/tab";
import { ignore, sleep, until } from "../time";
import { type Changes, changeLines, changesBetween } from "./changes";
import { withFresh } from "./page-lines";
import { fit, reading, seeReading } from "./parts";
import { passedMessages } from "./passed-messages";
import { look, lookAfterAction, type View } from "./view";

/** How long an action that seems to have changed nothing is given to show otherwise. */
const GRACE_MS = 200;
const DOWNLOAD_MS = 3000;

export const UNCHANGED = "Nothing changed on the page.";

async function tellDownload(run: Run, id: number): Promise<void> {
  const item = await awaitDownload(run, id, DOWNLOAD_MS);
  if (!item) return;
  await noteOwnDownload(run, item);
  const name = quote(baseName(item.filename) || item.url);
  if (item.state === "complete") run.say(`Downloaded ${name} (${item.fileSize} bytes).`);
  else run.say(item.error ? `The download of ${name} failed: ${item.error}.` : `A download of ${name} has begun.`);
  run.changed = true;
}

export async function tellDownloads(run: Run, tab: Tab): Promise<void> {
  for (const id of tab.downloads.splice(0)) await tellDownload(run, id);
}

/** Goes on in the tab that the page has opened. One that only starts a download closes itself. */
async function followOpenedTab(run: Run): Promise<boolean> {
  const opened = run.tab.opened.splice(0);
  const id = opened.at(-1);
  if (id === undefined) return false;
  const end = Date.now() + run.allow(5000);
  let info = await tabInfo(id);
  while (info && !info.url && Date.now() < end) {
    await sleep(10, run.signal);
    info = await tabInfo(id);
  }
  if (!info) return false;
  run.session.own.push(...opened);
  await moveTo(run, id);
  run.say(
    `${opened.length > 1 ? `${opened.length} tabs` : "A new tab"} opened; you are now in tab ${tabNumber(run.session, id)}.`,
  );
  return true;
}

/** Returns to the tab that the session was in before. False if none is left. */
export async function fallBack(run: Run): Promise<boolean> {
  const { session } = run;
  if (session.tabId !== undefined) unwatch(session.tabId);
  session.tabId = undefined;
  run.changed = true;
  for (let id = session.earlier.pop(); id !== undefined; id = session.earlier.pop()) {
    if (!(await tabInfo(id)) || !(await moveTo(run, id).then(() => true, ignore))) continue;
    run.say(`You are now in tab ${tabNumber(session, id)}.`);
    return true;
  }
  return false;
}

/** Looks once the page has done what began at `since`, or with no `since` once it has loaded. */
export async function observe(run: Run, since?: number): Promise<View> {
  for (let tries = 0; ; tries++) {
    const { tab } = run;
    try {
      await (since === undefined ? awaitLoad(run) : settle(run, since));
      const followed = await followOpenedTab(run);
      await tellDownloads(run, tab);
      if (!followed) return await (since === undefined ? look(tab) : lookAfterAction(tab));
      since ??= Date.now();
    } catch (error) {
      if (tab.closed || !(await tabInfo(tab.id))) {
        run.say("The tab closed.");
        await tellDownloads(run, tab);
        if (!(await fallBack(run))) throw error;
      } else if (
        error instanceof SiteSlow ||
        tries > 3 ||
        !(error instanceof PageGone || (tab.navigation && error instanceof Refusal))
      )
        throw error;
    }
  }
}

/** Takes a view as the one that the session has been told of. Says whether its document is new to the session. */
export function accept(run: Run, view: View): boolean {
  const { session, tab } = run;
  const navigated = session.seen !== view.doc;
  if (navigated) voidRefs(session, tab, view.doc);
  session.seen = view.doc;
  tab.baseline = view;
  return navigated;
}

/** Says what has shown and gone since the last reply. A reply that says so has told of a change. */
export function tellPassed(run: Run, view: View): void {
  for (const sentence of passedMessages(run, view)) {
    run.say(sentence);
    run.changed = true;
  }
  run.session.toldAt = view.at;
}

export function changesOf(run: Run, view: View): Changes {
  const { baseline } = run.tab;
  return baseline?.doc === view.doc ? changesBetween(baseline, view) : { fresh: [], gone: [] };
}

export function firstPart(run: Run, view: View): Result {
  tellPassed(run, view);
  const appeared = new Set(changesOf(run, view).fresh);
  const navigated = accept(run, view);
  const pages = reading(view, run.maxChars, run.measure);
  const part = withFresh(pages.part(1) ?? "", (line) => navigated || appeared.has(line));
  const text = fit(part.split("\n"), run.room, run.measure, seeReading);
  return { ok: true, text, part: 1, parts: pages.parts, navigated, changed: navigated };
}

/** A page that replaces most of itself under a new address is read as a new page. */
function describeChanges(run: Run, view: View): Result {
  const { baseline } = run.tab;
  if (run.session.seen !== view.doc || baseline?.doc !== view.doc) return firstPart(run, view);
  const changes = changesOf(run, view);
  const moved = baseline.url !== view.url;
  if (moved && (changes.fresh.length > view.lines.length / 2 || baseline.anchor !== view.anchor)) {
    return { ...firstPart(run, view), changed: true };
  }
  tellPassed(run, view);
  accept(run, view);
  if (moved) run.say(`The address is now ${view.url.slice(0, run.maxChars / 3)}`);
  const lines = changeLines(changes);
  return { ok: true, text: fit(lines, run.room, run.measure, seeReading), changed: moved || lines.length > 0 };
}

async function stirsSoon(run: Run, since: number): Promise<boolean> {
  const { tab } = run;
  let stirred = false;
  for (const id of run.frameIds) {
    new Frame(tab, id).call("stirs", GRACE_MS).then(
      (did) => (stirred ||= did),
      () => (stirred = true),
    );
  }
  return until(
    () => stirred || isWorking(tab, since) || tab.opened.length + tab.downloads.length > 0,
    GRACE_MS,
    run.signal,
  );
}

export function dialogText(tab: Tab): string {
  const { type, message } = tab.dialog ?? { type: "alert", message: "" };
  const shown =
    type === "beforeunload"
      ? 'A dialog asks "Leave this page? Changes may not be saved."'
      : `${type === "alert" ? "An" : "A"} ${type} dialog is open: ${quote(message, 500)}.`;
  return `${shown} Answer it with handle_dialog.`;
}

/** `whole` asks for the first part of the reading even if the document is the same. */
export async function report(run: Run, whole = false): Promise<Result> {
  const since = run.actedAt;
  const redraws = run.session.tabId === undefined ? undefined : run.tab.baseline?.redraws;
  try {
    const describe = whole ? firstPart : describeChanges;
    const view = await observe(run, since);
    let result = describe(run, view);
    if (since !== undefined && (result.changed || run.changed || whole)) run.endsWith = view;
    else if (since !== undefined && (await stirsSoon(run, since))) result = describe(run, await observe(run, since));
    if (result.changed || run.changed || whole || since === undefined) return result;
    // To a replay, a list that was fetched and drawn again is a sign that its step has worked.
    return { ...result, text: UNCHANGED, changed: run.tab.baseline?.redraws !== redraws };
  } catch (error) {
    if (error instanceof DialogOpened) return { ok: true, text: dialogText(run.tab), changed: true };
    if (error instanceof SiteSlow && since !== undefined) {
      // A receipt with a request says so itself.
      return { ok: true, text: awaitsAnswer(run.tab.id) ? "" : "The site has not answered yet.", changed: true };
    }
    if (!(error instanceof Refusal) || (since === undefined && !run.changed)) throw error;
    return unreadable(run, error);
  }
}

/** The action has happened, and has led to where nothing can be read. */
function unreadable(run: Run, { fault, message }: Refusal): Result {
  const { session } = run;
  if (fault === "not_ready") return { ok: true, text: message };
  session.seen = undefined;
  const netError = session.tabId === undefined ? undefined : watch(session.tabId).netError;
  const text = fault === "navigation" && netError ? `${message} (${netError})` : message;
  return {
    ok: fault !== "navigation",
    fault: fault === "navigation" ? fault : undefined,
    problem: fault === "navigation" ? { key: "not_loaded", detail: netError } : undefined,
    text,
    changed: true,
    navigated: true,
  };
}
