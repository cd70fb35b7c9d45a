// Readies a field for typing, and reads it back.

import type { Handle } from "../../shared/markup";
import { focusedElement, holds, intercept, is, lineage } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { isOn } from "../dom/roles";
import { isSecret } from "../read/secrets";
import { currentValue } from "../read/states";
import { markDraft } from "./chosen";
import { kindOf } from "./field-plan";
import { textAround } from "./tags";

export const blur = (): void => focusedElement()?.blur();

/** Says whether the focus is now in the section. Its own script decides what a key replaces. */
export function readyForSection(handle: Handle): boolean {
  const el = elementOf(handle);
  if (focusedElement() === el) el.blur(); // which ends what was being typed into it
  const focused = focus(handle);
  if (is(el, "input")) el.select();
  return focused;
}

export const noteDraft = (handle: Handle): void => markDraft(elementOf(handle));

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
let aroundBefore: string | undefined;

const contentAround = (el: HTMLElement) => lineage(el).slice(1, 5).at(-1)?.textContent;

/** Focuses a field and selects its content, so that typing replaces it. */
export function readyForTyping(handle: Handle): { focused: boolean; empty: boolean } {
  const el = elementOf(handle);
  const focused = focus(handle);
  if (is(el, "input") || is(el, "textarea")) el.select();
  else if (focused) getSelection()?.selectAllChildren(el);
  stopFollowing();
  typedInto = new Set([el]);
  aroundBefore = contentAround(el);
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
  invalid?: boolean;
  /** A slider's position. */
  number?: number;
  /** The text around an input, if that has changed since it was readied for typing. */
  around?: string;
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
    invalid: el.ariaInvalid === "true",
    number: kindOf(el) === "stepper" ? Number.parseFloat(el.ariaValueNow ?? currentValue(el)) : undefined,
    around: is(el, "input") && contentAround(el) !== aroundBefore ? textAround(el) : undefined,
  };
}
