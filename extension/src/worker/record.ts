// The record of commands that must happen at most once. chrome.storage.session outlasts the worker and ends with the
// browser, as tab ids do.
import type { Command, Result } from "../gen/link/types.gen";

/** A session sends one command at a time, and only its latest can be repeated; the rest is margin. */
const KEPT = 16;
const PREFIX = "record:";

interface Entry {
  id: string;
  result?: Result;
}

const unknown: Result = {
  ok: false,
  fault: "unknown",
  text: "The browser was interrupted, so this may or may not have happened. Look at the page before trying it again.",
};

async function locked<T>(key: string, work: () => Promise<T>): Promise<T> {
  return await navigator.locks.request(key, work);
}

async function entriesOf(key: string): Promise<Entry[] | undefined> {
  return (await chrome.storage.session.get<Record<string, Entry[] | undefined>>(key))[key];
}

function put(key: string, entries: Entry[], entry: Entry): Promise<void> {
  return chrome.storage.session.set({ [key]: [...entries.filter(({ id }) => id !== entry.id), entry].slice(-KEPT) });
}

/** Runs a command unless its id has been seen. The id is stored before `run` starts, and its result after. */
export async function once(command: Command, run: () => Promise<Result>): Promise<Result> {
  const key = PREFIX + command.session;
  const earlier = await locked(key, async () => {
    const entries = await entriesOf(key);
    const entry = entries?.find(({ id }) => id === command.id);
    if (entry) return entry.result ?? unknown;
    // With no record of the session, the browser has restarted and cannot tell what it did before.
    if (command.repeat && !entries && !command.op.begin) return unknown;
    await put(key, entries ?? [], { id: command.id });
    return undefined;
  });
  if (earlier) return earlier;
  const result = await run();
  await locked(key, async () => {
    const entries = await entriesOf(key);
    if (entries) await put(key, entries, { id: command.id, result });
  });
  return result;
}

export function forget(session: string): Promise<void> {
  return locked(PREFIX + session, () => chrome.storage.session.remove(PREFIX + session));
}

export async function recordedSessions(): Promise<string[]> {
  const keys = Object.keys(await chrome.storage.session.get(null));
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
