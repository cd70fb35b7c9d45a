import { describe, expect, test } from "vitest";
import { stepKinds } from "../../src/gen/step-kinds";
import { t, tryText } from "../../src/i18n";
import { filesOf } from "../../src/i18n/files";
import { blanksOf, type Catalogue, languageOf } from "../../src/i18n/language";
import { english, languages } from "../../src/i18n/messages";

const source: Catalogue = english;

describe.each(Object.entries(languages))("%s.ts", (tag, messages) => {
  test("is named by a language's tag", () => expect(Intl.getCanonicalLocales(tag)).toEqual([tag]));

  test("has no key that English lacks", () => {
    expect(Object.keys(messages).filter((key) => !source[key])).toEqual([]);
  });

  test("has words in each message, and the blanks of its English", () => {
    for (const [key, text] of Object.entries(messages)) {
      expect(text.trim(), key).not.toBe("");
      expect(new Set(blanksOf(text)), key).toEqual(new Set(blanksOf(source[key] ?? text)));
    }
  });
});

test.each(["pt-BR", "fr"])("%s is complete", (tag) => {
  const missing = Object.entries(english).filter(([key]) => !Object.hasOwn(languages[tag] ?? {}, key));
  const lines = missing.map(([key, text]) => `  ${JSON.stringify(key)}: ${JSON.stringify(text)},`);
  expect(lines.length, `Translate these in src/i18n/languages/${tag}.ts:\n${lines.join("\n")}\n`).toBe(0);
});

test("French has its own quotation marks and apostrophes, and no line breaks before a mark", () => {
  const withoutCode = (text: string) => text.replace(/".*"|: \* \?|\?\?/g, "code");
  const entries = Object.entries(languages.fr ?? {});
  expect(entries.filter(([, text]) => /[“”']|« | [»:;?!]/.test(withoutCode(text)))).toEqual([]);
});

test.each([
  [["pt-BR", "en"], "pt-BR", "pt-BR"],
  [["pt-PT"], "pt-PT", "pt-PT"],
  [["pt"], "pt", "pt-BR"],
  [["de", "fr-CA"], "fr-CA", "fr"],
  [["en-GB", "fr"], "en-GB", "en"],
  [["zh-CN", "zh-HK"], "zh-HK", "zh-TW"],
  [["fry", "en-US@posix"], "en", "en"],
  [[], "en", "en"],
])("%j is served as %s from %s", (wanted, tag, file) => {
  const offered = Object.fromEntries(["en", "fr", "pt-BR", "pt-PT", "zh-TW"].map((name) => [name, { name }]));
  const language = languageOf(wanted, offered);
  expect([language.tag, language.text("name")]).toEqual([tag, file]);
});

test("an incomplete language falls back to English, message by message", () => {
  const { text } = languageOf(["de"], { de: { dictate: "Diktieren" } }, english);
  expect([text("dictate"), text("dictate.listening")]).toEqual(["Diktieren", "Listening…"]);
});

test("a language's file also gives Chrome's messages and the words of notifications", () => {
  const files = filesOf({ "de-AT": { "chrome.overlayStop": "Halt $", "tool.click": "Klicken", dictate: "Diktieren" } });
  expect(files["_locales/de_AT/messages.json"]).toEqual({ overlayStop: { message: "Halt $$" } });
  expect(files["notice-words.json"]).toMatchObject({
    "de-AT": { "tool.click": "Klicken", "tool.navigate": english["tool.navigate"] },
  });
});

test("a value is put in as it is, and an unknown key has no text", () => {
  expect(t("chat.detach", { name: "$& {name}" })).toContain("$& {name}");
  expect(tryText("constructor")).toBeUndefined();
});

test("every kind of step has its words", () => {
  expect(stepKinds.map(({ kind }) => `step.${kind}`).filter((key) => !source[key])).toEqual([]);
});
