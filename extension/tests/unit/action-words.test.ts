import { expect, test } from "vitest";
import type { Action, Details } from "../../src/gen/api/types.gen";
import { zProblem } from "../../src/gen/link/zod.gen";
import { controlNames, enteredBy, sayAsked, whyOf } from "../../src/i18n/action";
import { translate } from "../../src/i18n/failure";
import { languageOf } from "../../src/i18n/language";
import { english, languages } from "../../src/i18n/messages";

const portuguese = languageOf(["pt-BR"], languages, english);
const action = (fields: Partial<Action>) => ({ state: "failed", text: "[3] Use read_page.", ...fields }) as Action;
function why(fields: Partial<Action>) {
  const reason = whyOf(action(fields), portuguese);
  return reason && translate(reason, portuguese);
}

test.each(zProblem.shape.key.options)("the problem %s has a sentence", (key) => {
  expect(why({ problem: { key } })).toBeTruthy();
});

test.each(["failed", "blocked", "unknown"] as const)("so has an old row that is only %s", (state) => {
  expect(why({ state })).toBeTruthy();
});

test("a problem names what the page showed", () => {
  expect(why({ problem: { key: "no_option", value: "XL", options: ["S", "M"] } })).toMatch(/“XL”.*“S”, “M”/);
  expect(why({ state: "done" })).toBeUndefined();
});

test.each([
  ['[3] button "Save"', "“Save”"],
  ['textbox "Name", textbox "City, town"', "“Name”, “City, town”"],
  ['button "Say "hi" now" (Send)', '“Say "hi" now” (Send)'],
  ['"Delete the file "a"?"', '"Delete the file "a"?"'],
  ['page ""', ""],
  ["https://shop.test/", "https://shop.test/"],
])("the target %s is shown as %s", (target, shown) => expect(controlNames(target, portuguese)).toBe(shown));

test("an approval names no role in English", () => {
  expect(sayAsked({ tool: "click_element", target: 'button "Pagar"' } as Details, portuguese)).toBe("Clicar “Pagar”");
});

test.each<[Partial<Action>, string[]]>([
  [{ arguments: '{"fields": [{"ref": 1, "value": "Ada"}, {"ref": 2, "value": 7}]}' }, ["Ada", "7"]],
  [{ arguments: '{"ref": 1, "value": "hunter2"}', concerns: ["password"] }, ["••••"]],
  [{ arguments: '{"ref": ' }, []],
])("%j has entered %j", (fields, values) => expect(enteredBy(action(fields))).toEqual(values));
