// The hub words a notice in English. That of an approval or a failure is put together again in the user's language.
import type { Approval, Details } from "../gen/api/types.gen";
import type { Notice } from "../gen/link/types.gen";
import { sayAsked, sayValueName } from "../i18n/action";
import { translate } from "../i18n/failure";
import { isEnglish, type Language, languageOf } from "../i18n/language";
import { askHub } from "./hub";

const ASKING_MS = 3000;

async function userLanguage(): Promise<Language> {
  const response = await fetch(chrome.runtime.getURL("notice-words.json"));
  return languageOf(navigator.languages, await response.json());
}

/** A page chooses these words, so they get one line and a share of the room. */
const clipped = (text: string, length: number) => {
  const line = text.replace(/\s+/g, " ");
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
};

async function stepOf(approvalId: string): Promise<Details | undefined> {
  const { items } = await askHub<{ items: Approval[] }>("/approvals", undefined, ASKING_MS);
  return items.find(({ id }) => id === approvalId)?.action;
}

export async function wordsOf({ text = "", approval_id, failure }: Notice): Promise<string> {
  const language = await userLanguage();
  if (failure) return translate(failure, language) ?? text;
  const step = !isEnglish(language) && approval_id && (await stepOf(approval_id).catch(() => undefined));
  if (!step) return text;
  return [
    step.concerns.map((concern) => language.text(`concern.${concern}`) ?? concern).join(" · "),
    clipped(sayAsked(step, language), 140),
    clipped(step.address, 200),
    ...step.values.map(
      ({ name, value }) => `${clipped(sayValueName(step, name, language), 80)}: ${clipped(value, 80)}`,
    ),
  ].join("\n");
}
