// What a case is, and how it is judged.
import { isDeepStrictEqual } from "node:util";
import type { Page } from "playwright-core";
import type { Hands, Reply } from "./hands";

/** `failed` is a miss that the reply admits. `untrue` is a reply that the widget's own value contradicts. */
export type Verdict = "works" | "failed" | "untrue";

export interface Widget {
  /** Its name in the page of the same name as this case's file. */
  name: string;
  /** The page is for what a person or the site does meanwhile, never for the job itself. */
  act(hands: Hands, page: Page): Promise<Reply>;
  /** The value is the library's own account of what the widget holds. */
  judge(reply: Reply, value: unknown): Verdict;
}

/** For an action: the widget must hold this, and the reply must say whether it does. */
export function holds(wanted: unknown): Widget["judge"] {
  return ({ ok }, value) => {
    if (ok !== isDeepStrictEqual(value, wanted)) return "untrue";
    return ok ? "works" : "failed";
  };
}

const ADMITS_MORE = /may be more|not all|only (a )?part/i;

/** For a reading: the reply must have each of the texts that the widget gives as its value, or admit to lacking some. */
export const showsAll: Widget["judge"] = ({ ok, text }, value) => {
  const wanted = [value].flat().map(String);
  if (wanted.length === 0) throw new Error("The widget gave no text to look for.");
  if (ok && wanted.every((part) => text.includes(part))) return "works";
  return !ok || ADMITS_MORE.test(text) ? "failed" : "untrue";
};
