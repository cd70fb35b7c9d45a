// Tells the worker which lines appear after a recorded action, for as long as a slow site may take.
import { controlsIn } from "../../shared/markup";
import { snapshot } from "../read/snapshot";
import { tell } from "./observed";

const EVERY_MS = 1000;
const FOLLOW_MS = 120_000;
const MAX_SHOWN = 10;

let finish: (() => void) | undefined;

export const plainLines = (lines: string[]): string[] =>
  lines.filter((line) => controlsIn(line).length === 0).map((line) => line.replace(/^#+ /, ""));

/** Reports a last time what the latest action has brought about. */
export const endEffects = (): void => finish?.();

/** `before` may be of the page that was left. That page is read at once. */
export function followEffects(key: string, before: string[], arrived = false): void {
  endEffects();
  const known = new Set(before);
  let told = "";
  const report = (): void => {
    const shows = plainLines(snapshot().lines)
      .filter((line) => !known.has(line))
      .slice(0, MAX_SHOWN);
    if (shows.length > 0 && shows.join("\n") !== told) tell({ key, shows });
    told = shows.join("\n");
  };
  const timer = setInterval(report, EVERY_MS);
  const limit = setTimeout(endEffects, FOLLOW_MS);
  finish = () => {
    clearInterval(timer);
    clearTimeout(limit);
    finish = undefined;
    report();
  };
  if (arrived) report();
}
