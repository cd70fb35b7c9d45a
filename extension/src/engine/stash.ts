// Writes to chrome.storage.session. A write costs as much as a call to a page, so what no reply depends on is gathered
// and written once the reply has left.

let gathered: Record<string, unknown> = {};
let timer: ReturnType<typeof setTimeout> | undefined;

/** Writes at once, with all that has been gathered. */
export function stash(items: Record<string, unknown>): Promise<void> {
  const all = { ...gathered, ...items };
  gathered = {};
  clearTimeout(timer);
  timer = undefined;
  return chrome.storage.session.set(all);
}

export function stashSoon(items: Record<string, unknown>): void {
  Object.assign(gathered, items);
  timer ??= setTimeout(() => stash({}).catch(console.warn));
}

export function unstash(...keys: string[]): Promise<void> {
  for (const key of keys) delete gathered[key];
  return chrome.storage.session.remove(keys);
}

/** What is stored under the keys that begin with a prefix, each with the rest of its key. */
export async function stashed<Value>(prefix: string): Promise<[string, Value][]> {
  const items = Object.entries(await chrome.storage.session.get(null));
  return items
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]) => [key.slice(prefix.length), value as Value]);
}
