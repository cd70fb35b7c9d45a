// Click, hover, drag, key, scroll and highlight.
import type { Protocol } from "devtools-protocol";
import type { Click, Drag, Gesture, Point, Press, Result, Scroll } from "../../gen/link/types.gen";
import { type Clicks, ONE_CLICK } from "../../shared/clicks";
import { label, written } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { report, UNCHANGED } from "../read/report";
import { onEvent, send } from "../tab/debugger";
import { Frame } from "../tab/frame";
import { focusedPlace, placeAtPoint } from "../target/find-target";
import { ignore } from "../time";
import { act } from "./action";
import { mouse, press, withFallback } from "./input";
import { parseKey } from "./keys";
import { aimedAt, approach, catchingChoosers, clickOn, justResolved, pressAt, ready, showCursor } from "./pointer";

const DRAG_STEPS = 8;
const CLICKED = { left: "Clicked", right: "Right-clicked", middle: "Middle-clicked" };

/** An action that may open a file chooser. */
function actWithChoosers(run: Run, work: () => Promise<void>): Promise<Result> {
  return catchingChoosers(run, async (opened) => {
    const result = await act(run, work);
    if (!opened()) return result;
    run.say("It asks for a file: use upload_file on it.");
    return result.text === UNCHANGED ? { ...result, text: "" } : result;
  });
}

async function clickAtPoint(run: Run, ref: number, fraction: Point): Promise<void> {
  const target = await aimedAt(run, ref);
  const top = new Frame(run.tab);
  const outer = await top.call("toPixels", fraction);
  await showCursor(run, outer);
  const { frame, handle, point: inner } = await placeAtPoint(run, outer);
  if (handle !== target.handle)
    throw new Refusal("not_found", `Not done: ${label(target)} is no longer at that point.`);
  await top.call("dodge", outer);
  run.say(`Clicked ${label(target)}.`);
  const { attached } = run.tab;
  await pressAt(run, new Frame(run.tab, attached ? 0 : frame.id), { outer, inner }, async () => attached);
}

async function clickElement(run: Run, ref: number, clicks: Clicks): Promise<void> {
  const target = await justResolved(run, ref);
  if (target.role !== "select" || clicks.button !== "left") {
    const verb = clicks.count === 2 ? "Double-clicked" : CLICKED[clicks.button];
    return clickOn(run, target, `${verb} ${label(target)}.`, clicks);
  }
  // Its list would open outside the page, where it can be neither read nor closed.
  const options = await target.frame.call("optionNames", target.handle);
  run.say(`Use select_option on ${written(target)}. Its options: ${options}.`);
}

export const click = (run: Run, { ref, point }: Click): Promise<Result> =>
  actWithChoosers(run, () => (point ? clickAtPoint(run, ref, point) : clickElement(run, ref, ONE_CLICK)));

export const gesture = (run: Run, { ref, ...clicks }: Gesture): Promise<Result> =>
  actWithChoosers(run, () => clickElement(run, ref, clicks));

export function hover(run: Run, ref: number): Promise<Result> {
  return act(run, async () => {
    const target = await aimedAt(run, ref);
    const { outer, inner } = await approach(run, target, { evenDisabled: true });
    run.say(`The pointer is over ${label(target)}.`);
    await withFallback(
      run,
      () => mouse(run, "mouseMoved", outer),
      () => target.frame.call("hoverByScript", inner),
    );
  });
}

/** Holds the button from one point to another. A native drag, which would leave the page, is caught and carried by hand. */
async function carry(run: Run, start: Point, destination: () => Promise<Point>): Promise<void> {
  const { tab } = run;
  let data: Protocol.Input.DragData | undefined;
  const stop = onEvent("Input.dragIntercepted", (source, event) => {
    if (source === tab) data = event.data;
  });
  let at = start;
  const move = (to: Point) => {
    at = to;
    return data
      ? send(tab, "Input.dispatchDragEvent", { type: "dragOver", ...to, data })
      : mouse(run, "mouseMoved", to, true);
  };
  await send(tab, "Input.setInterceptDrags", { enabled: true });
  try {
    await mouse(run, "mouseMoved", start);
    await mouse(run, "mousePressed", start);
    const end = await destination();
    for (let step = 1; step <= DRAG_STEPS; step++) {
      const share = step / DRAG_STEPS;
      await move({ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share });
    }
    await showCursor(run, end);
    if (data) await send(tab, "Input.dispatchDragEvent", { type: "dragEnter", ...end, data });
    await move(end);
    if (data) await send(tab, "Input.dispatchDragEvent", { type: "drop", ...end, data });
  } finally {
    stop();
    await mouse(run, "mouseReleased", at).catch(ignore);
    await send(tab, "Input.setInterceptDrags", { enabled: false }).catch(ignore);
  }
}

