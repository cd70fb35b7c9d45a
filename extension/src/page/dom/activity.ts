// What the page is doing, so that an action waits as long as the page works and no longer.
import { isText, OVERLAY_TAG } from "./dom";
import { goesOnSince, noteChange } from "./streaks";

/** Changes this close together are one stream of work. */
const QUIET_MS = 50;
/** Of a larger batch of changes, the first stand for the rest. */
const SAMPLED = 300;
const SETTLE_CAP_MS = 1000;
const ANIMATION_CAP_MS = 600;
/** The page pays for being observed, so that ends when the worker has stopped asking. */
const LEASE_MS = 60_000;
const PAINT_ONLY = /color|shadow|background|border|outline|fill|stroke|filter|decoration/;

const observed = new Set<Document | ShadowRoot>();
let leased = false;
let askedAt = 0;
let actionBegan = 0;
let lastStir = 0;
let lastMotion = Number.NEGATIVE_INFINITY;

/** The frame that follows the latest click, for as long as nothing but text has changed. */
let drawn: Promise<void> | undefined;

const changesOnlyText = ({ type, addedNodes, removedNodes }: MutationRecord): boolean =>
  type !== "attributes" && [...addedNodes, ...removedNodes].every(isText);

const isOverlay = (record: MutationRecord): boolean =>
  [record.target, record.addedNodes[0], record.removedNodes[0]].some(
    (node) => (node as Element)?.localName === OVERLAY_TAG,
  );

const observer = new MutationObserver((records) => {
  const now = performance.now();
  for (const [index, record] of records.entries()) {
    if (isOverlay(record)) continue;
    if (index < SAMPLED && noteChange(record, now) >= actionBegan) lastStir = now;
    if (!changesOnlyText(record)) drawn = undefined;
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

function reviewLease(): void {
  const left = askedAt + LEASE_MS - performance.now();
  leased = left > 0;
  if (leased) return void setTimeout(reviewLease, left);
  observer.disconnect();
  observed.clear();
  removeEventListener("scroll", noteMotion, { capture: true });
}

export function renewLease(): void {
  if (!observed.has(document)) noteMotion();
  observe(document);
  addEventListener("scroll", noteMotion, { capture: true, passive: true });
  askedAt = performance.now();
  if (!leased) reviewLease();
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

function noteInput({ type }: Event): void {
  drawn = type === "pointerup" ? nextFrame() : undefined;
}

/** Lets the wait for a click's frame begin with the click, and not only when the worker asks. */
export function watchInput(): void {
  drawn = undefined;
  for (const type of ["pointerup", "keydown", "input"]) addEventListener(type, noteInput, { capture: true });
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

/** One on something that the page keeps changing by itself is followed by the next. */
function endsSoon(animation: Animation): boolean {
  const target = (animation.effect as KeyframeEffect | null)?.target;
  if (target && goesOnSince(target, performance.now()) < actionBegan) return false;
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime) <= ANIMATION_CAP_MS;
}

/** Waits out the changes and short animations of an action that began `elapsed` ms ago. */
export async function settle(elapsed: number): Promise<void> {
  const entered = performance.now();
  actionBegan = entered - elapsed;
  const working = (now: number) =>
    (now - lastStir < QUIET_MS && (lastStir > entered || lastMotion === lastStir)) ||
    (now - entered < ANIMATION_CAP_MS && movingAnimations().some(endsSoon));
  // New elements and attributes may be the first half of something that the next frame completes.
  const early = drawn;
  await early;
  if (!early || early !== drawn) await nextFrame();
  drawn = undefined;
  while (!document.hidden && performance.now() - entered < SETTLE_CAP_MS && working(performance.now())) {
    await nextFrame();
  }
}

/** Whether the page changes within a time. */
export async function stirs(ms: number): Promise<boolean> {
  const entered = performance.now();
  while (!document.hidden && lastStir < entered && performance.now() - entered < ms) await nextFrame();
  return lastStir >= entered;
}
