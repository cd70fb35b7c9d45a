// What the user has typed or opened and not yet sent. It outlasts a visit to another view, but not the page.
import { create } from "zustand";

const useAllKept = create<Record<string, unknown>>(() => ({}));

/**
 * Like useState, under a key. Until it is set, it is `initial`, and follows that. Setting it to undefined also
 * forgets the keys below it, so closing the form "schedule" empties its field "schedule/name".
 */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value | undefined) => void];
export function useKept<Value>(key: string): [Value | undefined, (value: Value | undefined) => void];
export function useKept<Value>(key: string, initial?: Value) {
  const kept = useAllKept((all) => all[key]) as Value | undefined;
  const keep = (value: Value | undefined) =>
    value === undefined ? forgetKept(key) : useAllKept.setState({ [key]: value });
  return [kept ?? initial, keep];
}

/** What is kept at this moment, which may be newer than what was rendered. */
export const keptNow = <Value>(key: string) => useAllKept.getState()[key] as Value | undefined;

/** Forgets a key and those below it. */
export function forgetKept(key: string): void {
  const stays = ([name]: [string, unknown]) => name !== key && !name.startsWith(`${key}/`);
  useAllKept.setState((all) => Object.fromEntries(Object.entries(all).filter(stays)), true);
}
