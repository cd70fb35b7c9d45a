// The record of commands that must happen at most once. chrome.storage.session outlasts the worker and ends with the
// browser, as tab ids do. Only the worker writes it, so it is read once.
import { stash, stashed, stashSoon, unstash } from "../engine/stash";
import type { Command, Result } from "../gen/link/types.gen";

/** A session sends one command at a time, and only its latest can be repeated; the rest is margin. */
const KEPT = 16;
const PREFIX = "record:";

interface Entry {
  session: string;
  id: string;
  at: number;
  result?: Result;
}

const unknown: Result = {
  ok: false,
  fault: "unknown",
  text: "The browser was interrupted, so this may or may not have happened. Look at the page before trying it again.",
};

/** The oldest first. */
let entries: Entry[] = [];
let loading: Promise<void> | undefined;

function load(): Promise<void> {
  loading ??= stashed<Entry>(PREFIX).then((items) => {
    const stored = items.map(([, entry]) => entry);
    entries = stored.sort((a, b) => a.at - b.at);
  });
  return loading;
}

const keyOf = ({ session, id }: Entry): string => `${PREFIX}${session}:${id}`;

const entriesOf = (session: string): Entry[] => entries.filter((entry) => entry.session === session);

function remove(unwanted: Entry[]): Promise<void> {
  entries = entries.filter((entry) => !unwanted.includes(entry));
  return unstash(...unwanted.map(keyOf));
}

/** Runs a command unless its id has been seen. The id is stored before `run` starts, and its result after. */
export async function once({ session, id, repeat, op }: Command, run: () => Promise<Result>): Promise<Result> {
  await load();
  const earlier = entriesOf(session);
  const seen = earlier.find((entry) => entry.id === id);
  if (seen) return seen.result ?? unknown;
  // With no record of the session, the browser has restarted and cannot tell what it did before.
  if (repeat && earlier.length === 0 && !op.begin) return unknown;
  const entry: Entry = { session, id, at: Date.now() };
  entries.push(entry);
  await stash({ [keyOf(entry)]: entry });
  entry.result = await run();
  // The reply need not wait for this: a result that is neither stored nor delivered counts as unknown.
  if (entries.includes(entry)) stashSoon({ [keyOf(entry)]: entry });
  if (earlier.length >= 2 * KEPT) remove(earlier.slice(0, -KEPT)).catch(console.warn);
  return entry.result;
}

export async function forget(session: string): Promise<void> {
  await load();
  await remove(entriesOf(session));
}

export async function recordedSessions(): Promise<string[]> {
  await load();
  return [...new Set(entries.map(({ session }) => session))];
}
