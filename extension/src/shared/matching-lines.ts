// Finds words in a page's lines, whatever their case and accents.
import { CONTROLS, controlsIn, fold, unmarked } from "./markup";

const EXCERPT = 300;

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A line as a person sees it: names in place of controls. */
const seen = (line: string): string => fold(line.replace(CONTROLS, "$3"));

/**
 * The lines that hold the query (`whole`), those with a control of just that name first. If there are none, the lines
 * that hold most of its words.
 */
export function matchingLines(all: string[], query: string): { lines: string[]; whole: boolean } {
  const phrase = fold(query);
  const texts = all.map(seen);
  let lines = all.filter((_, i) => texts[i]?.includes(phrase));
  if (lines.length === 0) lines = all.filter((line) => fold(unmarked(line)).includes(phrase)); // a role, as in "checkbox"
  if (lines.length > 0) {
    const rank = (line: string) => Number(controlsIn(line).some(({ name }) => fold(name) === phrase));
    return { lines: lines.sort((a, b) => rank(b) - rank(a)), whole: true };
  }
  const words = wordsOf(query).filter((word) => word.length > 2 || /\d/.test(word));
  const scores = texts.map((text) => words.filter((word) => text.includes(word)).length);
  const best = scores.reduce((most, score) => Math.max(most, score), Math.max(words.length / 2, 1));
  return { lines: all.filter((_, i) => (scores[i] ?? 0) >= best), whole: false };
}

/** The stretch of a long line around the query, cut between words and controls. */
export function excerpt(line: string, query: string): string {
  if (line.length <= EXCERPT) return line;
  const atoms = line.match(new RegExp(`${CONTROLS.source}\\s*|[^\\s\\uE000]{1,40}\\s*`, "gu")) ?? [];
  const texts = atoms.map((atom) => seen(atom).replaceAll(" ", ""));
  const joined = texts.join("");
  const needles = [fold(query).replaceAll(" ", ""), ...wordsOf(query).sort((a, b) => b.length - a.length)];
  const exact = atoms.findIndex((atom) => fold(controlsIn(atom)[0]?.name ?? "") === fold(query));
  const offset = needles.map((needle) => joined.indexOf(needle)).find((index) => index >= 0) ?? 0;
  let hit = Math.max(exact, 0);
  for (let passed = texts[0]?.length ?? 0; exact < 0 && passed <= offset && hit < atoms.length - 1; )
    passed += texts[++hit]?.length ?? 0;
  let [from, to] = [hit, hit + 1];
  const size = () => atoms.slice(from, to).join("").length;
  while (from > 0 && size() < EXCERPT / 3) from--;
  while (to < atoms.length && size() < EXCERPT + query.length) to++;
  return `${from > 0 ? "…" : ""}${atoms.slice(from, to).join("").trim()}${to < atoms.length ? " …" : ""}`;
}
