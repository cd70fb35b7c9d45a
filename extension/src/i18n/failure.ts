// Says a failure of the hub's in the user's language.
import { blanksOf, fill, isEnglish, type Language, quote } from "./language";
import { aimWords, sayStep } from "./step";

/** The part of the hub's Failure that is worded. An old row has only its message. */
export interface Worded {
  message: string;
  key?: string;
  params?: Record<string, string>;
  cause?: Worded;
  phrases?: Worded[];
}

const GO_DURATION = /^(?:(\d+)h)?(?:(\d+)m)?(?:([\d.]+)s)?(?:([\d.]+)ms)?$/;
const UNITS = ["hour", "minute", "second", "millisecond"];

function duration(value: string, { tag }: Language): string {
  const amounts = GO_DURATION.exec(value)?.slice(1).map(Number) ?? [];
  const parts = amounts.flatMap((amount, place) =>
    amount ? [amount.toLocaleString(tag, { style: "unit", unit: UNITS[place], unitDisplay: "long" })] : [],
  );
  return new Intl.ListFormat(tag).format(parts) || value;
}

function time(value: string, { tag }: Language): string {
  if (!/^\d{4}-\d\d-\d\dT/.test(value) || Number.isNaN(Date.parse(value))) return value;
  return new Date(value).toLocaleString(tag, { dateStyle: "medium", timeStyle: "short" });
}

/** A step or a target comes in English, and beside that as JSON, in the parameter "step_json" or "target_json". */
function fromJSON(name: string, json: string, language: Language): string | undefined {
  try {
    return (name === "step" ? sayStep : aimWords)(JSON.parse(json), [], language);
  } catch {
    return undefined;
  }
}

const QUOTATION = /"((?:[^"\\]|\\.)*)"/g;

/** The hub puts a name, or each of a [list], in Go's quotation marks. */
function requoted(value: string, language: Language): string {
  if (!/^("|\["( ")*\])$/.test(value.replace(QUOTATION, '"')) || value === '"') return value;
  return [...value.matchAll(QUOTATION)]
    .map(([, words = ""]) => quote(words.replace(/\\(["\\])/g, "$1"), language))
    .join(", ");
}

/** The name of a blank says what it holds. Any other value is someone's own words, and stays as it is. */
function wordValue(name: string, params: Record<string, string>, language: Language): string {
  const value = params[name] ?? "";
  if (name === "duration") return duration(value, language);
  if (name === "time") return time(value, language);
  const json = params[`${name}_json`];
  if (json && !isEnglish(language)) return fromJSON(name, json, language) ?? value;
  if (name === "field") return language.text(`fieldName.${value}`) ?? value.replaceAll("_", " ");
  return isEnglish(language) ? value : requoted(value, language);
}

/** Translates the hub's own sentences within a text, and leaves a page's, a model's and the user's words. */
export function reword(text: string, phrases: Worded[] | undefined, language: Language): string {
  if (isEnglish(language)) return text;
  // A short sentence may also stand within a longer one, or within its translation.
  const [longest, ...others] = (phrases ?? []).toSorted((a, b) => b.message.length - a.message.length);
  if (!longest?.message) return text;
  return text
    .split(longest.message)
    .map((rest) => reword(rest, others, language))
    .join(translate(longest, language) ?? longest.message);
}

/** Has no answer for an old row, or for a sentence that another version of the hub has added or changed. */
export function translate(
  { message, key, params = {}, cause, phrases }: Worded,
  language: Language,
): string | undefined {
  if (!key && phrases) return reword(message, phrases, language);
  const sentence = language.text(`failure.${key}`);
  if (!sentence) return undefined;
  const values = Object.fromEntries(
    Object.keys(params).map((name) => [name, reword(wordValue(name, params, language), phrases, language)]),
  );
  if (cause) values.cause = translate(cause, language) ?? cause.message;
  return blanksOf(sentence).every((name) => Object.hasOwn(values, name)) ? fill(sentence, values) : undefined;
}
