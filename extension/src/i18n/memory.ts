// A memory is stored as a model is to read it, with a line of the hub's own in English. Any of its words may be redacted
// or edited later, so no translation is stored beside it.
import { fill, isEnglish, type Language } from "./language";

const HUBS_LINES = new Map([
  ["memory.say.rows", /^Extracted (\d+)(?: of \d+)? rows? from .*:$/m],
  ["memory.say.moreRows", /^\((\d+) more rows are in the saved table\)$/m],
  ["memory.say.workflow", /^A workflow was saved for ().*$/m],
]);

export function sayMemory(text: string, language: Language): string {
  if (isEnglish(language)) return text;
  return [...HUBS_LINES].reduce(
    (said, [key, line]) =>
      said.replace(line, (english, count: string) => fill(language.text(key) ?? english, { count })),
    text,
  );
}
