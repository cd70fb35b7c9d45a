// Turns what an op returned or threw into the Result that the hub gets.
import type { Result } from "../../gen/link/types.gen";
import { clip, tidy } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { fit, seeReading } from "../read/parts";
import { dialogText } from "../read/report";
import { look } from "../read/view";
import { tabInfo } from "../tab/holding";
import { DialogOpened, watchedTab } from "../tab/tab";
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
    return { ok: false, fault, navigated, text: view ? `${message} ${similar(view, was.name, was.role)}` : message };
  }
  const stopped = run.signal.aborted && run.signal.reason?.name === "AbortError";
  const why = run.signal.aborted ? String(run.signal.reason?.message) : `The browser failed: ${tidy(String(error))}.`;
  if (run.actedAt === undefined) return { ok: false, fault: stopped ? "stopped" : "other", text: why };
  return {
    ok: false,
    fault: "unknown",
    text: `${why} The action may have happened. Look at the page before trying it again.`,
  };
}

export async function finish(run: Run, result: Result): Promise<Result> {
  const { session, maxChars, measure } = run;
  const lines = [run.said.join(" "), ...result.text.split("\n")].filter(Boolean);
  const text = writeRefs(fit(lines, maxChars, measure, seeReading), (handle) => refFor(session, run.tab, handle));
  const info = await tabInfo(session.tabId);
  const dialog = watchedTab(session.tabId)?.dialog !== undefined;
  return {
    ...result,
    text: clip(text, maxChars).toWellFormed(),
    changed: result.changed || run.changed,
    page: result.page ?? (info && { url: info.url || (info.pendingUrl ?? ""), title: info.title ?? "", dialog }),
  };
}
