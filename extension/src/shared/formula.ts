// Reads and writes the part of the expression language that the editor's menus make. Only the hub evaluates.
import { fold } from "./markup";

/** An operator is a call too, such as "and" or ">". */
export type Formula =
  | { literal: string | number | boolean }
  | { name: string }
  | { of: Formula; field: string }
  | { call: string; args: Formula[] };

const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const WORD = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const TOKEN = new RegExp(String.raw`${QUOTED}|${WORD}|\d+(?:\.\d+)?|[<>=!]=|&&|\|\||\S`, "gu");
const NAME = new RegExp(`^${WORD}$`, "u");
/** A `${…}` in a text. */
export const REFERENCE = new RegExp(String.raw`\$\{((?:${QUOTED}|[^{}"'])+)\}`, "gu");

const OPERATORS = [["or"], ["and"], ["==", "!=", "<", "<=", ">", ">="], ["+", "-"], ["*", "/"]];
const SPELLINGS = new Map(Object.entries({ "&&": "and", "||": "or", "!": "not" }));
const RESERVED = /^(and|or|not|in|matches|contains|startsWith|endsWith|let|if|else|nil|true|false)$/;

export const isName = (text: string): boolean => NAME.test(text) && !RESERVED.test(text);
export const call = (name: string, ...args: Formula[]): Formula => ({ call: name, args });
export const reference = (source: string): string => `\${${source}}`;

/** How tightly an operator binds, or -1 for any other word. */
export const rankOf = (word = ""): number => OPERATORS.findIndex((rank) => rank.includes(word));

/** Has no answer for what the menus cannot say, which is then shown as it was written. */
export function parse(source: string): Formula | undefined {
  const tokens = (source.match(TOKEN) ?? []).map((token) => SPELLINGS.get(token) ?? token);
  const accept = (token: string) => tokens[0] === token && tokens.shift() !== undefined;
  function expect(token: string) {
    if (!accept(token)) throw new SyntaxError(source);
  }
  function operation(lowest: number): Formula {
    let left = accept("not") ? call("not", operation(OPERATORS.length - 1)) : fields(operand());
    for (let rank = rankOf(tokens[0]); rank >= lowest; rank = rankOf(tokens[0])) {
      left = call(tokens.shift() ?? "", left, operation(rank + 1));
    }
    return left;
  }
  function until(end: string): Formula[] {
    const all = [];
    while (!accept(end)) {
      if (all.length > 0) expect(",");
      all.push(operation(0));
    }
    return all;
  }
  function operand(): Formula {
    const token = tokens.shift() ?? "";
    if (token === "(") return only(until(")"));
    if (token === "-" && /^\d/.test(tokens[0] ?? "")) return { literal: -Number(tokens.shift()) };
    if (/^'[^"\\]*'$/.test(token)) return { literal: token.slice(1, -1) };
    if (/^\d/.test(token)) return { literal: Number(token) };
    if (!isName(token)) return { literal: JSON.parse(token) };
    return accept("(") ? call(token, ...until(")")) : { name: token };
  }
  function fields(of: Formula): Formula {
    if (NAME.test(tokens[1] ?? "") && accept(".")) return fields({ of, field: tokens.shift() ?? "" });
    if (!accept("[")) return of;
    const key = only(until("]"));
    if (!("literal" in key) || typeof key.literal !== "string") throw new SyntaxError(source);
    return fields({ of, field: key.literal });
  }
  function only([first, ...others]: Formula[]): Formula {
    if (!first || others.length > 0) throw new SyntaxError(source);
    return first;
  }
  try {
    const formula = operation(0);
    return tokens.length === 0 ? formula : undefined;
  } catch {
    return undefined;
  }
}

/** Brackets go around an operator that binds less tightly than `lowest`. */
export function print(formula: Formula, lowest = 0): string {
  if ("literal" in formula) return JSON.stringify(formula.literal);
  if ("name" in formula) return formula.name;
  if ("field" in formula) {
    const { of, field } = formula;
    return print(of, Infinity) + (isName(field) ? `.${field}` : `[${JSON.stringify(field)}]`);
  }
  if (formula.call === "not") return `not ${formula.args.map((arg) => print(arg, Infinity)).join("")}`;
  const rank = rankOf(formula.call);
  if (rank < 0) return `${formula.call}(${formula.args.map((arg) => print(arg)).join(", ")})`;
  const text = formula.args.map((arg, side) => print(arg, rank + side)).join(` ${formula.call} `);
  return rank < lowest ? `(${text})` : text;
}

/** The expression of a text that is one `${…}` and nothing else. */
export function loneFormula(text = ""): Formula | undefined {
  const [before, source = "", ...after] = text.split(REFERENCE);
  return before === "" && after.length === 1 && after[0] === "" ? parse(source) : undefined;
}

/** The names and the fields that a formula reads. */
export function valuesIn(formula: Formula): Formula[] {
  if ("literal" in formula) return [];
  return "call" in formula ? formula.args.flatMap(valuesIn) : [formula];
}

/** Renames a value wherever a text uses it. A field, a helper or a quoted word of that name stays. */
export function renamedIn(text: string, from: string, to: string): string {
  const rename = (token: string, at: number, source: string) =>
    token === from && source[at - 1] !== "." && source[at + token.length] !== "(" ? to : token;
  return text.replace(REFERENCE, (_, source: string) => reference(source.replace(TOKEN, rename)));
}

/** A quoted text, a field with the name before it if it has one, or a name by itself. */
const ACCESS = new RegExp(
  String.raw`${QUOTED}|(${WORD})?(\?\.|\.)?(?:(?<=\.)(${WORD})|\[(${QUOTED})\])|(${WORD})`,
  "gu",
);

/** The hub finds "Due date" as due_date too. */
const columnKey = (column: string): string => fold(column).replace(/[ _-]/g, "") || column;
export const isSameColumn = (a: string, b: string): boolean => columnKey(a) === columnKey(b);

/**
 * Gives columns their new `names` wherever a text takes them from one of `holders`, which name a list or a row of it. That is
 * `row.Total`, but also `rows[0].Total` and `sum(rows, .Total)`.
 */
export function columnsRenamedIn(text: string, holders: string[], names: Map<string, string>): string {
  return text.replace(REFERENCE, (_, source: string) => {
    let afterList = false;
    const renamed = source.replace(ACCESS, (whole, holder = "", dot = "", word, quoted, name, at: number) => {
      afterList ||= holders.includes(name);
      const key = quoted && parse(quoted);
      const column = word ?? (key && "literal" in key ? key.literal : undefined);
      const isAttached = holder !== "" || /[)\]#]/.test(source[at - 1] ?? "");
      const isOurs = holder ? holders.includes(holder) : afterList && (isAttached || dot !== "");
      if (!isOurs || column === undefined) return whole;
      const to = names.get(column) ?? [...names].find(([from]) => isSameColumn(from, column))?.[1];
      if (to === undefined) return whole;
      if (isName(to)) return `${holder}${dot || "."}${to}`;
      return `${isAttached ? holder : "#"}${dot === "?." ? dot : ""}[${JSON.stringify(to)}]`;
    });
    return reference(renamed);
  });
}
