import { expect, test } from "vitest";
import { translate } from "../../src/i18n/failure";
import { languageOf } from "../../src/i18n/language";
import { english, languages } from "../../src/i18n/messages";

const spoken = (tag: string) => languageOf([tag], languages, english);
const silence = (duration: string) => ({ key: "backend_no_answer", params: { duration }, message: "No answer." });
const retry = { key: "cure_retry", message: "All of it." };

test.each([
  ["pt-BR", "1m30s", "O modelo não respondeu em 1 minuto e 30 segundos. Tente de novo."],
  ["fr", "2h0m0s", "Le modèle n’a pas répondu en 2 heures. Réessayez."],
  ["fr", "1.5s", "Le modèle n’a pas répondu en 1,5 seconde. Réessayez."],
  ["en", "250ms", "The model gave no answer within 250 milliseconds. Try again."],
  ["en", "a while", "The model gave no answer within a while. Try again."],
])("in %s, a failure and its cause are said with %s in words", (tag, duration, want) => {
  expect(translate({ ...retry, cause: silence(duration) }, spoken(tag))?.replace(/\s/g, " ")).toBe(want);
});

test("someone's own words stay as they are", () => {
  const failure = { key: "backend_no_model", params: { model: "5s $& {model}" }, message: "" };
  expect(translate(failure, spoken("pt-BR"))).toBe("O servidor não tem o modelo “5s $& {model}”.");
});

test("a time is worded", () => {
  const language = languageOf(["fr"], { fr: { "failure.held": "{time}" } });
  const failure = { key: "held", params: { time: "2024-02-15T12:00:00Z" }, message: "" };
  expect(translate(failure, language)).toMatch(/^1\d févr\. 2024/);
});

test.each([
  [JSON.stringify({ do: "click", target: { role: "button", name: "Save" } }), "Cliquer sur «\u00a0Save\u00a0»"],
  [JSON.stringify({ do: "from_a_newer_hub" }), "in English"],
  ['{"do":', "in English"],
])("the step %s is said as %s", (step_json, want) => {
  const language = languageOf(["fr"], { fr: { ...languages.fr, "failure.at": "{step}" } });
  expect(translate({ key: "at", params: { step: "in English", step_json }, message: "" }, language)).toBe(want);
});

test("an unknown cause is given in English", () => {
  const cause = { key: "from_a_newer_hub", message: "It broke." };
  expect(translate({ ...retry, cause }, spoken("fr"))).toBe("It broke. Réessayez.");
});

test.each([
  ["an old row", { message: "It broke." }],
  ["an unknown key", { key: "from_a_newer_hub", message: "It broke." }],
  ["a sentence whose blanks have changed", { key: "backend_no_answer", params: { wait: "1s" }, message: "It broke." }],
])("%s has no translation", (_, failure) => expect(translate(failure, spoken("fr"))).toBeUndefined());

test.each([
  ['"Ada"', "« Ada »"],
  ['["Q1" "Say \\"hi\\""]', '« Q1 », « Say "hi" »'],
  ['5" nails, "long"', '5" nails, "long"'],
  ['"', '"'],
])("the hub's %s is %s in French", (name, want) => {
  const language = languageOf(["fr"], { fr: { quoted: "« {words} »", "failure.taken": "{name}" } });
  expect(translate({ key: "taken", params: { name }, message: "" }, language)).toBe(want);
});

test("a library's words are marked as English once, although they stand in their translation", () => {
  const quotation = (words: string) => ({ key: "quotation", params: { words }, message: words });
  const text = { message: "zip: bad, bad", phrases: [quotation("bad"), quotation("zip: bad")] };
  expect(translate(text, spoken("pt-BR"))).toBe("“zip: bad” (em inglês), “bad” (em inglês)");
});

const again = { key: "run_done", message: "Done." };

test("the hub's sentences within a text are translated, and the rest stays", () => {
  const text = { message: "The page's words $&. Done.", phrases: [again] };
  expect(translate(text, spoken("fr"))).toBe(`The page's words $&. ${languages.fr?.["failure.run_done"]}`);
});

test("so are those within a blank", () => {
  const failure = { key: "backend_no_model", params: { model: "x: Done." }, phrases: [again], message: "" };
  expect(translate(failure, spoken("pt-BR"))).toContain(`x: ${languages["pt-BR"]?.["failure.run_done"]}`);
});
