// Going to an address or through history, and answering dialogs.
import type { Answer, Navigate, Result } from "../../gen/link/types.gen";
import { clip, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { saveSession, tabNumber } from "../command/sessions";
import { report, tellDownloads } from "../read/report";
import { post } from "../tab/debugger";
import { beginNavigation } from "../tab/events";
import { raiseFence } from "../tab/fence";
import { createTab, moveTo, tabInfo } from "../tab/holding";
import { awaitLoad } from "../tab/settle";
import { DialogOpened } from "../tab/tab";
import { ignore, sleep, until } from "../time";

const ABORTED = "net::ERR_ABORTED";
/** A navigation that turns into a download is reported as aborted just before the download is. */
const DOWNLOAD_MS = 1000;

export function webAddress(url = ""): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw new Refusal("navigation", `${quote(url)} is not an http or https address.`);
}

async function startMove(run: Run, move: "back" | "forward"): Promise<void> {
  const { tab } = run;
  const nowhere = new Refusal("navigation", `There is no page to go ${move} to.`);
  // chrome.tabs skips the pages that were left without a user's gesture.
  const history = await post(tab, "Page.getNavigationHistory").catch(ignore);
  if (!history)
    return chrome.tabs[move === "back" ? "goBack" : "goForward"](tab.id).catch(() => Promise.reject(nowhere));
  const entry = history.entries[history.currentIndex + (move === "back" ? -1 : 1)];
  if (!entry) throw nowhere;
  await post(tab, "Page.navigateToHistoryEntry", { entryId: entry.id });
}

/** The site's next page would wait for the process that a runaway script holds, so the tab gets another one first. */
async function leaveHungPage(run: Run, address: string | undefined): Promise<Navigate> {
  const { tab } = run;
  const url = address ?? (await tabInfo(tab.id))?.url;
  beginNavigation(tab);
  await chrome.tabs.update(tab.id, { url: "about:blank" });
  await awaitLoad(run);
  tab.hung = false;
  return { url };
}

/** Returns once the page has loaded, has turned out to be a download, or has opened a dialog. */
async function travel(run: Run, { url, history }: Navigate): Promise<void> {
  const { tab } = run;
  const address = history ? undefined : webAddress(url);
  if (address && run.fenced) await raiseFence(run, address);
  run.commit();
  if (tab.hung && history !== "back" && history !== "forward") return travel(run, await leaveHungPage(run, address));
  beginNavigation(tab);
  try {
    if (history === "reload") await chrome.tabs.reload(tab.id);
    else if (history) await startMove(run, history);
    else await chrome.tabs.update(tab.id, { url: address });
    await awaitLoad(run);
  } catch (error) {
    if (error instanceof DialogOpened) return;
    tab.navigation = undefined;
    throw error instanceof Refusal || run.signal.aborted
      ? error
      : new Refusal("navigation", `The browser refused to go there: ${String(error)}`);
  }
  if (tab.netError === ABORTED && !run.redirect) {
    await until(() => tab.downloads.length > 0 || tab.navigation, run.allow(DOWNLOAD_MS), run.signal);
    if (tab.downloads.length > 0 || tab.navigation) return;
  }
  if (tab.netError) {
    if (tab.netError !== ABORTED) [run.changed, run.session.seen] = [true, undefined];
    throw new Refusal("navigation", `${clip(address ?? "The page", 200)} did not load: ${tab.netError}.`).because({
      key: "not_loaded",
      value: address,
      detail: tab.netError,
    });
  }
  if (tab.status && tab.status >= 400) run.say(`The site answered with error ${tab.status}.`);
}

export async function navigate(run: Run, to: Navigate): Promise<Result> {
  const before = run.tab.baseline?.url;
  await travel(run, to);
  const result = await report(run, run.tab.downloads.length === 0);
  return { ...result, changed: result.changed || before !== run.tab.baseline?.url };
}

/** Opens a tab at an address and makes it the session's. */
export async function openAt(run: Run, url: string | undefined): Promise<void> {
  const address = webAddress(url);
  run.commit();
  const { id = -1 } = await createTab(run);
  for (let tries = 0; tries < 200 && (await tabInfo(id))?.status === "loading"; tries++) await sleep(5, run.signal);
  await moveTo(run, id);
  await saveSession(run.session); // so that a later worker finds this tab, and opens no second one
  await leaveBlankPage(run, address);
}

/** Takes a new tab to its first address. */
export async function leaveBlankPage(run: Run, url: string): Promise<void> {
  await travel(run, { url });
  // "back" should not lead to the empty page that the tab began with.
  if (!run.tab.dialog) await post(run.tab, "Page.resetNavigationHistory").catch(ignore);
}

/** As openAt, but an address that is only a download leaves no empty tab behind. */
export async function openInNewTab(run: Run, url: string | undefined): Promise<void> {
  const { session } = run;
  const [origin, seen] = [session.tabId, session.seen];
  await openAt(run, url);
  const { tab } = run;
  if (tab.downloads.length === 0 || tab.netError !== ABORTED || origin === undefined || !(await tabInfo(origin))) {
    return run.say(`A new tab opened; you are now in tab ${tabNumber(session, tab.id)}.`);
  }
  await tellDownloads(run, tab);
  await moveTo(run, origin);
  session.seen = seen;
  await chrome.tabs.remove(tab.id).catch(ignore);
}

export async function answerDialog(run: Run, { accept, text }: Answer): Promise<Result> {
  const { tab } = run;
  const { dialog } = tab;
  if (!dialog)
    throw new Refusal("not_found", "No alert, confirm or prompt is open. For a dialog in the page, click its button.");
  run.commit();
  tab.setDialog(undefined);
  if (dialog.type === "beforeunload" && !accept) tab.navigation = undefined;
  await post(tab, "Page.handleJavaScriptDialog", { accept, promptText: text ?? dialog.defaultPrompt }).catch(() => {
    throw new Refusal("not_found", "The dialog is no longer open.");
  });
  run.say(accept ? "Accepted the dialog." : "Dismissed the dialog.");
  run.changed = true;
  if (dialog.type === "beforeunload" && accept)
    await until(() => tab.closed || tab.navigation, DOWNLOAD_MS, run.signal);
  return report(run);
}
