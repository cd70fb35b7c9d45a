// Brings the pointer to an element and presses it.
import type { Point } from "../../gen/link/types.gen";
import type { Aim, AimOptions, Scroll } from "../../page/act/click-point";
import { type Clicks, ONE_CLICK } from "../../shared/clicks";
import { type Control, label } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Place } from "../command/refs";
import type { Run } from "../command/run";
import { onEvent, post } from "../tab/debugger";
import { Frame } from "../tab/frame";
import { watchesAlong } from "../tab/holding";
import { debuggerSessions } from "../tab/listeners";
import type { Tab } from "../tab/tab";
import { ignore, sleep } from "../time";
import { clickAt, mouse, withFallback } from "./input";
import { openInNewTab } from "./navigation";

const READY_MS = 3000;
const RETRY_MS = 40;
const PRESS_TRIES = 3;
/** Where to scroll an element, in turn, to get it clear of fixed bars. It is left in the middle. */
const SCROLLS: Scroll[] = ["center", "clear", "end", "start", "center"];

export type Aimed = Place & Omit<Control, "handle">;

/** An element's point in the top frame's viewport, and in its own frame's. */
export interface Spot {
  outer: Point;
  inner: Point;
}

export async function aimedAt(run: Run, ref: number): Promise<Aimed> {
  const place = run.place(ref);
  const { role, name } = await place.frame.call("describe", place.handle);
  run.target = name;
  return { ...place, role, name };
}

/** As aimedAt, without asking the page again what it has just told the gate. Aiming finds out if that has gone stale. */
export async function justResolved(run: Run, ref: number): Promise<Aimed> {
  const place = run.place(ref);
  const { resolved } = run.tab;
  run.tab.resolved = undefined;
  if (resolved?.handle !== place.handle) return aimedAt(run, ref);
  run.target = resolved.name;
  return { ...resolved, ...place };
}

/** What is in the way, and in which frame. */
type Obstacle = Exclude<Aim, { point: Point }> & { frame: Frame };

async function tryAim({ frame, handle }: Place, options: AimOptions): Promise<Spot | Obstacle> {
  let aim = await frame.call("aim", handle, options);
  if (!("point" in aim)) return { ...aim, frame };
  const inner = aim.point;
  for (let child = frame; child.id !== 0; ) {
    const parent = await child.parent();
    aim = await parent.call("aimThrough", child.id, aim.point, options.scroll !== undefined);
    if (!("point" in aim)) return { ...aim, frame: parent };
    child = parent;
  }
  return { inner, outer: aim.point };
}

/** Moves the pointer to a point of a frame, which brings out a control that shows only then. */
async function hoverFirst(run: Run, frame: Frame, inner: Point): Promise<void> {
  let point = inner;
  for (let child = frame; child.id !== 0; child = await child.parent()) {
    const aim = await (await child.parent()).call("aimThrough", child.id, point, false);
    if (!("point" in aim)) return;
    point = aim.point;
  }
  if (run.tab.attached) await post(run.tab, "Input.dispatchMouseEvent", { type: "mouseMoved", ...point }).catch(ignore);
}

/** Waits for an element to be visible, enabled, still and uncovered. */
export async function ready(run: Run, target: Aimed, options: AimOptions = {}): Promise<Spot> {
  const end = Date.now() + run.allow(READY_MS);
  const scrolls = [...SCROLLS];
  let scroll: Scroll | undefined;
  let mayClose = true;
  for (;;) {
    const aim = await tryAim(target, { ...options, scroll });
    if ("outer" in aim) return aim;
    if (aim.byPopup && mayClose) {
      mayClose = false;
      run.signal.throwIfAborted();
      await aim.frame.call("closePopup");
      continue;
    }
    if (Date.now() >= end)
      throw new Refusal("not_ready", `Not done: ${label(target)} ${aim.blocked}.`).because(aim.problem);
    if (aim.hover) await hoverFirst(run, target.frame, aim.hover);
    scroll = aim.scrollMayHelp ? scrolls.shift() : undefined;
    await sleep(scroll ? 0 : RETRY_MS, run.signal);
  }
}

