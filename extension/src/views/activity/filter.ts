// Which actions the log shows. The choice outlasts a visit to a task's page.
import { create } from "zustand";
import type { ActivityEntry } from "../../gen/api/types.gen";

/** Named as the hub's routes and an action's fields name them. An empty one selects all. */
export type Filter = Record<"task_id" | "site" | "tool" | "state", string>;

export const unfiltered: Filter = { task_id: "", site: "", tool: "", state: "" };

export const useFilter = create<Filter>(() => unfiltered);

const chosen = (filter: Filter) => Object.entries(filter).filter(([, value]) => value) as [keyof Filter, string][];

export function queryOf(filter: Filter): string {
  return new URLSearchParams(chosen(filter)).toString();
}

/**
 * Lays the actions that events have brought over the pages that were read, newest first. While older pages are unread,
 * an action from beyond the last one waits for its page.
 */
export function merged(read: ActivityEntry[], live: Iterable<ActivityEntry>, filter: Filter, hasMore = false) {
  const timeOf = (entry?: ActivityEntry) => (entry ? Date.parse(entry.created_at) : 0);
  const oldest = hasMore ? timeOf(read.at(-1)) : 0;
  const entries = new Map(read.map((entry) => [entry.id, entry]));
  for (const entry of live) {
    const known = entries.get(entry.id);
    if (known ? !known.ended_at : timeOf(entry) >= oldest) entries.set(entry.id, { ...known, ...entry });
  }
  return [...entries.values()]
    .filter((entry) => chosen(filter).every(([name, value]) => entry[name] === value))
    .sort((a, b) => timeOf(b) - timeOf(a));
}
