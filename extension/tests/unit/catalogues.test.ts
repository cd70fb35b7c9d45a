import { expect, test } from "vitest";
import { messages, t, tryText } from "../../src/i18n";
import { languageOf } from "../../src/i18n/language";

const blanksOf = (text: string) => text.match(/\{\w+\}/g)?.sort();

test("every translation has words, and the blanks of its English", () => {
  for (const [key, [english, ...translations]] of Object.entries(messages)) {
    for (const translation of translations) {
      expect(translation.trim(), key).not.toBe("");
      expect(blanksOf(translation), key).toEqual(blanksOf(english));
    }
  }
});

test("no catalogue hides another's key, or is left out", () => {
  const files = import.meta.glob<Record<string, object>>(["../../src/i18n/*.ts", "!**/index.ts", "!**/language.ts"], {
    eager: true,
  });
  const keys = Object.values(files).flatMap((file) => Object.values(file).flatMap(Object.keys));
  expect(keys.sort()).toEqual(Object.keys(messages).sort());
});

test("Chrome's own catalogues have the same keys in each language", () => {
  const files = import.meta.glob<object>("../../public/_locales/*/messages.json", { eager: true, import: "default" });
  const [english, ...others] = Object.values(files).map((file) => Object.keys(file).sort());
  expect(others).toEqual([english, english]);
});

test.each([
  [["pt-BR", "en"], "pt-BR", 1],
  [["de", "fr-CA"], "fr-CA", 2],
  [["fry", "en-US@posix"], "en", 0],
  [[], "en", 0],
])("%j is served in %s", (wanted, tag, column) => expect(languageOf(wanted)).toEqual({ tag, column }));

test("a value is put in as it is, and an unknown key has no text", () => {
  expect(t("chat.detach", { name: "$& {name}" })).toContain("$& {name}");
  expect(tryText("constructor")).toBeUndefined();
});
