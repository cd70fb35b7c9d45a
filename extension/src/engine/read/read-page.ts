// Reads a page, searches it, and reads its console.

import type { Find, Result } from "../../gen/link/types.gen";
import type { Searched } from "../../page/windowed/search";
import { controlsIn, fold, quote, written } from "../../shared/markup";
import { excerpt, matchingLines } from "../../shared/matching-lines";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { consoleLines } from "../tab/console";
import { fingerprint } from "./fingerprint";
import { withLateChanges } from "./late-changes";
import { pageLine } from "./page-lines";
import { fit, reading } from "./parts";
import { observe } from "./report";
import { sweepEnd, swept } from "./sweep";
import { inEveryFrame, type View } from "./view";

const SWEEP_MS = 20_000;
const UNSEARCHED = "A list that draws only a part at a time could not be searched to its end, so there may be more.";

export async function read(run: Run, part: number): Promise<Result> {
  const view = await observe(run);
  const { parts, part: textOf } = reading(view, run.maxChars, run.measure);
  const text = textOf(part);
  if (text === undefined) throw new Refusal("arguments", `There is no part ${part}. The page has ${parts}.`);
  const page = { url: view.url, title: view.title, fingerprint: await fingerprint(view) };
  return withLateChanges(run, view, { ok: true, text, part, parts, page });
}

/** Searches what the page's lists have not drawn. Undefined if they draw everything. */
async function undrawnMatches(run: Run, view: View, query: string): Promise<Searched | undefined> {
  const end = sweepEnd(run, SWEEP_MS);
  const frames = await inEveryFrame(view, async (frame) =>
    (await frame.call("beginSearch", query)) ? swept<Searched>(run, frame, end) : undefined,
  );
  if (frames.length === 0) return undefined;
  return { lines: frames.flatMap(({ lines }) => lines), whole: frames.every(({ whole }) => whole) };
}

export async function find(run: Run, { query, sweep }: Find): Promise<Result> {
  if (!fold(query)) throw new Refusal("arguments", "The query is empty. Give the words to look for.");
  let view = await observe(run);
  const undrawn = sweep ? await undrawnMatches(run, view, query) : undefined;
  if (undrawn) view = await observe(run);
  const { lines, whole } = matchingLines([...view.lines, ...(undrawn?.lines ?? [])], query);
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
    [undrawn?.whole === false ? `${UNSEARCHED}\n${head}` : head, ...found.map(pageLine)],
    run.room - 60,
    run.measure,
    (missing) => `(${missing} more: search with more words)`,
  );
  return withLateChanges(run, view, { ok: true, text });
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
