// Tells, with a reading, what the page has done by itself since the last reply.

import type { Result } from "../../gen/link/types.gen";
import type { Run } from "../command/run";
import { changeLines } from "./changes";
import { untagged, withFresh } from "./page-lines";
import { fit, seeReading } from "./parts";
import { passedMessages } from "./passed-messages";
import { accept, changesOf } from "./report";
import type { View } from "./view";

/** Adds the changes that came after the last reply, as far as they fit. Those that do not are kept for the next. */
export function withLateChanges(run: Run, view: View, result: Result): Result {
  const { fresh, gone } = changesOf(run, view);
  const told = new Set(untagged(result.text).split("\n"));
  const untold = { fresh: fresh.filter((line) => !told.has(line)), gone: result.parts ? [] : gone };
  const passed = passedMessages(run, view);
  const late = [...passed, ...changeLines(untold)];
  const room = Math.min(run.room - run.measure(result.text) - 1, run.maxChars / 4);
  if (late.length > 0 && room < 120) return result;
  run.session.toldAt = view.at;
  const wasElsewhere = run.session.seen !== undefined;
  const navigated = accept(run, view) && wasElsewhere;
  if (navigated && !result.parts) run.say("The tab has gone to another page.");
  const more = late.length > 0 ? `\n${fit(["Since the last reply:", ...late], room, run.measure, seeReading)}` : "";
  const appeared = new Set(fresh);
  const text = withFresh(result.text, (line) => navigated || appeared.has(line)) + more;
  return { ...result, text, navigated, changed: navigated || fresh.length + gone.length + passed.length > 0 };
}
