// An expression as a plain phrase. What stands for a value is put between ‹ and ›.
import { DAYS, sample } from "../shared/days";
import { type Formula, print, rankOf } from "../shared/formula";
import { blanksOf, fill, type Language, quote } from "./language";

const COMPARISONS = new Map(
  Object.entries({ "==": "same", "!=": "not.same", ">": "more", ">=": "atLeast", "<": "less", "<=": "atMost" }),
);
const DATE_COMPARISONS = new Map(Object.entries({ ">": "after", ">=": "since", "<": "before", "<=": "until" }));
const TESTS = /^(holds|same|blank)$/;
/** These change a value's type and not what a reader takes it for. */
const CONVERSIONS = /^(number|date|text|string|trim)$/;
const DATES = /^(date|today|now|addDays|addMonths|startOfMonth|endOfMonth)$/;

const calls = (formula: Formula | undefined, names: RegExp) => formula && "call" in formula && names.test(formula.call);
const dayOf = (formula: Formula) => DAYS.find(({ source }) => source === print(formula));

/** Has no answer unless the language has the phrase, with a blank for each part. */
function phrase(key: string, parts: string[], language: Language): string | undefined {
  const text = language.text(`step.say.${key}`);
  if (!text || new Set(blanksOf(text)).size !== parts.length) return undefined;
  return fill(text, { a: parts[0], b: parts[1] });
}

function sayFormat([date, ...rest]: Formula[], language: Language): string | undefined {
  const [pattern, tag] = rest.map((arg) => ("literal" in arg ? String(arg.literal) : print(arg)));
  if (!date || !pattern) return undefined;
  const today = dayOf(date)?.on(new Date());
  const known = tag === undefined || /^[a-z]{2}(-[A-Z]{2})?$/.test(tag);
  return phrase("format", [sayValue(date, language), today && known ? sample(today, pattern, tag) : pattern], language);
}

/** A value in words, such as "Subject of row". */
export function sayValue(formula: Formula, language: Language): string {
  const say = (part: Formula) => sayValue(part, language);
  if ("literal" in formula)
    return typeof formula.literal === "string" ? quote(formula.literal, language) : print(formula);
  if ("name" in formula) return formula.name;
  if ("field" in formula) return phrase("field", [formula.field, say(formula.of)], language) ?? print(formula);
  const day = dayOf(formula)?.day;
  if (day) return language.text(`step.day.${day}`) ?? print(formula);
  if (calls(formula, CONVERSIONS) && formula.args.length === 1) return formula.args.map(say).join("");
  if (formula.call === "format") return sayFormat(formula.args, language) ?? print(formula);
  if (rankOf(formula.call) < 0) return phrase(formula.call, formula.args.map(say), language) ?? print(formula);
  const side = (part: Formula) => ("call" in part && rankOf(part.call) >= 0 ? `(${say(part)})` : say(part));
  return formula.args.map(side).join(` ${formula.call} `);
}

function sayOperand(formula: Formula, language: Language): string {
  const inner = "call" in formula && calls(formula, CONVERSIONS) ? formula.args[0] : formula;
  const words = sayValue(formula, language);
  return inner && "literal" in inner ? words : `‹${words}›`;
}

/** A condition in words, such as "‹Amount of row› is more than 100". */
export function sayCondition(formula: Formula, language: Language): string {
  if (!("call" in formula)) return sayOperand(formula, language);
  const { call: name, args } = formula;
  const test = (key: string, parts: Formula[]) => {
    const operands = parts.map((part) => sayOperand(part, language));
    return phrase(key, operands, language) ?? `‹${print(formula)}›`;
  };
  const [first] = args;
  if (name === "not" && first && "call" in first && TESTS.test(first.call))
    return test(`not.${first.call}`, first.args);
  if (/^(and|or|not)$/.test(name)) {
    const parts = args.map((part) => {
      const words = sayCondition(part, language);
      return name === "not" || calls(part, name === "and" ? /^or$/ : /^and$/) ? `(${words})` : words;
    });
    return phrase(name, parts, language) ?? print(formula);
  }
  const dated = args.some((part) => calls(part, DATES)) ? DATE_COMPARISONS.get(name) : undefined;
  const key = dated ?? COMPARISONS.get(name) ?? (TESTS.test(name) ? name : undefined);
  return key ? test(key, args) : sayOperand(formula, language);
}
