// A person's pace, for typing and scrolling. It spares a site a burst of input; it hides nothing.
import type { Run } from "../command/run";
import { sleep } from "../time";

/** Of a longer text, the rest goes in at once. */
const PACED_CHARACTERS = 120;
/** What pacing leaves of a command's time, for its other fields and for the page's answer. */
const RESERVE_MS = 15_000;

/** The start of a text that is typed key by key, and the rest. */
export function pacedSplit(run: Run, text: string): [paced: string, rest: string] {
  const characters = [...text];
  const count = run.paced ? PACED_CHARACTERS : 0;
  return [characters.slice(0, count).join(""), characters.slice(count).join("")];
}

/** Keys come at uneven intervals, with longer ones between words. */
export async function afterKey(run: Run, character: string): Promise<void> {
  if (!run.paced || run.allow(RESERVE_MS) < RESERVE_MS) return;
  await sleep(40 + Math.random() * 110 + (/[\s.,]/.test(character) ? Math.random() * 180 : 0), run.signal);
}
