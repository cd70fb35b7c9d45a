// How options are named to a model.
import { quote } from "../../shared/markup";

export function listed(names: string[], limit = 30): string {
  const more = names.length > limit ? ` and ${names.length - limit} more` : "";
  return (
    names
      .slice(0, limit)
      .map((name) => quote(name, 60))
      .join(", ") + more
  );
}

export function noSuchOption(wanted: string, matches: string[], names: string[]): string {
  return matches.length > 1
    ? `Several options match ${quote(wanted)}: ${listed(matches)}.`
    : `There is no option ${quote(wanted)}. The options are: ${listed(names)}.`;
}