/** Glides the cursor there if the user is watching, and says whether it did. */
export async function showCursor(run: Run, point: Point): Promise<boolean> {
  if (!watchesAlong(run)) return false;
  const { tab } = run;
  await new Frame(tab).call("glide", tab.cursor, point);
  tab.cursor = point;
  return true;
}

/** As ready, with the cursor. The page may move while the cursor glides, so it aims again afterwards. */
export async function approach(run: Run, target: Aimed, options: AimOptions = {}): Promise<Spot> {
  const spot = await ready(run, target, options);
  return (await showCursor(run, spot.outer)) ? ready(run, target, options) : spot;
}

/** Chrome sends input to a frame by where it was last drawn, so after a scroll the pointer may take a moment to find it. */
async function enterFrame(run: Run, frame: Frame, point: Point): Promise<void> {
  for (let tries = 0; tries < 20; tries++) {
    await mouse(run, "mouseMoved", point);
    if (await frame.call("pointerHovered")) return;
    await sleep(RETRY_MS, run.signal);
  }
}

/** `landed` says whether a press has reached the page, for when the debugger is thrown off half way. */
export async function pressAt(
  run: Run,
  frame: Frame,
  { outer, inner }: Spot,
  landed: () => Promise<boolean>,
  clicks = ONE_CLICK,
): Promise<void> {
  if (watchesAlong(run)) void new Frame(run.tab).call("ripple", outer).catch(ignore);
  const trusted = async () => {
    if (frame.id !== 0) await enterFrame(run, frame, outer);
    await clickAt(run, outer, clicks);
  };
  await withFallback(run, trusted, async () => (await landed()) || frame.call("clickByScript", inner, clicks));
}

/** Clicks an element, and makes sure that the press reached it. `sentence` is said unless it did not. */
export async function clickOn(run: Run, target: Aimed, sentence?: string, clicks: Clicks = ONE_CLICK): Promise<void> {
  const { frame } = target;
  for (let tries = 0; tries < PRESS_TRIES; tries++) {
    const spot = await approach(run, target, { guard: run.visible ? "foreground" : "background" });
    if (sentence) run.say(sentence);
    await pressAt(run, frame, spot, () => frame.call("pointerClicked"), clicks);
    const verdict = await frame.call("pointerVerdict", target.handle);
    if (verdict.link) return openInNewTab(run, verdict.link);
    if (verdict.noMenu) run.say("The page left it to the browser, whose own menu cannot be used.");
    if (verdict.press === "hit") return;
    if (sentence) run.unsay(sentence);
    if (verdict.press === "half") {
      run.changed = true;
      throw new Refusal("other", `Clicked ${label(target)} only once: something else then came under the pointer.`);
    }
    if (verdict.press === "unseen") {
      throw new Refusal("unknown", `The click on ${label(target)} was sent, but was not seen to arrive.`);
    }
  }
  throw new Refusal("not_ready", `Not done: ${label(target)} moves or is covered whenever the pointer comes to it.`);
}

export interface Chooser {
  frameId: string;
  backendNodeId?: number;
}

const reopening = new WeakMap<Tab, ReturnType<typeof setTimeout>>();

/** Keeps the system's file chooser shut during some work, since nothing could close it. */
export async function catchingChoosers<T>(
  run: Run,
  work: (opened: () => Chooser | undefined) => Promise<T>,
): Promise<T> {
  const { tab } = run;
  let chooser: Chooser | undefined;
  const intercept = (enabled: boolean): void => {
    for (const session of tab.attached ? debuggerSessions(tab) : []) {
      void post(tab, "Page.setInterceptFileChooserDialog", { enabled }, session).catch(ignore);
    }
  };
  const stop = onEvent("Page.fileChooserOpened", (source, event) => {
    if (source === tab) chooser = event;
  });
  clearTimeout(reopening.get(tab));
  intercept(true);
  try {
    return await work(() => chooser);
  } finally {
    stop();
    // The reply goes first.
    reopening.set(tab, setTimeout(intercept, 0, false));
  }
}
