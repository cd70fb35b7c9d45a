// Finds a point at which an element can be worked, or says what is in the way.

import type { Point, Problem } from "../../gen/link/types.gen";
import { clip, type Handle, label, quote, written } from "../../shared/markup";
import { mayBeMoving, nextFrame } from "../dom/activity";
import { elementAt, holds, is, lineage, parentOf, queryAll } from "../dom/dom";
import { frameElement, viewportOf } from "../dom/frames";
import { controlOf, shownRole, verified } from "../dom/handles";
import { CONTROL_SELECTOR, FIELDS, isDisabled, roleOf } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { dodge } from "../overlay/overlay";
import { labelsOf } from "../read/label-text";
import { triggerAround } from "../read/latent";
import { scrollClearOfBars } from "./clear-of-bars";
import { expectPointer } from "./guard";
import { notePopup } from "./popup";

/**
 * `blocked` completes a sentence that begins with the element. `scrollMayHelp` if it is covered or off screen, and
 * `byPopup` if the cover is one that `closePopup` may close.
 */
export type Aim =
  { point: Point } | { blocked: string; problem?: Problem; scrollMayHelp?: boolean; byPopup?: boolean; hover?: Point };

/** Where to scroll an element to. "clear" is wherever no bar is. */
export type Scroll = ScrollLogicalPosition | "clear";

export interface AimOptions {
  scroll?: Scroll;
  /** A hover or a drop needs no enabled element. */
  evenDisabled?: boolean;
  /** The thing being dragged covers whatever it is over. */
  evenCovered?: boolean;
  /** Watch the coming press. "background" also keeps a link from opening its tab in front. */
  guard?: "foreground" | "background";
}

const SPOTS = [0.5, 0.2, 0.8, 0.05, 0.95].flatMap((x) => [0.5, 0.2, 0.8].map((y) => ({ x, y })));
const DECORATION_HEIGHT = 80;
const TRANSIT_MS = 1500;
const MOVING = /^(margin|inset|left|right|top|bottom|transform|translate)/;

const hasArea = (box: DOMRect): boolean => box.width > 0 && box.height > 0;

/** The visible things that stand for an element: itself, its labels, or the wrapper of a hidden field. */
function facesOf(el: HTMLElement): HTMLElement[] {
  const faces = [el, ...labelsOf(el)].filter(isVisible);
  const wrapper = parentOf(el);
  if (faces.length > 0 || !el.matches(FIELDS) || !wrapper || !isVisible(wrapper)) return faces;
  if (el.checkVisibility({ visibilityProperty: true })) return [el, wrapper];
  return is(el, "input") &&
    /checkbox|radio/.test(el.type) &&
    wrapper.querySelectorAll(FIELDS).length === 1 &&
    wrapper !== document.body
    ? [wrapper]
    : [];
}

function boxesOf(el: Element): DOMRect[] {
  const own = [...el.getClientRects()].filter(hasArea);
  return [
    ...own,
    ...[...el.children]
      .slice(0, 5)
      .flatMap((child) => (own.length > 0 ? [...child.getClientRects()].filter(hasArea) : boxesOf(child))),
  ];
}

/** Whether a press on `hit` works `el`, and not something over it or another control inside it. */
function reaches(el: HTMLElement, hit: HTMLElement | null): boolean {
  const line = lineage(hit);
  const owner = line.findIndex((at) => at === el || (is(at, "label") && at.control === el));
  const isOther = (at: HTMLElement) =>
    at.matches(CONTROL_SELECTOR) && !at.matches("input[type=checkbox],input[type=radio]");
  if (owner >= 0) {
    const wraps = /^(combobox|textbox|tab|menuitem|option|)$/.test(roleOf(el)) && shownRole(el) !== "clickable";
    const inner = line.slice(0, owner).find((at) => isOther(at) || shownRole(at) === "clickable");
    return !inner || (wraps && inner.matches("a,input")) || textOf(inner) === textOf(el);
  }
  if (!hit || isOther(hit)) return false;
  if (!roleOf(el) && holds(hit, el)) return hit !== document.body && hit !== document.documentElement;
  const wrapper = el.matches(FIELDS)
    ? lineage(el)
        .slice(1, 3)
        .find((at) => line.includes(at))
    : undefined;
  return (
    wrapper !== undefined &&
    wrapper.offsetHeight <= DECORATION_HEIGHT &&
    wrapper.querySelectorAll(FIELDS).length === 1 &&
    getComputedStyle(hit).position !== "fixed" &&
    wrapper !== document.body
  );
}

/** Names the layer that `hit` is part of, with the controls that may dismiss it. */
function coverOf(hit: HTMLElement, target: Element): Aim {
  const layers = lineage(hit).filter((at) => !holds(at, target));
  const dialogs = "dialog[open],[role=dialog],[role=alertdialog]";
  let cover =
    layers.find((at) => at.matches(dialogs)) ??
    layers.findLast((at) => getComputedStyle(at).position !== "static") ??
    layers[0];
  if (!cover || !textOf(cover))
    cover = queryAll(dialogs).findLast((at) => isVisible(at) && !holds(at, target)) ?? cover;
  if (!cover) return { blocked: "does not take clicks", scrollMayHelp: true };
  if (holds(target, hit)) return { blocked: `is filled by ${written(controlOf(hit))}` };
  const { name, role } = controlOf(cover);
  const kind = cover.matches(dialogs) ? "dialog" : roleOf(cover) ? role : "a layer";
  const controls = queryAll(CONTROL_SELECTOR, cover).filter(isVisible);
  const buttons = [
    ...controls.filter((el) => roleOf(el) === "button"),
    ...controls.filter((el) => roleOf(el) !== "button"),
  ];
  const ways = buttons.slice(0, 4).map((el) => written(controlOf(el)));
  const named =
    cover.matches("[aria-label],[aria-labelledby]") || !textOf(cover)
      ? label({ role: kind, name })
      : `${kind} ${quote(textOf(cover), 80)}`;
  return {
    blocked: `is covered by ${named}${ways.length > 0 ? `, which has ${ways.join(", ")}` : ""}`,
    problem: { key: "covered", detail: clip(textOf(cover), 80) || name },
    scrollMayHelp: true,
    byPopup: notePopup(hit, target),
  };
}

