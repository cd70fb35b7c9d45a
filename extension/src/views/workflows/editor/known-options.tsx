import { language, t } from "../../../i18n";
import { sayValue } from "../../../i18n/formula";
import { parse } from "../../../shared/formula";
import type { Known } from "./known";

const EXAMPLE_LENGTH = 32;

export function sourceWords(source: string): string {
  const formula = parse(source);
  return formula ? sayValue(formula, language) : source;
}

export const shortened = (text: string, length = EXAMPLE_LENGTH): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

/** The options of a select, by kind, each with what it last held. */
export function KnownOptions({ known }: { known: Known[] }) {
  return [...Map.groupBy(known, ({ kind }) => kind)].map(([kind, group]) => (
    <optgroup key={kind} label={t(`flow.known.${kind}`)}>
      {group.map(({ source, example }) => (
        <option key={source} value={source}>
          {sourceWords(source)}
          {example && ` · ${shortened(example)}`}
        </option>
      ))}
    </optgroup>
  ));
}
