// Tells the worker what the user does in this frame while a workflow is being recorded.
import type { RecordedAction } from "../../gen/api/types.gen";
import { BUTTONS } from "../../shared/clicks";
import { controlsIn } from "../../shared/markup";
import { elementAt, focusedElement, holds, intercept, is, isFrame, OVERLAY_TAG } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { TOGGLES, takesTyping, VALUED } from "../dom/roles";
import { showNote } from "../overlay/notes";
import { isPicking } from "../picker/state";
import { controlAround } from "../target/find-element";
import { doubleClick, notePress } from "./double-click";
import { endEffects, followEffects, plainLines } from "./effects";
import { newKey, type Seen, see, tell, tellAction } from "./observed";
import { endEditing, expectTag, onEditorInput, onInput } from "./values";

const STEERING_KEYS = /^(Enter|Escape|ArrowDown|ArrowUp)$/;
const TAG_KEYS = /^([,; ]|Tab)$/;
const MAX_LINES = 2000;

type Verb = RecordedAction["do"];

let stopListening: (() => void) | undefined;
let hideNote: (() => void) | undefined;
let latestKey: string | undefined;
/** A click into a field is no step, unless it opens a picker that is then used. */
let entered: Seen | undefined;
/** What the right button went down on. */
let menuOf: Seen | undefined;
/** Records a separator if it has made a tag. */
let checkTag: (() => void) | undefined;

function record(verb: Verb, { element, lines }: Seen, value?: string, key = newKey(), replaces?: string): string {
  endEditing();
  entered = undefined;
  latestKey = key;
  const before = plainLines(lines);
  tellAction({ key, replaces, action: { do: verb, elements: [element], value }, lines: before.slice(0, MAX_LINES) });
  followEffects(key, before);
  return key;
}

function look(find: () => HTMLElement): Seen {
  checkTag?.();
  endEffects();
  return see(find);
}

/** Whether a control came into view with the click into a field. */
function cameWith(field: Seen, { el, element }: Seen): boolean {
  const { handle } = controlOf(el);
  if (element.role === "text") return !field.lines.some((line) => line.includes(element.name));
  return !field.lines.flatMap(controlsIn).some((control) => control.handle === handle);
}

const isField = ({ element, el }: Seen): boolean =>
  VALUED.has(element.role) && el.matches("input:not([readonly]),select,textarea,[contenteditable],body");

/** Returns the key of the step, if it is one. */
function recordClick(seen: Seen): string | undefined {
  const { element, el } = seen;
  if (isField(seen)) entered = is(el, "input") && takesTyping(el) ? seen : undefined;
  if (isField(seen) || element.role === "page") return undefined;
  if (entered && cameWith(entered, seen)) record("click", entered);
  return record("click", seen);
}

/** A menu may act, and be gone, before the button comes up again. */
function onPointer(event: PointerEvent | MouseEvent): void {
  const touched = "pointerType" in event && event.pointerType === "touch";
  const hit = elementAt(event.clientX, event.clientY);
  if (touched !== (event.type === "click") || !hit) return;
  const seen = look(() => controlAround(hit));
  const asksForMenu = event.button === BUTTONS.right.button || (event.ctrlKey && /Mac/.test(navigator.platform));
  menuOf = asksForMenu ? seen : undefined;
  if (asksForMenu) return;
  if (event.button === BUTTONS.left.button) notePress(seen, recordClick(seen));
  // Anywhere else the middle button scrolls or pastes.
  const isControl = !isField(seen) && !/^(page|text|pane)$/.test(seen.element.role);
  if (event.button === BUTTONS.middle.button && isControl) record("middle_click", seen);
}

function onDoubleClick(): void {
  const made = doubleClick();
  if (made) record("double_click", made.seen, undefined, made.key, made.replaces);
}

/** A right click is a step only where the page has a menu of its own for it. */
function onMenu(event: MouseEvent): void {
  const seen = menuOf ?? look(() => controlAround(event.composedPath()[0] as HTMLElement));
  menuOf = undefined;
  setTimeout(() => event.defaultPrevented && seen.element.role !== "page" && record("right_click", seen));
}

/** A confirm holds the page up for as long as the user likes, and what the page sends afterwards is still prompt. */
function onHandled(): void {
  setTimeout(() => latestKey && tell({ key: latestKey, handled: true }));
}

function watchForTag(el: HTMLElement, key: string): boolean {
  const madeTag = expectTag(el);
  if (!madeTag) return false;
  const timer = setTimeout(() => checkTag?.(), 200);
  checkTag = () => {
    clearTimeout(timer);
    checkTag = undefined;
    if (el.isConnected && madeTag())
      record(
        "press",
        see(() => el),
        key === " " ? "Space" : key,
      );
  };
  return true;
}

function onKey(event: KeyboardEvent): void {
  checkTag?.();
  const el = focusedElement();
  if (!el || event.isComposing || (TAG_KEYS.test(event.key) && watchForTag(el, event.key))) return;
  if (!STEERING_KEYS.test(event.key) && event.key !== " ") return;
  const chord = [event.ctrlKey && "Control", event.metaKey && "Meta", event.key].filter(Boolean).join("+");
  const inProse = is(el, "textarea") || el.isContentEditable;
  if (is(el, "select") || (takesTyping(el) && chord === " ") || (inProse && /^(Enter|Arrow)/.test(chord))) return;
  const seen = look(() => el);
  const { role } = seen.element;
  const presses = TOGGLES.has(role) ? chord === " " : /^(button|link)$/.test(role);
  if (presses && /^(Enter| )$/.test(chord)) record("click", seen);
  else if (chord === "Escape" || (chord !== " " && role !== "page")) record("press", seen, chord);
}

/** Typing opens a picker in a replay too, so the click before it is not needed. */
function onTyped(event: Event): void {
  if (entered && holds(entered.el, event.composedPath()[0] as Element)) entered = undefined;
  onInput(event);
}

function onBlur(event: Event): void {
  if (event.target !== window) return;
  setTimeout(() => {
    const focused = focusedElement();
    if (focused && isFrame(focused)) tell({ key: "", inFrame: true });
  });
}

/** A page cannot add steps: only what the user does counts. */
function byUser<E extends Event>(handle: (event: E) => void): (event: E) => void {
  return (event) => {
    if (event.isTrusted && !isPicking() && (event.target as Element).localName !== OVERLAY_TAG) handle(event);
  };
}

/** Listens anew each time, since document.open(), with which editors fill their frames, drops the listeners. */
export function startRecording(): void {
  if (!document.documentElement) return;
  stopListening?.();
  const undo = [
    intercept(["keydown", "beforeinput", "paste", "cut", "drop"], byUser(onEditorInput)),
    intercept(["pointerdown", "click"], byUser(onPointer)),
    intercept(["dblclick"], byUser(onDoubleClick)),
    intercept(["contextmenu"], byUser(onMenu)),
    intercept(["click", "dblclick", "auxclick"], byUser(onHandled)),
    intercept(["input"], byUser(onTyped)),
    intercept(["keydown"], byUser(onKey)),
    intercept(["blur"], byUser(onBlur)),
  ];
  stopListening = () => {
    for (const step of undo) step();
  };
  if (window === top) hideNote ??= showNote(chrome.i18n.getMessage("overlayRecording"), "recording");
}

export function stopRecording(): void {
  stopListening?.();
  hideNote?.();
  checkTag?.();
  endEditing();
  endEffects();
  stopListening = hideNote = entered = menuOf = latestKey = undefined;
}
