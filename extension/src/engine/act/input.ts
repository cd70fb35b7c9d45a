// Trusted input through the debugger, or script events where another extension keeps the debugger out.
import type { Protocol } from "devtools-protocol";
import type { Point } from "../../gen/link/types.gen";
import type { Stroke } from "../../page/act/synthetic";
import { BUTTONS, type Clicks } from "../../shared/clicks";
import type { Run } from "../command/run";
import { NoDebugger, send } from "../tab/debugger";
import type { Frame } from "../tab/frame";
import { sleep } from "../time";
import { forSystem } from "./mac";

const DETACH_NEWS_MS = 100;
const BY_SCRIPT = "(Done by script, as the debugger is blocked here; the page may ignore that.)";

/** `byScript` must not repeat what `trusted` may have done before the debugger was thrown off. */
export async function withFallback(
  run: Run,
  trusted: () => Promise<unknown>,
  byScript: () => Promise<unknown>,
): Promise<void> {
  run.commit();
  const { attached } = run.tab;
  try {
    await trusted();
  } catch (error) {
    if (!(error instanceof NoDebugger)) throw error;
    // If it was the user who threw the debugger off, word of that is on its way.
    await sleep(attached ? DETACH_NEWS_MS : 0, run.signal);
    run.say(BY_SCRIPT);
    await byScript();
  }
}

export function mouse(
  run: Run,
  type: Protocol.Input.DispatchMouseEventRequest["type"],
  point: Point,
  held = false,
): Promise<unknown> {
  const down = held || type === "mousePressed";
  const pressing =
    type === "mouseMoved" && !held
      ? {}
      : ({ button: "left", buttons: Number(down), clickCount: Number(type !== "mouseMoved") } as const);
  return send(run.tab, "Input.dispatchMouseEvent", { type, ...point, ...pressing });
}

/** Sends every event at once: Chrome keeps their order, and a press makes it deliver the move without waiting for a frame. */
export function clickAt(run: Run, point: Point, { button, count }: Clicks): Promise<unknown> {
  const events = [mouse(run, "mouseMoved", point)];
  for (let clickCount = 1; clickCount <= count; clickCount++) {
    const event = { ...point, button, clickCount };
    events.push(
      send(run.tab, "Input.dispatchMouseEvent", { ...event, type: "mousePressed", buttons: BUTTONS[button].bit }),
      send(run.tab, "Input.dispatchMouseEvent", { ...event, type: "mouseReleased", buttons: 0 }),
    );
  }
  return Promise.all(events);
}

/** A chord with Control becomes a Mac's own on a Mac. */
export async function press(run: Run, frame: Frame, given: Stroke): Promise<void> {
  const stroke = await forSystem(run.tab, given);
  const { key, code, keyCode, modifiers, text, command } = stroke;
  const event = { key, code, modifiers, windowsVirtualKeyCode: keyCode };
  const trusted = async () => {
    await send(run.tab, "Input.dispatchKeyEvent", {
      ...event,
      type: text ? "keyDown" : "rawKeyDown",
      text,
      commands: command ? [command] : [],
    });
    // The key has had its effect, so it is not pressed again if the debugger goes now.
    await send(run.tab, "Input.dispatchKeyEvent", { ...event, type: "keyUp" }).catch((error) => {
      if (!(error instanceof NoDebugger)) throw error;
    });
  };
  return withFallback(run, trusted, () => frame.call("pressByScript", stroke));
}

export function insertText(run: Run, frame: Frame, text: string): Promise<void> {
  return withFallback(
    run,
    () => send(run.tab, "Input.insertText", { text }),
    () => frame.call("insertByScript", text),
  );
}
