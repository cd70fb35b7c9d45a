import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { languageOf } from "../../src/i18n/language";
import { sayMemory } from "../../src/i18n/memory";
import { english, languages } from "../../src/i18n/messages";

const portuguese = languageOf(["pt-BR"], languages, english);
const EXTRACT = "src/engine/read/extract.ts";

// The lines are known by their words, so whoever rewords one must add its new form and keep the stored one.
test.each([
  [EXTRACT, /`Extracted \S+ from .*:`/, 'Extracted 2 of 9 rows from "Teas":\nTea', "Linhas extraídas: 2\nTea"],
  [
    EXTRACT,
    /`\(\S+ more rows are in the saved table\)`/,
    "Assam\n(7 more rows are in the saved table)",
    "Assam\n(Outras linhas na tabela salva: 7)",
  ],
  [
    "../agent/replay/draft.go",
    /"A workflow was saved for /,
    'A workflow was saved for "Tea": click button "Add".',
    "Os passos desta tarefa foram salvos como um fluxo.",
  ],
])("the line that %s writes as %s is translated", (file, written, stored, want) => {
  expect(readFileSync(file, "utf8")).toMatch(written);
  expect(sayMemory(stored, portuguese)).toBe(want);
});
