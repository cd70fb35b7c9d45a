// biome-ignore-all lint/suspicious/noTemplateCurlyInString: workflows write their expressions so
import { afterEach, expect, test, vi } from "vitest";
import type { Step } from "../../src/gen/api/types.gen";
import { languageOf } from "../../src/i18n/language";
import { languages } from "../../src/i18n/messages";
import { sayStep } from "../../src/i18n/step";
import { parse, print } from "../../src/shared/formula";
import { comparisons, needsOther, readCondition, writeCondition } from "../../src/views/workflows/editor/conditions";

afterEach(() => vi.useRealTimers());

const say = (step: Step, tag = "en") => sayStep(step, [], languageOf([tag], languages));

test.each([
  ["a&&b||!c", "a and b or not c"],
  ["a and (b or c)", "a and (b or c)"],
  ["not a == b", "not a == b"],
  ["not (a == b)", "not (a == b)"],
  ["1 - (2 - 3) * -4", "1 - (2 - 3) * -4"],
  [`row['Due date'].in`, 'row["Due date"]["in"]'],
  [String.raw`holds(linha.Preço, "a\"}")`, String.raw`holds(linha.Preço, "a\"}")`],
])("%s is read as %s", (source, printed) => {
  const formula = parse(source);
  expect(formula && print(formula)).toBe(printed);
});

test.each(["", "a b", "f(a", "f(a,", "a ? b : c", "filter(rows, .N > 1)", "a[0]", "nil", "a.", "a in b", '"open'])(
  "%j is left to the hub",
  (source) => expect(parse(source)).toBeUndefined(),
);

test.each(comparisons)("the comparison %s is read back as it was chosen", (comparison) => {
  for (const other of ["100", '"} ${', "${limit}", "1.250,00 €"]) {
    const one = { value: 'row["Due date"]', comparison, other: needsOther(comparison) ? other : "" };
    const condition = { join: "or" as const, tests: [one, one] };
    expect(readCondition(writeCondition(condition))).toEqual(condition);
  }
});

test.each([
  ["more", "12.5", "number(x) > 12.5"],
  ["more", "1.000", 'number(x) > number("1.000")'],
  ["before", "${today()}", "date(x) < today()"],
  ["not.holds", "No. ${n}", 'not holds(x, "No. " + text(n))'],
] as const)("%s %s is written as %s", (comparison, other, source) => {
  expect(writeCondition({ join: "and", tests: [{ value: "x", comparison, other }] })).toBe(`\${${source}}`);
});

test.each(['${a == "b"}', "${blank(a) and (blank(b) or blank(c))}", "${a > 1}", "yes"])(
  "%s would mean something else in the menus, and stays an expression",
  (text) => expect(readCondition(text)).toBeUndefined(),
);

test("a condition is a sentence in the user's language", () => {
  const step: Step = { do: "if", value: '${number(row.Total) > 100 && !same(row.State, "Paid")}' };
  expect(say(step)).toBe("If ‹Total of row› is more than 100 and ‹State of row› is not “Paid”:");
  expect(say(step, "pt")).toBe("Se ‹Total de row› é maior que 100 e ‹State de row› não é “Paid”:");
});

test.each([
  ["${date(due) < today() and (a or b)}", "Check that ‹due› is before ‹today› and (‹a› or ‹b›)"],
  ["${len(rows) >= (a + 1) * 2}", "Check that ‹the count of rows› is at least ‹(a + 1) * 2›"],
  ["${any(rows, .N > 1)}", "Check that ‹any(rows, .N > 1)›"],
])("%s is said as %s", (value, words) => expect(say({ do: "check", value })).toBe(words));

test("a moving date is shown as it would be today, also on the 31st", () => {
  vi.setSystemTime(new Date(2027, 2, 31));
  const where = { pick: "newest", column: "Title", holds: '${format(addMonths(today(), -1), "MMMM yyyy")}' } as const;
  expect(say({ do: "click", target: { role: "link", name: "PDF", where } })).toBe(
    "Click “PDF” in the newest row whose Title holds ‹last month as “February 2027”›",
  );
});

test.each([
  ["(nav)", "Click “Issues” (in the navigation)"],
  ["(alertdialog)", "Click “Issues” (in the dialog)"],
  ["(toolbar)", "Click “Issues” (toolbar)"],
  ["Projects", "Click “Issues” (Projects)"],
])("the section %s is said in words", (section, words) => {
  expect(say({ do: "click", target: { role: "link", name: "Issues", section } })).toBe(words);
});
