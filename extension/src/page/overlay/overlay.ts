// What the user sees while a task acts: the border, the badge with its Stop button, the cursor and the highlight.
import type { Point } from "../../gen/link/types.gen";
import type { Handle } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { nextFrame } from "../dom/activity";
import { verified } from "../dom/handles";
import { isVisible } from "../dom/visibility";
import { discard, layer, piece, setLayerHidden } from "./layer";

const FADE_MS = 500;
const GLIDE_MS = 320;
const TRAIL_DOTS = 6;
const HIGHLIGHT_MS = 3000;

let control: { box: HTMLElement; badge: HTMLElement; cursor?: HTMLElement } | undefined;

const isCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

const at = ({ x, y }: Point): string => `${x}px ${y}px`;

/** The border is drawn only in the tab that is `inFront`: the debugger makes a hidden tab draw every frame too. */
export function showControl(inFront: boolean): void {
  const parent = layer();
  parent.classList.toggle("behind", !inFront);
  if (control) return;
  const box = piece("control", parent);
  piece("border", box);
  const badge = piece("badge", box);
  badge.role = "status";
  badge.append(chrome.i18n.getMessage("overlayInControl"));
  const stop = piece("stop", badge, "button") as HTMLButtonElement;
  stop.textContent = chrome.i18n.getMessage("overlayStop");
  stop.addEventListener("click", (event) => {
    event.stopPropagation();
    if (!event.isTrusted) return;
    stop.disabled = true;
    stop.textContent = chrome.i18n.getMessage("overlayStopping");
    void chrome.runtime.sendMessage({ stopTask: true });
  });
  control = { box, badge };
  // The back-forward cache would bring it back after the task has ended.
  addEventListener("pagehide", () => hideControl(0), { once: true });
}

export function hideControl(fade = FADE_MS): void {
  const box = control?.box;
  control = undefined;
  if (!box) return;
  box.classList.add("fading");
  if (fade > 0) setTimeout(discard, fade, box);
  else discard(box);
}

/** Moves the badge to the other edge when the pointer is to go where it is. */
export function dodge({ x, y }: Point): void {
  const box = control?.badge.getBoundingClientRect();
  if (box && x > box.left - 8 && x < box.right + 8 && y > box.top - 8 && y < box.bottom + 8) {
    control?.badge.classList.toggle("raised");
  }
}

function flash(className: string, frames: Keyframe[], timing: KeyframeAnimationOptions): void {
  if (!control) return;
  const el = piece(className, control.box);
  el.animate(frames, timing).onfinish = () => el.remove();
}

/** Ends when the cursor has arrived. */
export async function glide(from: Point | null, to: Point): Promise<void> {
  if (!control) return;
  control.cursor ??= piece("cursor", control.box);
  control.cursor.style.translate = at(to);
  const start = from ?? { x: innerWidth / 2, y: innerHeight / 2 };
  if (isCalm() || Math.hypot(start.x - to.x, start.y - to.y) < 4) return;
  const timing = { duration: GLIDE_MS, easing: "ease-in-out", fill: "backwards" } as const;
  for (let i = 1; i <= TRAIL_DOTS; i++) {
    const look = { opacity: 0.6 - i * 0.08, scale: 1 - i * 0.08 };
    flash(
      "trail",
      [start, to].map((point) => ({ ...look, translate: at(point) })),
      { ...timing, delay: i * 18 },
    );
  }
  control.cursor.animate([{ translate: at(start) }, { translate: at(to) }], timing);
  await new Promise((resolve) => setTimeout(resolve, GLIDE_MS));
}

export function ripple(point: Point): void {
  const translate = at(point);
  for (const delay of isCalm() ? [] : [0, 140]) {
    const frames = [
      { translate, scale: 0.15, opacity: 0.9 },
      { translate, scale: 1, opacity: 0 },
    ];
    flash("ripple", frames, { duration: 500, delay, easing: "ease-out" });
  }
}

let held: HTMLElement | undefined;

export function unhold(): void {
  if (held) discard(held);
  held = undefined;
}

/** With `hold`, the highlight stays until `unhold`. */
export function highlight(handle: Handle, hold = false): void {
  const target = verified(handle);
  const el = [target, ...((target as HTMLInputElement).labels ?? [])].find(isVisible);
  if (!el) throw new Refusal("not_ready", "That element is not visible.");
  el.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const frame = piece("highlight", layer());
  const follow = (): void => {
    const { left, top, width, height } = el.getBoundingClientRect();
    Object.assign(frame.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    if (frame.isConnected) requestAnimationFrame(follow);
  };
  follow();
  if (hold) held = frame;
  else setTimeout(discard, HIGHLIGHT_MS, frame);
}

/** Takes the overlay out of a screenshot, or puts it back. */
export async function veil(hidden: boolean): Promise<void> {
  if (setLayerHidden(hidden) && hidden) await nextFrame();
}
