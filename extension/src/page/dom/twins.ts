// Hands the refs of controls that a page has thrown away to those that it has drawn in their place. A twin must be
// beyond doubt: it has the same key, and no other control has that key, before or after.
import { type Handle, MARKS } from "../../shared/markup";
import { handOver, isUnread, noteRead } from "./handles";
import { Redrawn } from "./redrawn";
import type { Sightings } from "./sightings";
import { TwinKeys } from "./twin-keys";

const REST_MS = 50;

/** The last reading. It keeps its elements, so that they can still be asked once they are thrown away. */
let last: Sightings | undefined;
let redraws = 0;
let soughtAt = Number.NEGATIVE_INFINITY;

/** How many readings have found twins. */
export const redrawCount = (): number => redraws;

/** Hands refs over, and returns the older handle for each twin's own. */
function findTwins(now: Sightings): Map<Handle, Handle> {
  const older = new Map<Handle, Handle>();
  if (last?.url !== now.url || last.controls.every(({ el }) => el.isConnected)) return older;
  if (!now.controls.some(({ el }) => isUnread(el))) return older;
  const ids = new Map<string, number>();
  const idOf = (text: string) => ids.get(text) ?? ids.set(text, ids.size).size - 1;
  const stood = new Set(last.boxes.map(({ el }) => el));
  const before = new TwinKeys(new Redrawn(last, (el) => !el.isConnected), idOf);
  const after = new TwinKeys(new Redrawn(now, (el) => !stood.has(el)), idOf);
  const paired = new Set<Handle>();
  for (const byName of [false, true]) {
    const gone = before.unique(({ el, handle }) => !el.isConnected && !paired.has(handle), byName);
    const drawn = after.unique(({ el, handle }) => isUnread(el) && !older.has(handle), byName);
    for (const [key, { handle }] of gone) {
      const twin = drawn.get(key);
      if (!twin || !handOver(handle, twin.el)) continue;
      older.set(twin.handle, handle);
      paired.add(handle);
    }
  }
  return older;
}

/** Looks for a twin between two readings, which takes one more. Many refs may be asked about in a row. */
export function seekTwin(handle: Handle, read: () => Sightings): void {
  if (performance.now() - soughtAt < REST_MS || !last?.controls.some((known) => known.handle === handle)) return;
  const older = findTwins(read());
  if (older.size === 0) soughtAt = performance.now();
}

/** Writes a reading's twins under their older handles, and keeps it to compare the next one with. */
export function keepTwins(now: Sightings): void {
  const older = findTwins(now);
  if (older.size > 0) {
    redraws++;
    const renamed = (mark: string, handle: Handle) => mark.replace(handle, older.get(handle) ?? handle);
    for (const [i, line] of now.lines.entries()) now.lines[i] = line.replace(MARKS, renamed);
    for (const sighting of now.controls) sighting.handle = older.get(sighting.handle) ?? sighting.handle;
  }
  for (const { el } of now.controls) noteRead(el);
  last = now;
}
