// Tells the worker how a field takes a value, readies it for typing, and reads it back.

import type { Control, Handle } from "../../shared/markup";
import { focusedElement, holds, intercept, is, lineage, queryAll } from "../dom/dom";
import { controlOf, elementOf, verified } from "../dom/handles";
import { FIELDS, isOn, roleOf, takesTyping } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { currentValue, isSecret } from "../read/states";
import { EXAMPLES } from "./dates";

export type FieldKind = "text" | "editor" | "native" | "toggle" | "choice" | "stepper" | "file" | "readonly" | "none";

export interface FieldPlan extends Control {
  kind: FieldKind;
  /** The boxes of a value that is split over several, such as a code or a phone number, from this one on. */
  boxes: { handle: Handle; length: number }[];
}

const LONGEST_BOX = 6;

function kindOf(el: HTMLElement): FieldKind {
  const role = roleOf(el);
  if (role === "file") return "file";
  if (is(el, "select")) return "native";
  if (isOn(el) !== undefined) return "toggle";
  const chooses = /^(combobox|listbox)$/.test(role) || el.hasAttribute("aria-haspopup");
  if (el.matches("input[readonly],textarea[readonly]"))
    return role === "combobox" && !/dialog|grid/.test(el.ariaHasPopup ?? "") ? "choice" : "readonly";
  if (is(el, "input") && el.type in EXAMPLES) return "native";
  if (takesTyping(el)) return el.isContentEditable ? "editor" : "text";
  if (chooses) return "choice";
  return role === "slider" || el.hasAttribute("aria-valuenow") ? "stepper" : "none";
}

function boxesFrom(el: HTMLElement): FieldPlan["boxes"] {
  const isBox = (at: HTMLElement): at is HTMLInputElement =>
    is(at, "input") && takesTyping(at) && at.maxLength > 0 && at.maxLength <= LONGEST_BOX;
  if (!isBox(el)) return [];
  const fieldsIn = (at: HTMLElement) => [...at.querySelectorAll<HTMLElement>(FIELDS)].filter(isVisible);
  const fields =
    lineage(el)
      .slice(1, 4)
      .map(fieldsIn)
      .find((found) => found.length > 1) ?? [];
  const following = fields.slice(fields.indexOf(el));
  const { top, height } = el.getBoundingClientRect();
  const end = following.findIndex((at) => !isBox(at) || Math.abs(at.getBoundingClientRect().top - top) > height);
  return following
    .slice(0, end < 0 ? undefined : end)
    .filter(isBox)
    .map((box) => ({ handle: controlOf(box).handle, length: box.maxLength }));
}

/** A label, or a wrapper around one field, stands for that field. */
export function planField(handle: Handle): FieldPlan {
  let el = verified(handle);
  if (kindOf(el) === "none" || kindOf(el) === "choice") {
    const inner = is(el, "label") ? [el.control] : queryAll(`${FIELDS},[contenteditable]`, el).filter(isVisible);
    if (inner.length === 1 && inner[0]) el = inner[0];
  }
  return { ...controlOf(el), kind: kindOf(el), boxes: boxesFrom(el) };
}

/** Says whether the focus is now in the element. */
export function focus(handle: Handle): boolean {
  const el = elementOf(handle);
  if (el === document.body && !el.isContentEditable) return true;
  if (window !== top) window.focus();
  if (!holds(el, focusedElement())) el.focus({ preventScroll: true });
  return holds(el, focusedElement());
}

/** What a key can change that a reading does not show: the caret, the selection, a handle's place, the scroll position. */
export function keyboardState(): string {
  const el = focusedElement() as HTMLInputElement | null;
  const selection = getSelection();
  const caret = [el?.selectionStart, el?.selectionEnd, selection?.anchorOffset, selection?.focusOffset];
  return JSON.stringify([caret, el?.value?.length, el?.offsetLeft, el?.scrollTop, scrollX, scrollY]);
}

/** The fields that the latest typing went into. A page may move the focus on from box to box. */
let typedInto = new Set<HTMLElement>();
let stopFollowing = (): void => {};

/** Focuses a field and selects its content, so that typing replaces it. */
export function readyForTyping(handle: Handle): { focused: boolean; empty: boolean } {
  const el = elementOf(handle);
  const focused = focus(handle);
  if (is(el, "input") || is(el, "textarea")) el.select();
  else if (focused) getSelection()?.selectAllChildren(el);
  stopFollowing();
  typedInto = new Set([el]);
  stopFollowing = intercept(["beforeinput"], () => {
    const at = focusedElement();
    if (!at || !is(at, "input") || typedInto.has(at)) return;
    typedInto.add(at);
    at.select();
  });
  return { focused, empty: currentValue(el) === "" };
}

export interface Shown {
  value: string;
  secret: boolean;
  on?: boolean;
  /** A slider's position. */
  number?: number;
}

export function readBack(handle: Handle): Shown {
  const el = elementOf(handle);
  const fields = typedInto.has(el) ? [...typedInto] : [el];
  stopFollowing();
  typedInto = new Set();
  return {
    value: fields.map(currentValue).join(""),
    secret: isSecret(el, controlOf(el).name),
    on: isOn(el),
    number: kindOf(el) === "stepper" ? Number.parseFloat(el.ariaValueNow ?? currentValue(el)) : undefined,
  };
}
