// Whose are the drafts and choices that this browser keeps. When that changes, the storage is emptied and the page is
// loaded anew, so that no store, present or future, can show one person's text to the next.
import type { StateStorage } from "zustand/middleware";

const KEY = "keptFor";

let keptFor = globalThis.localStorage?.getItem(KEY) ?? null;

const outdated = (): boolean => localStorage.getItem(KEY) !== keptFor;

/** Says who is here. Returns false if the page holds someone else's things, and is being loaded anew. */
export function claimKept(id: string): boolean {
  if (keptFor === id && !outdated()) return true;
  const nobodys = keptFor === null && !outdated();
  if (!nobodys && localStorage.getItem(KEY) !== id) localStorage.clear();
  localStorage.setItem(KEY, id);
  if (nobodys) keptFor = id;
  else location.reload();
  return nobodys;
}

export function forgetPerson(): void {
  localStorage.clear();
  location.reload();
}

/** Also starts afresh when the person changes in another tab. */
export function followPerson(): void {
  addEventListener("storage", () => outdated() && location.reload());
}

/** localStorage, but a page that is about to be loaded anew no longer writes to it. */
export const personsStorage = {
  getItem: (name) => globalThis.localStorage?.getItem(name) ?? null,
  setItem: (name, value) => void (globalThis.localStorage && !outdated() && localStorage.setItem(name, value)),
  removeItem: (name) => globalThis.localStorage?.removeItem(name),
} satisfies StateStorage;
