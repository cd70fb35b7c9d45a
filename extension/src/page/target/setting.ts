// Describes what surrounds an element, for the hub's gate: the control that a click lands on, and the form.

import type { Form, FormField, Setting } from "../../gen/link/types.gen";
import { clip, type Handle, tidy } from "../../shared/markup";
import { is, isFrame, lineage, queryAll } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { autocompleteOf, FIELDS, isOn, roleOf, takesTyping } from "../dom/roles";
import { isVisible } from "../dom/visibility";
import { factsOf } from "../facts/facts";
import { BUTTONS } from "../facts/parts";
import { nameOf } from "../read/names";
import { isSecret } from "../read/secrets";
import { currentValue } from "../read/states";
import { describe } from "./find-element";

const EDITORS = '[contenteditable]:not([contenteditable="false"])';
const PRESSED = `${BUTTONS},a[href],[role=link],[role=menuitem]`;
/** How far above an element its group of fields may begin, where there is no form. */
const GROUP_DEPTH = 6;
/** More elements than this are a part of the page, not a group, and too many to search for shadow roots at each click. */
const GROUP_SIZE = 500;
const MAX_FIELDS = 150;
const MAX_VALUE = 2000;
const DOTS = "••••";

const named = (el: HTMLElement): string => nameOf(el, roleOf(el));

const isSmall = (el: HTMLElement): boolean => el.getElementsByTagName("*").length <= GROUP_SIZE;

const inside = (root: HTMLElement, selector: string): HTMLElement[] =>
  isSmall(root) ? queryAll(selector, root) : [...root.querySelectorAll<HTMLElement>(selector)];

const isField = (el: HTMLElement): boolean =>
  (el.matches(`${FIELDS},${EDITORS}`) || takesTyping(el)) && !el.matches(BUTTONS);

const submits = (el: Element): el is HTMLButtonElement | HTMLInputElement =>
  (is(el, "button") || is(el, "input")) && /^(submit|image)$/.test(el.type) && el.form !== null;

function shownValue(el: HTMLElement, name: string): string {
  const on = isOn(el);
  if (on !== undefined) return on ? "✓" : "";
  const value = currentValue(el);
  // Chrome keeps a password that it has filled in from scripts until the first click.
  if (el.matches(":autofill") && value === "") return DOTS;
  return value && isSecret(el, name) ? DOTS : clip(tidy(value), MAX_VALUE);
}

function describeField(el: HTMLElement): FormField {
  const key = `${el.getAttribute("name") ?? ""} ${el.id}`.trim();
  if (isFrame(el)) return { name: tidy(el.title), key, type: "frame" };
  const name = named(el);
  const type = is(el, "input") ? el.type : el.isContentEditable ? "editor" : el.localName;
  return { name, key, type, autocomplete: autocompleteOf(el) || undefined, value: shownValue(el, name) };
}

/** As filling has it, a label or a wrapper around one field stands for that field. */
function fieldOf(el: HTMLElement): HTMLElement | undefined {
  if (isField(el)) return el;
  if (el === document.body || el.matches(PRESSED)) return undefined;
  const inner = is(el, "label") ? [el.control] : queryAll(`${FIELDS},${EDITORS}`, el).filter(isVisible);
  return inner.length === 1 && inner[0] && isField(inner[0]) ? inner[0] : undefined;
}

function pressedBy(el: HTMLElement): HTMLElement {
  const box = el.getBoundingClientRect();
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const inMiddle = queryAll(PRESSED, el).findLast((inner) => {
    const { left, right, top, bottom } = inner.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  });
  if (inMiddle || isField(el)) return inMiddle ?? el;
  const around = lineage(el).find((at) => at.matches(`${PRESSED},label`));
  return (around && is(around, "label") ? around.control : around) ?? el;
}

/** A form's fields and buttons, and the button that Enter presses. */
function membersOf(root: HTMLElement): { members: HTMLElement[]; button?: HTMLElement } {
  const form = is(root, "form") ? root : undefined;
  // A field named "elements" or "action" hides the form's own property.
  const listed: HTMLElement[] = form
    ? ([...Reflect.get(HTMLFormElement.prototype, "elements", form)] as HTMLElement[])
    : [];
  const members = [...new Set([...listed, ...inside(root, `${FIELDS},${EDITORS},${BUTTONS},iframe`)])];
  const buttons = members.filter((el) => el.matches(BUTTONS));
  return { members, button: buttons.find(submits) ?? buttons.findLast(isVisible) };
}

function describeForm(root: HTMLElement, pressed: HTMLElement, members: HTMLElement[], button?: HTMLElement): Form {
  const form = is(root, "form") ? root : undefined;
  const sender = submits(pressed) ? pressed : button;
  const diverted = sender && submits(sender) && sender.hasAttribute("formaction") ? sender.formAction : undefined;
  const fields = members.filter((el) => (isField(el) || isFrame(el)) && isVisible(el)).slice(0, MAX_FIELDS);
  return {
    action: form && (diverted ?? Reflect.get(HTMLFormElement.prototype, "action", form)),
    button: button && named(button),
    fields: fields.map(describeField),
  };
}

function formAround(el: HTMLElement): HTMLElement | undefined {
  const line = lineage(el);
  const form = (el as HTMLInputElement).form ?? line.find((at) => is(at, "form"));
  if (form instanceof HTMLFormElement) return form;
  const wanted = isField(el) ? BUTTONS : `${FIELDS},${EDITORS},iframe`;
  return line
    .slice(1, GROUP_DEPTH + 1)
    .filter(isSmall)
    .find((at) =>
      queryAll(wanted, at).some(
        (other) => other !== el && isVisible(other) && (isField(el) || !other.matches(BUTTONS)),
      ),
    );
}

export function settingOf(handle: Handle): Setting {
  const el = elementOf(handle);
  if (el === document.body && !el.isContentEditable) return {};
  const [pressed, field] = [pressedBy(el), fieldOf(el)];
  const root = formAround(pressed === el ? (field ?? el) : pressed);
  const { members = [], button } = root ? membersOf(root) : {};
  const control = field && !pressed.matches(PRESSED) ? (button ?? field) : pressed;
  return {
    reaches: pressed === el || pressed === field ? undefined : named(pressed),
    submits: submits(pressed),
    field: field && describeField(field),
    form: root && describeForm(root, pressed, members, button),
    facts: factsOf(control, root, field),
  };
}

/** An element and its setting, as of one moment. */
export const forGate = (handle: Handle) => ({ ...describe(handle), setting: settingOf(handle) });

/** What a picture of this frame could show as text, and where its links lead. */
export function exposed(): { text: string; links: string[] } {
  const inShadows = queryAll("*").filter((el) => el.parentNode instanceof ShadowRoot);
  const values = queryAll("input:not([type=password],[type=hidden]),textarea").map(currentValue);
  // biome-ignore lint/performance/useDomNodeTextContent: only what is drawn can be in a picture
  const texts = [document.body, ...inShadows].map((el) => el?.innerText ?? "");
  const links = queryAll("a[href]").map((link) => String((link as HTMLAnchorElement).href));
  return { text: [...values, ...texts].join("\n"), links };
}
