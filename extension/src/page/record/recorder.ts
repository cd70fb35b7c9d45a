// Tells the worker what the user does in this frame while a workflow is being recorded.
import type { Deed } from "../../gen/api/types.gen";
import { controlsIn, fold, sameKind } from "../../shared/markup";
import { elementAt, focusedElement, intercept, is, OVERLAY_TAG } from "../dom/dom";
import { controlOf } from "../dom/handles";
import { TOGGLES, takesTyping, VALUED } from "../dom/roles";
import { showNote } from "../overlay/notes";
import { snapshot } from "../read/snapshot";
import { currentValue } from "../read/states";
import { controlAround, describe } from "../target/find-element";
import { asksForLogin, meanings } from "../target/meaning";
import { settingOf } from "../target/setting";

type Described = NonNullable<Deed["elements"]>[number];

/** A deed, or what has appeared since the one with that key. */
export interface Observed {
  key: string;
  deed?: Omit<Deed, "before">;
  shows?: string[];
}

const EFFECT_MS = 1000;
const MAX_SHOWN = 10;
const STEERING_KEYS = /^(Enter|Escape|ArrowDown|ArrowUp)$/;

let stop: (() => void) | undefined;
/** Reports what the last click or key has brought about. */
let flush: (() => void) | undefined;
let typing: { el: HTMLElement; key: string; element: Described } | undefined;

const tell = (observed: Observed) => void chrome.runtime.sendMessage({ observed }).catch(() => stopRecording());

const newKey = (): string => `${Date.now()} ${Math.random()}`;

/** The reading comes first: it is what makes a guessed control one. */
function look(find: () => HTMLElement): { element: Described; el: HTMLElement; lines: string[] } {
  flush?.();
  const { lines } = snapshot();
  const el = find();
  const { handle, ...element } = describe(controlOf(el).handle);
  const namesakes = lines
    .flatMap(controlsIn)
    .filter(({ role, name }) => sameKind(role, element.role) && fold(name) === fold(element.name));
  const [meaning] = meanings([...new Set([handle, ...namesakes.map((control) => control.handle)])]);
  const described = { ...element, ref: 0, setting: settingOf(handle), meaning: { ...meaning, login: asksForLogin() } };
  return { element: described, el, lines };
}

function record(deed: Omit<Deed, "before">, lines: string[]): void {
  const key = newKey();
  typing = undefined;
  tell({ key, deed });
  const timer = setTimeout(() => flush?.(), EFFECT_MS);
  flush = () => {
    clearTimeout(timer);
    flush = undefined;
    const before = new Set(lines);
    const fresh = snapshot().lines.filter((line) => !before.has(line) && controlsIn(line).length === 0);
    tell({ key, shows: fresh.slice(0, MAX_SHOWN).map((line) => line.replace(/^#+ /, "")) });
  };
}

/** A menu may act, and be gone, before the button comes up again. */
function onPointer(event: PointerEvent | MouseEvent): void {
  const touched = "pointerType" in event && event.pointerType === "touch";
  const hit = elementAt(event.clientX, event.clientY);
  if (event.button !== 0 || touched !== (event.type === "click") || !hit) return;
  const { element, el, lines } = look(() => controlAround(hit));
  const onlyFocuses = VALUED.has(element.role) && el.matches("input:not([readonly]),select,textarea,[contenteditable]");
  if (!onlyFocuses && element.role !== "page") record({ do: "click", elements: [element] }, lines);
}

function onInput(event: Event): void {
  const el = focusedElement()?.isContentEditable ? focusedElement() : (event.composedPath()[0] as HTMLElement);
  const field = el?.matches("input,select,textarea") || el?.isContentEditable ? el : focusedElement();
  if (!field || field.matches("[type=checkbox],[type=radio]")) return;
  if (typing?.el !== field) typing = { el: field, key: newKey(), element: look(() => field).element };
  const { key, element } = typing;
  // What is typed may show only now that it is a card's number.
  const secret = element.meaning?.secret || meanings([controlOf(field).handle])[0]?.secret;
  // biome-ignore lint/performance/useDomNodeTextContent: only this keeps an editor's line breaks
  const value = field.isContentEditable ? field.innerText.trim() : currentValue(field);
  const verb = is(field, "select") ? "select" : element.role === "file" ? "upload" : "fill";
  const elements = [{ ...element, meaning: { ...element.meaning, secret } }];
  tell({ key, deed: { do: secret ? "fill" : verb, elements, value: secret ? "" : value } });
}

function onKey(event: KeyboardEvent): void {
  const el = focusedElement();
  if (!el || event.isComposing || (!STEERING_KEYS.test(event.key) && event.key !== " ")) return;
  const chord = [event.ctrlKey && "Control", event.metaKey && "Meta", event.key].filter(Boolean).join("+");
  const inProse = is(el, "textarea") || el.isContentEditable;
  if (is(el, "select") || (takesTyping(el) && chord === " ") || (inProse && /^(Enter|Arrow)/.test(chord))) return;
  const { element, lines } = look(() => el);
  const presses = TOGGLES.has(element.role) ? chord === " " : /^(button|link)$/.test(element.role);
  if (presses && /^(Enter| )$/.test(chord)) record({ do: "click", elements: [element] }, lines);
  else if (chord === "Escape" || (chord !== " " && element.role !== "page"))
    record({ do: "press", elements: [element], value: chord }, lines);
}

/** A page cannot add steps: only what the user does counts. */
function byUser<E extends Event>(handle: (event: E) => void): (event: E) => void {
  return (event) => {
    if (event.isTrusted && (event.target as Element).localName !== OVERLAY_TAG) handle(event);
  };
}

export function startRecording(): void {
  if (stop || !document.documentElement) return;
  const undo = [
    intercept(["pointerdown", "click"], byUser(onPointer)),
    intercept(["input"], byUser(onInput)),
    intercept(["keydown"], byUser(onKey)),
    ...(window === top ? [showNote(chrome.i18n.getMessage("overlayRecording"), "recording")] : []),
  ];
  stop = () => {
    for (const step of undo) step();
  };
}

export function stopRecording(): void {
  stop?.();
  flush?.();
  stop = typing = undefined;
}
