// Waits for some time, or for a text to show.
import type { Result, Wait } from "../../gen/link/types.gen";
import { fold, quote, unmarked } from "../../shared/markup";
import type { Run } from "../command/run";
import { DialogOpened } from "../tab/tab";
import { sleep, until } from "../time";
import { observe, report, UNCHANGED } from "./report";

const WAIT_POLL_MS = 150;

async function appears(run: Run, text: string, ms: number): Promise<boolean> {
  const end = Date.now() + ms;
  for (;;) {
    const view = await observe(run).catch((error) =>
      error instanceof DialogOpened ? undefined : Promise.reject(error),
    );
    if (!view) return false;
    if (fold(view.lines.map(unmarked).join(" ")).includes(fold(text))) return true;
    if (Date.now() >= end) return false;
    await sleep(WAIT_POLL_MS, run.signal);
  }
}

export async function wait(run: Run, { seconds, text }: Wait): Promise<Result> {
  const ms = run.allow(seconds * 1000);
  run.tab.actedAt = Date.now() + ms; // a tab or a download that comes meanwhile is what is waited for
  const shown = text ? await appears(run, text, ms) : !(await until(() => run.tab.dialog, ms, run.signal));
  run.tab.actedAt = Date.now();
  if (text) run.say(shown ? `The page shows ${quote(text)}.` : `${quote(text)} did not appear in ${seconds} s.`);
  else if (shown) run.say(`Waited ${seconds} s.`);
  const result = await report(run);
  if (text && !shown && !run.tab.dialog) return { ...result, ok: false, fault: "not_found" };
  return text || result.changed || run.changed ? result : { ...result, text: UNCHANGED };
}
