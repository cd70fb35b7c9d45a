import { activity } from "./activity";
import { admin } from "./admin";
import { backends } from "./backends";
import { browsers } from "./browsers";
import { chat } from "./chat";
import { common } from "./common";
import { dictation } from "./dictation";
import { failures } from "./failures";
import { history } from "./history";
import { languageOf } from "./language";
import { memory } from "./memory";
import { overview } from "./overview";
import { panel } from "./panel";
import { people } from "./people";
import { safety } from "./safety";
import { schedules } from "./schedules";
import { suggestions } from "./suggestions";
import { tools } from "./tools";
import { tour } from "./tour";
import { workflows } from "./workflows";

export const messages = {
  ...activity,
  ...admin,
  ...backends,
  ...browsers,
  ...chat,
  ...common,
  ...dictation,
  ...failures,
  ...history,
  ...people,
  ...safety,
  ...memory,
  ...overview,
  ...panel,
  ...suggestions,
  ...schedules,
  ...tools,
  ...tour,
  ...workflows,
};

type Messages = typeof messages;
type Blanks<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Blanks<Rest> : never;
type BlanksOf<K extends keyof Messages> = Blanks<Messages[K][0]>;

/** The key of a message with no blank to fill. */
export type PlainKey = { [K in keyof Messages]: [BlanksOf<K>] extends [never] ? K : never }[keyof Messages];

export const language = languageOf(globalThis.navigator?.languages ?? []);

/** The hub's own sentences are in English. */
export const speaksEnglish = language.column === 0;

/** Returns a message in the browser's language, with its {blanks} filled. */
export function t<K extends keyof Messages>(
  key: K,
  ...[values]: [BlanksOf<K>] extends [never] ? [] : [Record<BlanksOf<K>, string | number>]
): string {
  const filling: Record<string, string | number> = values ?? {};
  return messages[key][language.column].replace(/\{(\w+)\}/g, (_, name: string) => String(filling[name]));
}

/** For a key made from the hub's words, which a newer hub may add to. */
export function tryText(key: string): string | undefined {
  return Object.hasOwn(messages, key) ? messages[key as keyof Messages][language.column] : undefined;
}
