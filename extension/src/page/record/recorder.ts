// Tells the worker what the user does in this frame while a workflow is being recorded.
import { controlsIn } from "../../shared/markup";
import { elementAt, focusedElement, holds, intercept, is, isFrame, OVERLAY_TAG } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { TOGGLES, takesTyping, VALUED } from "../dom/roles";
import { showNote } from "../overlay/notes";
import { controlAround } from "../target/find-element";
import { endEffects, followEffects, plainLines } from "./effects";
import { newKey, type Seen, see, tell, tellAction } from "./observed";
import { endEditing, expectTag, onEditorInput, onInput } from "./values";

const STEERING_KEYS = /^(Enter|Escape|ArrowDown|ArrowUp)$/;
const TAG_KEYS = /^([,; ]|Tab)$/;
const MAX_LINES = 2000;

let stopListening: (() => void) | undefined;
let hideNote: (() => void) | undefined;
let latestKey: string | undefined;
/** A click into a field is no step, unless it opens a picker that is then used. */
let entered: Seen | undefined;
/** Records a separator if it has made a tag. */
let checkTag: (() => void) | undefined;

function record(verb: "click" | "press", { element, lines }: Seen, value?: string): void {
  endEditing();
  entered = undefined;
  latestKey = newKey();
  const before = plainLines(lines);
  tellAction({ key: latestKey, action: { do: verb, elements: [element], value }, lines: before.slice(0, MAX_LINES) });
  followEffects(latestKey, before);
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

/** A menu may act, and be gone, before the button comes up again. */
function onPointer(event: PointerEvent | MouseEvent): void {
  const touched = "pointerType" in event && event.pointerType === "touch";
  const hit = elementAt(event.clientX, event.clientY);
  if (event.button !== 0 || touched !== (event.type === "click") || !hit) return;
  const seen = look(() => controlAround(hit));
  const { element, el } = seen;
  if (VALUED.has(element.role) && el.matches("input:not([readonly]),select,textarea,[contenteditable],body")) {
    entered = is(el, "input") && takesTyping(el) ? seen : undefined;
  } else if (element.role !== "page") {
    if (entered && cameWith(entered, seen)) record("click", entered);
    record("click", seen);
  }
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
    if (event.isTrusted && (event.target as Element).localName !== OVERLAY_TAG) handle(event);
  };
}

/** Listens anew each time, since document.open(), with which editors fill their frames, drops the listeners. */
export function startRecording(): void {
  if (!document.documentElement) return;
  stopListening?.();
  const undo = [
    intercept(["keydown", "beforeinput", "paste", "cut", "drop"], byUser(onEditorInput)),
    intercept(["pointerdown", "click"], byUser(onPointer)),
    intercept(["click"], byUser(onHandled)),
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
  stopListening = hideNote = entered = latestKey = undefined;
}
