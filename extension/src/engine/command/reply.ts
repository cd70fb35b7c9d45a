// Turns what an op returned or threw into the Result that the hub gets.

import type { Problem, Result } from "../../gen/link/types.gen";
import { clip, type Handle, tidy } from "../../shared/markup";
import { type Fault, Refusal } from "../../shared/refusal";
import { listedControls, listedLines, untagged } from "../read/page-lines";
import { fit, seeReading } from "../read/parts";
import { dialogText } from "../read/report";
import { look } from "../read/view";
import { tabInfo } from "../tab/holding";
import { ASKS_TO_SIGN_IN, asksToSignIn } from "../tab/sign-in";
import { closedTab, DialogOpened, watchedTab } from "../tab/tab";
import { similar } from "../target/find-target";
import { ignore } from "../time";
import { refFor, writeRefs } from "./refs";
import type { Run } from "./run";

export async function failure(run: Run, error: unknown): Promise<Result> {
  if (error instanceof DialogOpened) return { ok: false, fault: "dialog", text: dialogText(run.tab) };
  if (error instanceof Refusal) {
    const { was, fault, message } = error;
    const view = was && (await look(run.tab).catch(ignore));
    const navigated = run.changed && run.session.seen === undefined;
    const text = view ? `${message} ${similar(view, was.name, was.role)}` : message;
    const problem: Problem | undefined = was ? { key: "not_found", target: was.name } : error.problem;
    return { ok: false, fault, problem, navigated, text };
  }
  if (run.actedAt === undefined && /browser is shutting down/i.test(String(error))) return failure(run, closedTab());
  const stopped = run.signal.aborted && run.signal.reason?.name === "AbortError";
  const why = run.signal.aborted ? String(run.signal.reason?.message) : `The browser failed: ${tidy(String(error))}.`;
  if (run.actedAt === undefined) return { ok: false, fault: stopped ? "stopped" : "other", text: why };
  return {
    ok: false,
    fault: "unknown",
    text: `${why} The action may have happened. Look at the page before trying it again.`,
  };
}

const KEY_OF_FAULT: Partial<Record<Fault, Problem["key"]>> = {
  not_found: "not_found",
  not_ready: "not_ready",
  fill: "value_refused",
  dialog: "dialog_open",
};

function problemOf(run: Run, { ok, fault = "other", problem }: Result, question?: string): Problem | undefined {
  const key = problem?.key ?? KEY_OF_FAULT[fault];
  if (ok || !key) return undefined;
  return { key, target: run.target, detail: key === "dialog_open" ? question : undefined, ...problem };
}

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

const NOT_PRINTED =
  "The page asked to print. Only the user can answer the print dialog, so it was kept shut and nothing was printed.";

/** Tells of the browser's own dialogs, which no reading shows. */
function tellOfBrowser(run: Run): void {
  const tab = watchedTab(run.session.tabId);
  if (!tab) return;
  if (asksToSignIn(tab)) run.say(ASKS_TO_SIGN_IN);
  if (tab.askedToPrint) run.say(NOT_PRINTED);
  tab.askedToPrint = false;
}

/** `known` is the tab as the command has left it, if that is at hand. */
export async function finish(run: Run, result: Result, known?: chrome.tabs.Tab): Promise<Result> {
  const { session, maxChars, measure } = run;
  if (result.text || run.said.length > 0) tellOfBrowser(run);
  const refOf = (handle: Handle) => refFor(session, run.tab, handle);
  const fitted = fit([run.said.join(" "), ...result.text.split("\n")].filter(Boolean), maxChars, measure, seeReading);
  const text = clip(writeRefs(untagged(fitted), refOf), maxChars).toWellFormed();
  const controls = unlessEmpty(listedControls(fitted, refOf));
  const lines = unlessEmpty(listedLines(fitted, refOf));
  const info = known ?? (await tabInfo(session.tabId));
  const dialog = watchedTab(session.tabId)?.dialog;
  const question = dialog && clip(tidy(dialog.message), 500);
  const page = info && {
    url: info.url || (info.pendingUrl ?? ""),
    title: info.title ?? "",
    dialog: !!dialog,
    question,
  };
  return {
    ...result,
    text,
    lead: run.said.length > 0 ? text.split("\n", 1)[0] : undefined,
    controls,
    lines,
    chosen: result.ok ? unlessEmpty(run.chosen) : undefined,
    problem: problemOf(run, result, question),
    changed: result.changed || run.changed,
    page: result.page ?? page,
  };
}
