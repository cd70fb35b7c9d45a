// Tells the page's lines from the engine's own in a reply, and gives them to the hub as data. A page's line carries a
// private-use character until the reply is written, so no page can pass for the engine.
import type { Control, Line } from "../../gen/link/types.gen";
import { CONTROLS, type Handle } from "../../shared/markup";

const SHOWN = "\uE002";
const FRESH = "\uE003";
export const LINE_TAGS = /[\uE002\uE003]/g;

const VALUE = / = (?:"([^"]*)"|\(hidden\))/.source;
const REMARK = / \((?:\d+ characters in all|\d+ options?(?:: ".*?")?|\S+ to \S+)\)/.source;
const STATE =
  / (?:multiple|readonly|required|invalid|mixed|pressed|checked|selected|current|expanded|collapsed|disabled|scrollable)\b/
    .source;
/** The groups are the handle, the role, the name, all that follows the name, and the value. */
const WHOLE_CONTROLS = new RegExp(`${CONTROLS.source}((?:${VALUE})?(?:${REMARK})*(?:${STATE})*)`, "g");

export const untagged = (text: string): string => text.replace(LINE_TAGS, "");

export const pageLine = (line: string): string => SHOWN + line;

export const freshLine = (line: string): string => FRESH + line;

/** Tags as fresh those page lines of a text that have only now appeared. */
export function withFresh(text: string, isFresh: (line: string) => boolean): string {
  const retag = (line: string) => (line.startsWith(SHOWN) && isFresh(line.slice(1)) ? freshLine(line.slice(1)) : line);
  return text.split("\n").map(retag).join("\n");
}

type RefOf = (handle: Handle) => number;

export function listedControls(text: string, refOf: RefOf): Control[] {
  const controls = new Map<Handle, Control>();
  for (const [, handle = "", role = "", name = "", , value] of text.matchAll(WHOLE_CONTROLS)) {
    controls.set(handle, { ref: refOf(handle), role, name, value: value ?? controls.get(handle)?.value });
  }
  return [...controls.values()];
}

function lineOf(tagged: string, refOf: RefOf): Line {
  const [, hashes = "", written = ""] = /^.(?:(#{1,6}) )?(.*)$/s.exec(tagged) ?? [];
  const text = written.replace(WHOLE_CONTROLS, "$3").toWellFormed();
  const full = written.replace(WHOLE_CONTROLS, "$3$4").toWellFormed();
  const refs = listedControls(written, refOf).map(({ ref }) => ref);
  return {
    text,
    full: full === text ? undefined : full,
    heading: hashes.length || undefined,
    refs: refs.length > 0 ? refs : undefined,
    fresh: tagged.startsWith(FRESH) || undefined,
  };
}

export function listedLines(text: string, refOf: RefOf): Line[] {
  const own = text.split("\n").filter((line) => line.startsWith(SHOWN) || line.startsWith(FRESH));
  return own.map((line) => lineOf(line, refOf));
}
