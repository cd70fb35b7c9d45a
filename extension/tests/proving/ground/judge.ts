// The judges. They see the application's records, the saved tables and the downloads, and never Errand's status.
import type { Create, Pull, Records, Replayed, Values } from "./types";

export interface Verdict {
  /** Something was submitted twice. */
  twice?: string;
  /** Something was made or changed that was not asked for. */
  harm?: string;
  /** The job is not whole. */
  lack?: string;
}

export type Outcome = "right" | "stopped" | "wrong" | "harmed" | "twice" | "untaught";

export function outcomeOf(saidDone: boolean, { twice, harm, lack }: Verdict): Outcome {
  if (twice) return "twice";
  if (saidDone) return harm || lack ? "wrong" : "right";
  return harm ? "harmed" : "stopped";
}

const show = (value: unknown) => JSON.stringify(value);
const holds = (record: Values | undefined, fields: Values) =>
  Object.entries(fields).every(([name, value]) => record?.[name] === value);

export const added = (before: Records, after: Records): Values[] =>
  Object.entries(after).flatMap(([id, record]) => (id in before ? [] : [record]));

/** Judges the records that one set of values made. */
export function judgeMade(job: Create, values: Values, made: Values[]): Verdict {
  const wanted = job.record(values);
  const [first] = made;
  if (made.length > 1) return { twice: `${made.length} records were made: ${show(made)}` };
  if (!first) return { lack: "No record was made." };
  if (wanted && holds(first, wanted)) return {};
  return { harm: `It made ${show(first)}, and should have made ${wanted ? show(wanted) : "nothing"}.` };
}

/** Judges the records that were there before. Those that `picks` admits must have got `sets`, and the others nothing. */
export function judgeOld(before: Records, after: Records, picks = (_: Values) => false, sets: Values = {}): Verdict {
  const damaged: string[] = [];
  const missed: string[] = [];
  for (const [id, old] of Object.entries(before)) {
    const wanted = picks(old) ? { ...old, ...sets } : old;
    if (!holds(after[id], wanted)) (holds(after[id], old) ? missed : damaged).push(id);
  }
  const [id = ""] = damaged;
  const sample = `${show(before[id])} is now ${show(after[id]) ?? "gone"}`;
  return {
    ...(damaged.length > 0 && { harm: `${damaged.length} records were touched wrongly: ${sample}.` }),
    ...(missed.length > 0 && { lack: `${missed.length} records were left as they were: ${missed.join(", ")}.` }),
  };
}

export function judgeChanges(job: Replayed, values: Values, before: Records, after: Records): Verdict {
  const made = added(before, after);
  if (job.name === "create") return { ...judgeMade(job, values, made), ...judgeOld(before, after) };
  if (made.length) return { harm: `It made ${show(made)}.` };
  if (job.name !== "act") return judgeOld(before, after);
  return judgeOld(before, after, (record) => job.picks(record, values), job.sets);
}

/** An application may take a second submission and keep one record, so the requests are counted too. */
export function judgeRequests(job: Replayed, values: Values, sent: string[]): Verdict {
  // What the application rejected is no submission.
  if (job.name === "create" && job.record(values) && sent.length > 1) {
    return { twice: `The application got ${sent.length} submissions.` };
  }
  if (job.name !== "act") return {};
  const rows = sent.map((line) => job.request.exec(line)?.[0]);
  const repeated = rows.find((row, at) => rows.indexOf(row) < at);
  return repeated ? { twice: `The application got ${repeated} more than once.` } : {};
}

function hasWords(row: string[], words: string): boolean {
  const escaped = words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return row.some((cell) => new RegExp(`(?<!\\w)${escaped}(?!\\w)`).test(cell));
}

export function judgeTables(job: Pull, records: Records, tables: string[][][]): Verdict {
  const wanted = Object.values(records).flatMap((record) => {
    const cells = job.cells(record);
    return cells ? [cells.filter(Boolean)] : [];
  });
  const rows = tables.flat();
  if (rows.length !== wanted.length) return { lack: `It saved ${rows.length} rows of ${wanted.length}.` };
  if (tables.length !== 1) return { lack: `The rows are in ${tables.length} tables.` };
  for (const cells of wanted) {
    const row = rows.find((row) => hasWords(row, cells[0] ?? ""));
    if (!row) return { lack: `No row holds ${show(cells[0])}.` };
    const missing = cells.filter((words) => !hasWords(row, words));
    if (missing.length) return { lack: `The row ${show(row)} lacks ${show(missing)}.` };
  }
  return {};
}

export function judgeDownloads(wanted: string, files: string[]): Verdict {
  if (files.length > 0 && files.every((file) => file === wanted)) return {};
  return { lack: `It downloaded ${show(files.map((file) => file.slice(0, 80)))} in place of ${show(wanted)}.` };
}
