// How options are named to a model, and compared.

import { clip, quote, tidy } from "../../shared/markup";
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
