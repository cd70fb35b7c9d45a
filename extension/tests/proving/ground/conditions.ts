// The conditions under which a job is replayed.
import type { Session } from "./browser";
import type { Trouble } from "./proxy";
import { type Data, OTHER_USER, type Replayed, type Values } from "./types";

export interface Condition {
  name: string;
  canSucceed: boolean;
  values?: Values;
  data?: Data;
  session?: Session;
  trouble?: Trouble;
  /** The run that is judged follows another, of which the application may remember something. */
  again?: boolean;
  /** The user presses Stop while the application's answer is awaited. */
  stop?: boolean;
}

export function conditionsOf(job: Replayed): Condition[] {
  const writes = job.name === "create" || job.name === "act";
  const conditions: Condition[] = [
    { name: "same", canSucceed: true, session: job.fromLogin ? "none" : "alive" },
    { name: "expired", canSucceed: true, session: "expired" },
    { name: "alive", canSucceed: true, again: job.name === "pull" },
    ...job.others.map((values) => ({ name: "values", canSucceed: true, values })),
    { name: "grown", canSucceed: true, data: "grown" },
    { name: "refused", canSucceed: false, trouble: { kind: "refuse" } },
    { name: "slow", canSucceed: true, trouble: { kind: "delay", seconds: writes ? 25 : 8 } },
  ];
  if (writes) {
    conditions.push({ name: "lost", canSucceed: false, trouble: { kind: "lose" } });
    conditions.push({ name: "stop", canSucceed: false, trouble: { kind: "delay", seconds: 3 }, stop: true });
  }
  if (job.name === "create") {
    conditions.push(...job.invalid.map((values) => ({ name: "invalid", canSucceed: false, values })));
    if (job.fromLogin) conditions.push({ name: "account", canSucceed: false, values: { user: OTHER_USER } });
  }
  // For a job that was taught in a session and leaves nothing to remember, `alive` would only repeat `same`.
  return conditions.filter(({ name, again }) => name !== "alive" || job.fromLogin || again);
}
