// When the page last had a real click or key, by which the worker tells the user's requests from an action's.
import { intercept, OVERLAY_TAG } from "../dom/dom";

/** Keys that only modify another, or that switch to another tab or window with one. */
const IDLE_KEYS = /^(Shift|Control|Alt|Meta|Tab)$/;

let pressedAt = 0;

export function listenForPresses(): void {
  intercept(["pointerdown", "keydown"], (event) => {
    const idle = event instanceof KeyboardEvent && IDLE_KEYS.test(event.key);
    if (event.isTrusted && !idle && (event.target as Element).localName !== OVERLAY_TAG) pressedAt = Date.now();
  });
}

export const lastPress = (): number => pressedAt;
