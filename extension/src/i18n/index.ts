import { closest, fill, isEnglish, languageOf } from "./language";
import { english, languages, type Messages } from "./messages";

type Blanks<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Blanks<Rest> : never;
type BlanksOf<K extends keyof Messages> = Blanks<Messages[K]>;

/** The key of a message with no blank to fill. */
export type PlainKey = { [K in keyof Messages]: [BlanksOf<K>] extends [never] ? K : never }[keyof Messages];

export const language = languageOf(globalThis.navigator?.languages ?? [], languages, english);

/** The tags of all languages, and among them that of the one in use. */
export const offeredTags = Object.keys(languages);
export const spokenTag = closest(language.tag, offeredTags) ?? "en";

/** The hub's own sentences are in English. */
export const speaksEnglish = isEnglish(language);

/** Returns a message in the browser's language, with its {blanks} filled. */
export function t<K extends keyof Messages>(
  key: K,
  ...[values]: [BlanksOf<K>] extends [never] ? [] : [Record<BlanksOf<K>, string | number>]
): string {
  return fill(language.text(key) ?? key, values ?? {});
}

/** For a key made from the hub's words, which a newer hub may add to. */
export const tryText = language.text;
