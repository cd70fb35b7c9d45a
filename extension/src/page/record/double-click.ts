// A double click is known only once both of its presses have been recorded as clicks. It then takes their place.
import { TOGGLES } from "../dom/roles";
import { plainLines } from "./effects";
import type { Seen } from "./observed";

/** The last two, each with the key of its step if it made one. */
let presses: { seen: Seen; key?: string }[] = [];

export function notePress(seen: Seen, key?: string): void {
  presses = [...presses.slice(-1), { seen, key }];
}

/** Undefined where the presses were two clicks in haste, as on "Next" or "+", or only selected a word in a field. */
export function doubleClick(): { seen: Seen; key: string; replaces?: string } | undefined {
  const [first, second] = presses.splice(0);
  if (!first?.key || !second) return undefined;
  const { role } = first.seen.element;
  const firstWorked = plainLines(first.seen.lines).join() !== plainLines(second.seen.lines).join();
  if (TOGGLES.has(role) || (/^(button|link)$/.test(role) && firstWorked)) return undefined;
  return { seen: first.seen, key: second.key ?? first.key, replaces: second.key && first.key };
}
