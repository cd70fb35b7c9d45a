// What the page is doing, so that an action waits as long as the page works and no longer.
import { OVERLAY_TAG } from "./dom";

/** Changes this close together are one stream of work. */
const QUIET_MS = 50;
/** A node that was changing this often before an action is a clock or a ticker, and is not waited for. */
const STREAK_MS = 120;
const SETTLE_CAP_MS = 1000;
const ANIMATION_CAP_MS = 600;
/** The page pays for being observed, so that ends when the worker has stopped asking. */
const LEASE_MS = 60_000;
const PAINT_ONLY = /color|shadow|background|border|outline|fill|stroke|filter|decoration/;

const streaks = new WeakMap<Node, { first: number; last: number }>();
const observed = new Set<Document | ShadowRoot>();
let lease: ReturnType<typeof setTimeout> | undefined;
let actionBegan = 0;
let lastStir = 0;
let lastMotion = Number.NEGATIVE_INFINITY;

const isOverlay = (record: MutationRecord): boolean =>
  [record.target, record.addedNodes[0], record.removedNodes[0]].some(
    (node) => (node as Element)?.localName === OVERLAY_TAG,
  );

const observer = new MutationObserver((records) => {
  const now = performance.now();
  for (const record of records) {
    if (isOverlay(record)) continue;
    const earlier = streaks.get(record.target);
    const first = earlier && now - earlier.last < STREAK_MS ? earlier.first : now;
    streaks.set(record.target, { first, last: now });
    if (first >= actionBegan) lastStir = now;
    if (record.attributeName === "style") lastMotion = now;
  }
});

function noteMotion(): void {
  lastMotion = performance.now();
}

export function observe(root: Document | ShadowRoot): void {
  if (observed.has(root)) return;
  observed.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** The document, and the shadow roots that readings have met in it. */
export function observedRoots(): (Document | ShadowRoot)[] {
  for (const root of observed) if (!root.isConnected) observed.delete(root);
  return [...new Set([document, ...observed])];
}

export function renewLease(): void {
  if (!observed.has(document)) noteMotion();
  observe(document);
  addEventListener("scroll", noteMotion, { capture: true, passive: true });
  clearTimeout(lease);
  lease = setTimeout(() => {
    observer.disconnect();
    observed.clear();
    removeEventListener("scroll", noteMotion, { capture: true });
  }, LEASE_MS);
}

function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** Ends once the page's own frame callbacks have run. A hidden page draws no frames, and its timers crawl. */
export async function nextFrame(): Promise<void> {
  if (!document.hidden) {
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    });
  }
  await nextTask();
}

function movingAnimations(): Animation[] {
  return document
    .getAnimations()
    .filter((animation) => animation.playState === "running")
    .filter((animation) => !PAINT_ONLY.test((animation as CSSTransition).transitionProperty ?? ""));
}

/** False means that nothing can be moving, so an action need not spend frames to find out. */
export function mayBeMoving(): boolean {
  return performance.now() - lastMotion < 2 * QUIET_MS || movingAnimations().length > 0;
}

function endsSoon(animation: Animation): boolean {
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime) <= ANIMATION_CAP_MS;
}

/** Waits out the changes and short animations of an action that began `elapsed` ms ago. */
export async function settle(elapsed: number): Promise<void> {
  const entered = performance.now();
  actionBegan = entered - elapsed;
  const working = (now: number) =>
    (now - lastStir < QUIET_MS && (lastStir > entered || lastMotion === lastStir)) ||
    (now - entered < ANIMATION_CAP_MS && movingAnimations().some(endsSoon));
  do await nextFrame();
  while (!document.hidden && performance.now() - entered < SETTLE_CAP_MS && working(performance.now()));
}

/** Whether the page changes within a time. */
export async function stirs(ms: number): Promise<boolean> {
  const entered = performance.now();
  while (!document.hidden && lastStir < entered && performance.now() - entered < ms) await nextFrame();
  return lastStir >= entered;
}
