// The tools that change nothing: read, find, extract, console, screenshot and wait.
import type { Image, Result, Wait } from "../gen/link/types.gen";
import { controlsIn, fold, quote, unmarked, written } from "../page/markup";
import { Refusal } from "../page/refusal";
import { changeLines } from "./changes";
import { consoleLines } from "./console";
import { NoDebugger, send } from "./debugger";
import { fingerprint } from "./fingerprint";
import { Frame } from "./frame";
import { fit, reading, seeReading } from "./parts";
import { accept, changesOf, observe, report, UNCHANGED } from "./report";
import { inEveryFrame } from "./resolve";
import type { Run } from "./run";
import { excerpt, matchingLines } from "./search";
import { DialogOpened } from "./tab";
import { ignore, sleep, until } from "./time";
import type { View } from "./view";

const WAIT_POLL_MS = 150;
const JPEG_QUALITY = 70;

/** Adds the changes that came after the last reply, as far as they fit. Those that do not are kept for the next. */
function withLateChanges(run: Run, view: View, result: Result): Result {
  const { fresh, gone } = changesOf(run, view);
  const told = new Set(result.text.split("\n"));
  const late = changeLines({ fresh: fresh.filter((line) => !told.has(line)), gone: result.parts ? [] : gone });
  const room = Math.min(run.room - run.measure(result.text) - 1, run.maxChars / 4);
  if (late.length > 0 && room < 120) return result;
  const wasElsewhere = run.session.seen !== undefined;
  const navigated = accept(run, view) && wasElsewhere;
  if (navigated && !result.parts) run.say("The tab has gone to another page.");
  const more = late.length > 0 ? `\n${fit(["Since the last reply:", ...late], room, run.measure, seeReading)}` : "";
  return { ...result, text: result.text + more, navigated, changed: navigated || fresh.length + gone.length > 0 };
}

export async function read(run: Run, part: number): Promise<Result> {
  const view = await observe(run);
  const { parts, part: textOf } = reading(view, run.maxChars, run.measure);
  const text = textOf(part);
  if (text === undefined) throw new Refusal("arguments", `There is no part ${part}. The page has ${parts}.`);
  const page = { url: view.url, title: view.title, fingerprint: await fingerprint(view) };
  return withLateChanges(run, view, { ok: true, text, parts, page });
}

export async function find(run: Run, query: string): Promise<Result> {
  if (!fold(query)) throw new Refusal("arguments", "The query is empty. Give the words to look for.");
  const view = await observe(run);
  const { lines, whole } = matchingLines(view.lines, query);
  const found = lines.map((line) => excerpt(line, query));
  // Plain text gets a ref too: a page may listen for it anywhere above, and it can be scrolled to or hovered over.
  const named = lines.some((line) => controlsIn(line).some(({ name }) => fold(name).includes(fold(query))));
  if (whole && !named && lines.length <= 10) {
    const texts = (await inEveryFrame(view, (frame) => frame.call("byText", query))).flat();
    for (const text of texts.filter(({ role, name }) => role === "text" && !name.endsWith("…"))) {
      const index = found.findIndex(
        (line) => !line.includes("\uE000") && fold(line.replace(/^#+ /, "")) === fold(text.name),
      );
      if (index >= 0) found[index] = written(text);
      else if (fold(text.name) === fold(query)) found.push(written(text));
    }
  }
  const count = `${lines.length} line${lines.length === 1 ? "" : "s"}`;
  const head =
    lines.length === 0
      ? `Nothing on the page matches ${quote(query)}.`
      : `${count} with ${whole ? "" : "words of "}${quote(query)}:`;
  const text = fit(
    [head, ...found],
    run.room - 60,
    run.measure,
    (missing) => `(${missing} more: search with more words)`,
  );
  return withLateChanges(run, view, { ok: true, text });
}

export async function extract(run: Run, ref: number | undefined): Promise<Result> {
  const view = await observe(run);
  const place = ref ? run.place(ref) : undefined;
  const found = place
    ? [await place.frame.call("extract", place.handle)]
    : await inEveryFrame(view, (frame) => frame.call("extract", null));
  const [best] = found.filter((one) => one !== null).sort((a, b) => b.score - a.score);
  if (!best)
    throw new Refusal(
      "not_found",
      `There is no table or list ${ref ? "at that ref" : "on this page"}. Use read_page for its text.`,
    );
  const { table, total } = best;
  const { length } = table.rows;
  const head = `Extracted ${length}${total > length ? ` of ${total}` : ""} row${length === 1 ? "" : "s"} from ${quote(table.name)}:`;
  const lines = [head, ...[table.columns, ...table.rows].map((row) => row.join(" | "))];
  const text = fit(
    lines,
    Math.min(run.room - 200, 2000),
    run.measure,
    (missing) => `(${missing} more rows are in the saved table)`,
  );
  return withLateChanges(run, view, { ok: true, text, table });
}

export async function consoleLogs(run: Run): Promise<Result> {
  const view = await observe(run);
  if (!run.tab.attached)
    throw new Refusal("restricted", "The console cannot be read: the debugger is blocked in this tab.");
  const lines = consoleLines(run.tab);
  const newestFirst = fit(
    lines.toReversed(),
    run.room - 60,
    run.measure,
    (missing) => `(${missing} earlier messages do not fit)`,
  );
  return withLateChanges(run, view, {
    ok: true,
    text: newestFirst.split("\n").reverse().join("\n") || "The console is empty.",
  });
}

async function capture(run: Run): Promise<string> {
  try {
    return (await send(run.tab, "Page.captureScreenshot", { format: "jpeg", quality: JPEG_QUALITY })).data;
  } catch (error) {
    if (!(error instanceof NoDebugger)) throw error;
    const { active, windowId } = await chrome.tabs.get(run.tab.id);
    const url =
      active &&
      (await chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: JPEG_QUALITY }).catch(ignore));
    if (!url) throw new Refusal("restricted", "No screenshot can be taken: the debugger is blocked in this tab.");
    return url.slice(url.indexOf(",") + 1);
  }
}

export async function screenshot(run: Run): Promise<Result> {
  const view = await observe(run).catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
  const veil = (hidden: boolean) =>
    Promise.allSettled((view?.frames ?? [new Frame(run.tab)]).map((frame) => frame.call("veil", hidden)));
  await veil(true);
  const data = await capture(run).finally(() => veil(false));
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  const image: Image = { data, width: bitmap.width, height: bitmap.height };
  bitmap.close();
  const result = { ok: true, text: `Took a screenshot, ${image.width} by ${image.height} pixels.`, image };
  return view ? withLateChanges(run, view, result) : result;
}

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
