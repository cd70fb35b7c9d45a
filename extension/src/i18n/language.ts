// Holds no messages, so that the worker can use it.

export type Catalogue = Record<string, string | undefined>;

export interface Language {
  /** As the user has it, with the region, for dates and numbers. */
  tag: string;
  text(key: string): string | undefined;
}

function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined;
  }
}

/** The same region comes first. Another will do, if it has the same language and script. */
export function closest(wanted: string, offered: string[]): string | undefined {
  const { language, script, region } = localeOf(wanted) ?? {};
  const readable = offered.filter((tag) => localeOf(tag)?.language === language && localeOf(tag)?.script === script);
  return readable.find((tag) => localeOf(tag)?.region === region) ?? readable[0];
}

/** Takes the first wanted language that is offered, or else English. A message that it lacks comes from `fallback`. */
export function languageOf(
  wanted: readonly string[],
  offered: Record<string, Catalogue>,
  fallback: Catalogue = {},
): Language {
  const tags = Object.keys(offered);
  const tag = wanted.find((each) => closest(each, tags)) ?? "en";
  const messages = new Map(Object.entries({ ...fallback, ...offered[closest(tag, tags) ?? tag] }));
  return { tag, text: (key) => messages.get(key) };
}

export function isEnglish({ tag }: Language): boolean {
  return localeOf(tag)?.language === "en";
}

export function quote(words: string, language: Language): string {
  return fill(language.text("quoted") ?? "“{words}”", { words });
}

export function blanksOf(text: string): string[] {
  return [...text.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
}

export function fill(text: string, values: Record<string, string | number | undefined>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}
