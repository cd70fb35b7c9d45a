/** Each message holds all its translations, so that none can be forgotten. */
export type Catalogue = Record<string, readonly [english: string, portuguese: string, french: string]>;

const columns = { en: 0, pt: 1, fr: 2 } as const;

/** Takes the first wanted language that Errand speaks. Its tag keeps the region, for dates and numbers. */
export function languageOf(wanted: readonly string[]): { tag: string; column: 0 | 1 | 2 } {
  for (const tag of wanted) {
    const [, base] = /^(en|pt|fr)(-[a-z]{2})?$/i.exec(tag) ?? [];
    if (base) return { tag, column: columns[base.toLowerCase() as keyof typeof columns] };
  }
  return { tag: "en", column: columns.en };
}
