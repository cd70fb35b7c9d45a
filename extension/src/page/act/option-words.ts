// How options are named to a model, and compared.

import { clip, fold, quote, tidy } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";

export function listed(names: string[], limit = 30): string {
  const more = names.length > limit ? ` and ${names.length - limit} more` : "";
  return (
    names
      .slice(0, limit)
      .map((name) => quote(name, 60))
      .join(", ") + more
  );
}

export function noSuchOption(wanted: string, matches: string[], names: string[]): Refusal {
  const several = matches.length > 1;
  const message = several
    ? `Several options match ${quote(wanted)}: ${listed(matches)}.`
    : `There is no option ${quote(wanted)}. The options are: ${listed(names)}.`;
  const options = (several ? matches : names).slice(0, 40).map((name) => clip(tidy(name), 100));
  return new Refusal("fill", message).because({
    key: several ? "several_options" : "no_option",
    value: wanted,
    options,
  });
}

/** Whether two names of an option are the same, case and white space apart. */
export function sameOption(a: string, b: string): boolean {
  const plain = (name: string) => tidy(name).normalize().toLowerCase().replaceAll('"', "'").replaceAll(" ", "");
  return plain(a) === plain(b);
}

/** Whether a text has a name in quotation marks, as one does that repeats a search. */
export function quotes(text: string, name: string): boolean {
  const quoted = /["'‘“«„]\s*(.+?)\s*["'’”»“](?!\p{L})/u.exec(text)?.[1];
  return quoted !== undefined && sameOption(quoted, name);
}

const words = (text: string): string => ` ${(fold(text).match(/[\p{L}\p{N}+#]+/gu) ?? []).join(" ")} `;

/** Whether a text has a name as whole words, and not just as a part of one of the longer `rivals`. */
export function mentions(text: string, name: string, rivals: string[] = []): boolean {
  const wanted = words(name);
  if (wanted.trim() === "" || !words(text).includes(wanted)) return false;
  const longer = rivals.map(words).filter((rival) => rival !== wanted && rival.includes(wanted));
  return longer.reduce((rest, rival) => rest.replaceAll(rival, " | "), words(text)).includes(wanted);
}

/** The items of "Rice, Corn". One of the `known` names may itself have commas. */
export function itemsOf(value: string, known: string[] = []): string[] {
  const parts = value.split(/[,\n]/);
  const items: string[] = [];
  while (parts.length > 0) {
    const isKnown = (_: string, i: number) => known.some((name) => sameOption(name, parts.slice(0, i + 1).join()));
    const count = Math.max(parts.findLastIndex(isKnown) + 1, 1);
    items.push(parts.splice(0, count).join().trim());
  }
  return items.filter(Boolean);
}

/** The steps of "Portugal / North / Braga". */
export const stepsOf = (value: string): string[] =>
  value
    .split(/\s[/>›»→]\s/.test(value) ? /\s[/>›»→]\s/ : /[/>›»→]/)
    .map((step) => step.trim())
    .filter(Boolean);
