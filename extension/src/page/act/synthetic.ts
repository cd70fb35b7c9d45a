// Input as script events, for when the debugger cannot attach. The browser does little for such events by itself, so
// the usual effects are done here.
import type { Point } from "../../gen/link/types.gen";
import { BUTTONS, type Clicks } from "../../shared/clicks";
import type { Handle } from "../../shared/markup";
import { centreOf, elementAt, focusedElement, is, lineage, queryAll } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { CONTROL_SELECTOR, takesTyping } from "../dom/roles";
import { isVisible } from "../dom/visibility";

export interface Stroke {
  key: string;
  code: string;
  keyCode: number;
  /** What the key types, if anything. */
  text?: string;
  /** The debugger's bits: Alt 1, Control 2, Meta 4, Shift 8. */
  modifiers: number;
  /** An editing command that the chord stands for. */
  command?: string;
}

const BUBBLING = { bubbles: true, cancelable: true, composed: true };

function mouse(el: Element, type: string, { x, y }: Point, buttons = 0, more: MouseEventInit = {}): boolean {
  const init = {
    ...BUBBLING,
    bubbles: !type.endsWith("enter"),
    view: window,
    clientX: x,
    clientY: y,
    buttons,
    detail: 1,
    ...more,
  };
  const pointer = { ...init, pointerType: "mouse", isPrimary: true, pointerId: 1 };
  return el.dispatchEvent(type.startsWith("pointer") ? new PointerEvent(type, pointer) : new MouseEvent(type, init));
}

export function hoverByScript(point: Point): HTMLElement | null {
  const el = elementAt(point.x, point.y);
  for (const phase of el ? ["over", "enter", "move"] : []) {
    for (const at of lineage(el)
      .slice(0, phase === "enter" ? undefined : 1)
      .reverse()) {
      mouse(at, `pointer${phase}`, point);
      mouse(at, `mouse${phase}`, point);
    }
  }
  return el;
}

export function clickByScript(point: Point, clicks: Clicks): void {
  const { button, bit } = BUTTONS[clicks.button];
  for (let detail = 1; detail <= clicks.count; detail++) {
    const el = hoverByScript(point);
    if (!el) return;
    const fire = (type: string, buttons = 0) => mouse(el, type, point, buttons, { button, detail });
    fire("pointerdown", bit);
    if (fire("mousedown", bit))
      lineage(el)
        .find((at) => at.tabIndex >= 0 || at.isContentEditable)
        ?.focus();
    if (clicks.button === "right") fire("contextmenu", bit);
    for (const type of ["pointerup", "mouseup", button === 0 ? "click" : "auxclick"]) fire(type);
    if (detail === 2) fire("dblclick");
  }
}

export function dragByScript(fromHandle: Handle, toHandle: Handle): void {
  const [from, to] = [elementOf(fromHandle), elementOf(toHandle)];
  const [start, end] = [centreOf(from), centreOf(to)];
  const source = from.closest("[draggable=true]");
  if (source) {
    const init = { ...BUBBLING, dataTransfer: new DataTransfer(), clientX: end.x, clientY: end.y };
    source.dispatchEvent(new DragEvent("dragstart", init));
    for (const type of ["dragenter", "dragover", "drop"]) to.dispatchEvent(new DragEvent(type, init));
    source.dispatchEvent(new DragEvent("dragend", init));
    return;
  }
  const steps = [
    [from, "down", start],
    [to, "move", end],
    [to, "move", end],
    [to, "up", end],
  ] as const;
  for (const [el, phase, point] of steps) {
    for (const kind of ["pointer", "mouse"]) mouse(el, kind + phase, point, phase === "up" ? 0 : 1);
  }
}

/** execCommand edits as typing does, but sends no beforeinput, which rich editors rely on. */
function edit(el: Element, inputType: string, command: string, data?: string): void {
  if (el.dispatchEvent(new InputEvent("beforeinput", { ...BUBBLING, inputType, data }))) {
    document.execCommand(command, false, data);
  }
}

export function insertByScript(text: string): void {
  const el = focusedElement();
  if (el) edit(el, "insertText", "insertText", text);
}

function moveFocus(from: HTMLElement, by: number): void {
  const stops = queryAll(`${CONTROL_SELECTOR},[tabindex]`).filter(
    (el) => el.tabIndex >= 0 && !el.matches(":disabled") && isVisible(el),
  );
  stops.at((stops.indexOf(from) + by) % stops.length)?.focus();
}

function submit(form: HTMLFormElement | null): void {
  const button = [...(form?.elements ?? [])].find((el) => (el as HTMLButtonElement).type === "submit");
  if (button) (button as HTMLElement).click();
  else form?.requestSubmit();
}

function actOnKey(el: HTMLElement, { key, text, command, modifiers }: Stroke): void {
  const typing = takesTyping(el);
  if (command) document.execCommand(command);
  else if (key === "Tab") moveFocus(el, modifiers & 8 ? -1 : 1);
  else if (key === "Escape") el.closest("dialog")?.close();
  else if (key === "Enter" && is(el, "input") && typing) submit(el.form);
  else if (!typing && (key === "Enter" || key === " ")) el.click();
  else if (key === "Enter") edit(el, "insertLineBreak", "insertLineBreak");
  else if (key === "Backspace") edit(el, "deleteContentBackward", "delete");
  else if (key === "Delete") edit(el, "deleteContentForward", "forwardDelete");
  else if (text && typing) edit(el, "insertText", "insertText", text);
}

export function pressByScript(stroke: Stroke): void {
  const el = focusedElement() ?? document.body;
  const { key, code, keyCode, modifiers, text } = stroke;
  const [altKey, ctrlKey, metaKey, shiftKey] = [1, 2, 4, 8].map((bit) => (modifiers & bit) !== 0);
  const send = (type: string, more?: KeyboardEventInit) =>
    el.dispatchEvent(
      new KeyboardEvent(type, { ...BUBBLING, key, code, keyCode, altKey, ctrlKey, metaKey, shiftKey, ...more }),
    );
  const charCode = text?.charCodeAt(0);
  if (send("keydown") && (!charCode || send("keypress", { charCode, keyCode: charCode }))) actOnKey(el, stroke);
  send("keyup");
}
