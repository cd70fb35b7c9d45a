// Names for values and columns, which an expression can use as they are.
import { t } from "../../i18n";

const NAME = /^[\p{L}_][\p{L}\p{N}_]{0,39}$/u;

/** The nearest name to some words. */
export function nameFrom(words: string, fallback: string, taken: string[]): string {
  const parts = (words.replace("#", "No").match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, 4);
  const stem = NAME.test(parts.join("_").slice(0, 36)) ? parts.join("_").slice(0, 36) : fallback;
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}_${count}`;
  return name;
}

/** Spaces are typed out of habit. */
export const asName = (typed: string): string => typed.replace(/[\s-]/g, "_");

export function checkName(name: string, taken: string[]): void {
  if (!NAME.test(name)) throw new Error(t("pick.name.wrong", { name }));
  if (taken.includes(name)) throw new Error(t("pick.name.taken", { name }));
}