/**
 * A row may only look clickable, and leave the work to the anchor that it is named after. With no address that anchor
 * is no control of its own. A press on it reaches both.
 */
function namingAnchors(el: HTMLElement): HTMLElement[] {
  const anchors = shownRole(el) === "clickable" ? [...el.querySelectorAll<HTMLElement>("a:not([href])")] : [];
  return anchors.filter((anchor) => textOf(anchor) === controlOf(el).name);
}

function clearSpot(el: HTMLElement, faces: HTMLElement[], evenCovered: boolean): Aim {
  const boxes = [...namingAnchors(el), ...faces].flatMap(boxesOf);
  if (boxes.length === 0) return { blocked: "is not visible", problem: { key: "hidden" } };
  let cover: HTMLElement | null = null;
  for (const box of boxes) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const spot of SPOTS) {
      const point = { x: left + width * spot.x, y: top + height * spot.y };
      const hit = elementAt(point.x, point.y);
      if (evenCovered || reaches(el, hit)) return { point };
      cover ??= hit;
    }
  }
  return cover ? coverOf(cover, el) : { blocked: "is off the screen", problem: { key: "hidden" }, scrollMayHelp: true };
}

/** Whether a short animation is moving the element, or something around it. */
const isInTransit = (el: HTMLElement): boolean =>
  lineage(el)
    .flatMap((at) => at.getAnimations())
    .some(
      ({ playState, effect }) =>
        playState === "running" &&
        effect instanceof KeyframeEffect &&
        Number(effect.getComputedTiming().endTime) <= TRANSIT_MS &&
        effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => MOVING.test(property))),
    );

async function isStill(el: HTMLElement): Promise<boolean> {
  await nextFrame();
  const before = el.getBoundingClientRect();
  await nextFrame();
  // On a busy machine two looks can see the same frame, so a short animation is waited out whatever they show.
  if (isInTransit(el)) return false;
  const after = el.getBoundingClientRect();
  const shift = (side: "left" | "right" | "top" | "bottom") => after[side] - before[side];
  // An element that pulses in place keeps its centre.
  return Math.abs(shift("left") + shift("right")) < 1 && Math.abs(shift("top") + shift("bottom")) < 1;
}

function scrollTo(el: HTMLElement, where: Scroll | undefined): void {
  if (where === "clear") scrollClearOfBars(el);
  else if (where) el.scrollIntoView({ block: where, inline: "center", behavior: "instant" });
}

/** A control that shows on focus is given it. For one that shows on hover, `hover` is where the pointer must go first. */
function bringOut(el: HTMLElement, { scroll }: AimOptions): Aim {
  const hidden = { blocked: "is not visible", problem: { key: "hidden" } } as const;
  const trigger = triggerAround(el);
  if (!trigger) return hidden;
  if (trigger.byFocus) {
    for (const part of [...queryAll(CONTROL_SELECTOR, trigger.host).filter(isVisible).slice(0, 1), trigger.host, el])
      part.focus();
    return hidden;
  }
  scrollTo(trigger.host, scroll);
  const spot = clearSpot(trigger.host, [trigger.host], true);
  if (!("point" in spot)) return spot;
  const hit = elementAt(spot.point.x, spot.point.y);
  return !hit || holds(trigger.host, hit) ? { ...hidden, hover: spot.point } : coverOf(hit, el);
}

/** One try. The worker repeats it while it waits. */
export async function aim(handle: Handle, options: AimOptions): Promise<Aim> {
  const el = verified(handle);
  const faces = facesOf(el);
  const [face] = faces;
  if (!face) return bringOut(el, options);
  if (!options.evenDisabled && isDisabled(el)) return { blocked: "is disabled", problem: { key: "disabled" } };
  scrollTo(face, options.scroll);
  if ((options.scroll || mayBeMoving()) && !(await isStill(face))) return { blocked: "keeps moving" };
  verified(handle);
  const spot = clearSpot(el, faces, options.evenCovered === true);
  if (!("point" in spot)) return spot;
  dodge(spot.point);
  if (options.guard)
    expectPointer((hit) => reaches(el, hit) && Boolean(verified(handle)), options.guard === "background");
  return spot;
}

/** Carries a point of a child frame into this one. */
export async function aimThrough(frameId: number, inner: Point, scrolled: boolean): Promise<Aim> {
  const frame = frameElement(frameId);
  if (!frame || !isVisible(frame)) return { blocked: "is not visible", problem: { key: "hidden" } };
  if ((scrolled || mayBeMoving()) && !(await isStill(frame))) return { blocked: "keeps moving" };
  const { left, top, scale } = viewportOf(frame);
  const point = { x: left + inner.x * scale, y: top + inner.y * scale };
  const hit = elementAt(point.x, point.y);
  if (hit !== frame)
    return hit
      ? coverOf(hit, frame)
      : { blocked: "is off the screen", problem: { key: "hidden" }, scrollMayHelp: true };
  dodge(point);
  return { point };
}
