// The messages that have shown lately, so that a reply can tell of one that has gone again.
import { isUnderWay } from "../../shared/progress";
import { isVisible } from "../dom/visibility";
import type { Found } from "./find-messages";

const KEPT = 12;

export interface Passing {
  text: string;
  /** When it first showed. */
  at: number;
}

const log: (Passing & { node: Node })[] = [];
/** What each message's node said at the last look. */
let showing = new Map<HTMLElement, string>();

const withoutNumbers = (text: string): string => text.replace(/\d+/g, "");

/** `isNews` is false for a look at what was there already. */
export function notePassing(shown: Pick<Found, "el" | "text" | "error">[], isNews: boolean): void {
  const before = showing;
  showing = new Map(shown.map(({ el, text }) => [el, text]));
  for (const { el, text, error } of isNews ? shown : []) {
    if (text === "" || before.get(el) === text || isUnderWay({ text, error })) continue;
    // A message that counts is one message.
    const counts = withoutNumbers(before.get(el) ?? "") === withoutNumbers(text);
    const earlier = counts ? log.findLast(({ node }) => node === el) : undefined;
    if (earlier) earlier.text = text;
    else if (!counts) log.push({ text, at: Date.now(), node: el });
  }
  log.splice(0, log.length - KEPT);
}

/** Those that do not show any more, as of the last look. */
export function passedMessages(): Passing[] {
  const texts = new Set([...showing].flatMap(([el, text]) => (isVisible(el) ? [text] : [])));
  return log.filter(({ text }) => !texts.has(text)).map(({ text, at }) => ({ text, at }));
}