export function drag(run: Run, op: Drag): Promise<Result> {
  return act(run, async () => {
    const [from, to] = [await aimedAt(run, op.from), await aimedAt(run, op.to)];
    await ready(run, to, { evenDisabled: true });
    const start = await approach(run, from);
    const destination = async () => (await ready(run, to, { evenDisabled: true, evenCovered: true })).outer;
    await withFallback(
      run,
      () => carry(run, start.outer, destination),
      () => from.frame.call("dragByScript", from.handle, to.handle),
    );
    run.say(`Dragged ${label(from)} to ${label(to)}.`);
  });
}

export function pressKey(run: Run, { ref, key }: Press): Promise<Result> {
  const stroke = parseKey(key);
  return actWithChoosers(run, async () => {
    const before = await focusedPlace(run);
    const target = ref ? await aimedAt(run, ref) : undefined;
    if (target && target.handle !== before.handle && target.role !== "page") {
      await approach(run, target);
      if (!(await target.frame.call("focus", target.handle))) {
        throw new Refusal(
          "not_ready",
          `Not done: ${label(target)} takes no keys. Click it, or press the key without a ref.`,
        );
      }
    }
    const { frame, handle } = target ?? before;
    const offset = await frame.call("keyboardState");
    run.say(`Pressed ${key.trim() || "Space"}.`);
    await press(run, frame, stroke);
    const after = await focusedPlace(run);
    if (after.handle !== handle) {
      const focused = await after.frame.call("describe", after.handle);
      if (focused.role !== "page") run.say(`The focus is on ${written(focused)}.`);
      run.changed ||= focused.role !== "page";
    }
    await frame.call("settle", 0);
    run.changed ||= offset !== (await frame.call("keyboardState"));
  });
}

const ENDS = { up: "top", top: "top", down: "bottom", bottom: "bottom", left: "left edge", right: "right edge" };

export async function scroll(run: Run, { ref, direction }: Scroll): Promise<Result> {
  const target = ref ? await aimedAt(run, ref) : undefined;
  run.commit();
  if (target && !direction) {
    run.changed = await target.frame.call("reveal", target.handle);
    run.say(`Scrolled to ${label(target)}.`);
    return report(run, true);
  }
  const way = direction ?? "down";
  let scrolled = await (target?.frame ?? new Frame(run.tab)).call("scroll", target?.handle ?? null, way, run.paced);
  while ("frameId" in scrolled) {
    run.frameIds.add(scrolled.frameId);
    scrolled = await new Frame(run.tab, scrolled.frameId).call("scroll", null, way, run.paced);
  }
  if (!scrolled.moved && scrolled.percent === undefined && target && target.frame.id !== 0)
    return scroll(run, { direction: way });
  run.changed = scrolled.moved;
  const reached = scrolled.percent === undefined ? "" : `, to ${scrolled.percent}%`;
  if (scrolled.moved) run.say(`Scrolled ${way === "top" || way === "bottom" ? `to the ${way}` : way + reached}.`);
  else
    run.say(scrolled.percent === undefined ? "There is nothing to scroll that way." : `Already at the ${ENDS[way]}.`);
  return report(run, scrolled.moved);
}

export async function highlight(run: Run, ref: number): Promise<Result> {
  const target = await aimedAt(run, ref);
  await target.frame.call("highlight", target.handle);
  run.say(`Highlighted ${label(target)}.`);
  return report(run);
}
