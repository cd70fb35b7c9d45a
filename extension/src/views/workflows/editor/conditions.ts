// A condition as the menus hold it, and as the expression that is saved.
import { call, type Formula, loneFormula, parse, print, REFERENCE, reference } from "../../../shared/formula";
import type { Known } from "./known";

/** Each is a helper or an operator, which may be denied, over two values read as texts, numbers or dates. */
const COMPARISONS = {
  holds: { call: "holds" },
  "not.holds": { call: "holds", denied: true },
  same: { call: "same" },
  "not.same": { call: "same", denied: true },
  blank: { call: "blank", single: true },
  "not.blank": { call: "blank", single: true, denied: true },
  more: { call: ">", as: "number" },
  atLeast: { call: ">=", as: "number" },
  less: { call: "<", as: "number" },
  atMost: { call: "<=", as: "number" },
  equal: { call: "==", as: "number" },
  before: { call: "<", as: "date" },
  after: { call: ">", as: "date" },
  since: { call: ">=", as: "date" },
  until: { call: "<=", as: "date" },
} as const;

export type Comparison = keyof typeof COMPARISONS;
type Rule = { call: string; denied?: boolean; single?: boolean; as?: "number" | "date" };

export const comparisons = Object.keys(COMPARISONS) as Comparison[];
const ruleOf = (comparison: Comparison): Rule => COMPARISONS[comparison];
export const needsOther = (comparison: Comparison): boolean => !ruleOf(comparison).single;

export interface Test {
  /** An expression. */
  value: string;
  comparison: Comparison;
  /** A text, which may have references. */
  other: string;
}

export interface Condition {
  join: "and" | "or";
  tests: Test[];
}

/** "1.000" is a thousand to many, so it is left to the hub's `number`, which refuses to guess. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d\d?)?$/;
const MAKES = { number: /^(number|len|[-+*/])$/, date: /^(date|today|now|add(Days|Months)|(start|end)OfMonth)$/ };

function formulaOfText(text: string): Formula {
  const parts = text.split(REFERENCE).flatMap((part, at): Formula[] => {
    if (at % 2 === 0) return part ? [{ literal: part }] : [];
    return [call("text", parse(part) ?? { name: `(${part})` })];
  });
  return loneFormula(text) ?? parts.slice(1).reduce((all, part) => call("+", all, part), parts[0] ?? { literal: "" });
}

function textOfFormula(formula: Formula): string {
  return "literal" in formula ? String(formula.literal) : reference(print(formula));
}

function converted(formula: Formula, as: Rule["as"]): Formula {
  if (!as || ("call" in formula && MAKES[as].test(formula.call))) return formula;
  const typed = "literal" in formula ? String(formula.literal).trim() : "";
  return as === "number" && PLAIN_NUMBER.test(typed) ? { literal: Number(typed) } : call(as, formula);
}

function formulaOfTest({ value, comparison, other }: Test): Formula {
  const { call: name, denied, single, as } = ruleOf(comparison);
  const sides = [parse(value) ?? { literal: "" }, ...(single ? [] : [formulaOfText(other)])];
  const test = call(name, ...sides.map((side) => converted(side, as)));
  return denied ? call("not", test) : test;
}

export function writeCondition({ join, tests }: Condition): string {
  return reference(tests.map((test) => print(formulaOfTest(test))).join(` ${join} `));
}

function unconverted(formula: Formula): Formula {
  return ("call" in formula && /^(number|date)$/.test(formula.call) && formula.args[0]) || formula;
}

/** The test that would be written as this very formula. */
function testOf(formula: Formula): Test | undefined {
  const bare = "call" in formula && formula.call === "not" ? formula.args[0] : formula;
  const [left, right] = bare && "call" in bare ? bare.args.map(unconverted) : [];
  if (!left) return undefined;
  const sides = { value: print(left), other: right ? textOfFormula(right) : "" };
  return comparisons
    .map((comparison) => ({ ...sides, comparison }))
    .find((test) => print(formulaOfTest(test)) === print(formula));
}

/** Has no answer for a condition that the menus could not write again with the same meaning. */
export function readCondition(text: string): Condition | undefined {
  const formula = loneFormula(text);
  if (!formula) return undefined;
  const join = "call" in formula && formula.call === "or" ? "or" : "and";
  const terms = (part: Formula): Formula[] =>
    "call" in part && part.call === join ? part.args.flatMap(terms) : [part];
  const tests = terms(formula).map(testOf);
  return tests.every((test) => test !== undefined) ? { join, tests } : undefined;
}

export function newTest(known: Known[]): Test {
  const first = known.find(({ kind }) => kind !== "list");
  return { value: first?.source ?? '""', comparison: "holds", other: "" };
}

/** Every text holds the empty one, so a comparison that was left open would be true of every row. */
export const isOpen = ({ value, comparison, other }: Test): boolean =>
  value === '""' || (needsOther(comparison) && other.trim() === "");
