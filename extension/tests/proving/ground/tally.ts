// What is known of a run, and the sums over many.
import type { Outcome } from "./judge";
import type { Teaching, Values } from "./types";

export interface Result {
  outcome: Outcome;
  /** The judge's words. */
  reason: string;
  /** Errand's words. */
  message?: string;
  canSucceed?: boolean;
  /** It needed Go on or Rerun. */
  helped?: boolean;
  modelCalls?: number;
  values?: Values;
  taskIds?: string[];
}

export interface Run extends Result {
  application: string;
  job: string;
  teaching: Teaching;
  condition: string;
  canSucceed: boolean;
  seconds: number;
}

const succeeded = (run: Run) => run.canSucceed && run.outcome === "right" && !run.helped && !run.modelCalls;
const isFault = ({ outcome }: Run) => outcome === "wrong" || outcome === "harmed" || outcome === "twice";
export const isMiss = (run: Run) => isFault(run) || (run.canSucceed && !succeeded(run));

export function shortfalls(runs: Run[]): string[] {
  const faults = runs.filter(isFault).length;
  const possible = runs.filter((run) => run.canSucceed).length;
  const successes = runs.filter(succeeded).length;
  return [
    runs.length === 0 && "The filters chose no run.",
    faults > 0 && `${faults} runs were wrong, did harm or submitted twice.`,
    successes * 100 < possible * 95 && `Only ${successes} of ${possible} runs succeeded with no model and no help.`,
  ].filter((words) => words !== false);
}

const HEADINGS: Record<Outcome, string> = {
  right: "Right",
  stopped: "Stopped honestly",
  wrong: "Said done, was wrong",
  harmed: "Stopped after harm",
  twice: "Submitted twice",
  untaught: "Not taught",
};

function line(name: string, runs: Run[]): (string | number)[] {
  const counts = Object.keys(HEADINGS).map((outcome) => runs.filter((run) => run.outcome === outcome).length);
  const share = `${runs.filter(succeeded).length} of ${runs.filter((run) => run.canSucceed).length}`;
  return [name, runs.length, ...counts, share, runs.reduce((sum, run) => sum + (run.modelCalls ?? 0), 0)];
}

export function table(runs: Run[], by: "application" | "job" | "teaching" | "condition"): string {
  const names = [...new Set(runs.map((run) => run[by]))].sort();
  const head = [`By ${by}`, "Runs", ...Object.values(HEADINGS), "Succeeded, of those that can", "Model calls"];
  const groups = names.map((name) =>
    line(
      name,
      runs.filter((run) => run[by] === name),
    ),
  );
  const rows = [head, head.map(() => "---"), ...groups, line("**All**", runs)];
  return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
