// Writes each run as it ends, so that an invocation that is cut short leaves what it saw.
import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isMiss, type Run, table } from "./tally";

export class Report {
  readonly runs: Run[] = [];
  private readonly folder: string;

  constructor() {
    const parent = resolve("..", process.env.OUT || ".cache/proving");
    mkdirSync(parent, { recursive: true });
    this.folder = mkdtempSync(join(parent, `${new Date().toISOString().slice(0, 19).replaceAll(":", "")}-`));
    console.log(`The results go to ${this.folder}`);
  }

  /** `evidence` is asked for only if the run is a miss. */
  async add(run: Run, evidence: () => Promise<object>): Promise<void> {
    const name = [this.runs.push(run), run.application, run.job, run.teaching, run.condition].join("-");
    const file = isMiss(run) ? `${name}.json` : undefined;
    if (file) writeFileSync(join(this.folder, file), JSON.stringify({ run, ...(await evidence()) }, null, 1));
    appendFileSync(join(this.folder, "runs.jsonl"), `${JSON.stringify({ ...run, evidence: file })}\n`);
    const why = file ? `\n    MISS judge: ${run.reason}\n    errand: ${run.message?.replaceAll("\n", " ") ?? ""}` : "";
    console.log(`${name}: ${run.outcome} (${run.seconds} s)${why}`);
  }

  finish(): string {
    const tables = (["application", "condition", "job", "teaching"] as const).map((by) => table(this.runs, by));
    writeFileSync(join(this.folder, "report.md"), `${tables.join("\n\n")}\n`);
    return `\n${tables.join("\n\n")}\n\nThe results are in ${this.folder}`;
  }
}
