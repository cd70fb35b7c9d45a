// Sets selects, sliders and date fields. Their pickers lie outside the page, where no input can be sent, so the value
// is put in silently and the worker presses keys that land on it: the page then sees one trusted change. Every other
// event of those keys is kept from it. Where the keys do not land, the change is announced by script.

import { bestMatches, type Handle, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { intercept, is } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { EXAMPLES, nativeValue, pageLanguages } from "./dates";
import { listed, noSuchOption, sameOption } from "./option-words";

const STAGE_MS = 3000;

export interface Staged {
  keys: string[];
  /** What the field should show afterwards. */
  expected: string;
  /** The names of the options that were picked. */
  options?: string[];
}

let finish = (): void => {};

export function announce(el: Element): void {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

function stage(el: HTMLElement, prime: () => void, set: () => void, isSet: () => boolean): void {
  let [primed, seen] = [false, false];
  el.blur(); // which ends a select's type-ahead
  el.focus({ preventScroll: true });
  const stopKeys = intercept(["keydown", "keypress", "keyup"], (event) => {
    event.stopImmediatePropagation();
    if (!primed && event.type === (is(el, "select") ? "keypress" : "keydown")) {
      primed = true;
      prime();
    }
  });
  const screen = (event: Event): void => {
    if (isSet()) seen = true;
    else event.stopImmediatePropagation();
  };
  // "change" does not leave a shadow root.
  const stops = [stopKeys, intercept(["input", "change"], screen), intercept(["change"], screen, el.getRootNode())];
  const release = (): void => {
    for (const stop of stops) stop();
  };
  setTimeout(release, STAGE_MS);
  finish = () => {
    release();
    if (seen) return;
    set();
    announce(el);
  };
}

export function commitStaged(): void {
  const staged = finish;
  finish = () => {};
  staged();
}

function optionsFor(el: HTMLSelectElement, wanted: string, exact: boolean): HTMLOptionElement[] {
  const options = [...el.options].filter((option) => !option.hidden);
  const labels = (list: HTMLOptionElement[]) => list.map((option) => option.label);
  const same = options.find((option) => option.label === wanted) ?? options.find((option) => option.value === wanted);
  const alike = exact
    ? options.filter((option) => sameOption(option.label, wanted))
    : bestMatches(options, wanted, (option) => option.label);
  const matches = same ? [same] : alike;
  const [match] = matches;
  if (!match && el.multiple && wanted.includes(","))
    return wanted.split(",").flatMap((one) => optionsFor(el, one.trim(), exact));
  if (!match || new Set(labels(matches)).size > 1) {
    throw noSuchOption(wanted, labels(matches), labels(options));
  }
  if (match.matches(":disabled"))
    throw new Refusal("fill", `The option ${quote(match.label)} is disabled.`).because({
      key: "option_disabled",
      value: match.label,
    });
  return [match];
}

function stageSelect(el: HTMLSelectElement, wanted: string, exact: boolean): Staged {
  const chosen = optionsFor(el, wanted, exact);
  const [first] = chosen;
  const expected = first?.label ?? "";
  const isSet = () => chosen.every((option) => option.selected);
  const options = chosen.map((option) => option.label);
  if (!first || isSet()) return { keys: [], expected, options };
  const prime = () => {
    el.selectedIndex = (first.index + el.length - 1) % el.length;
  };
  const set = () => {
    for (const option of chosen) option.selected = true;
  };
  stage(el, prime, set, isSet);
  return { keys: el.multiple ? [] : [...expected].slice(0, 1), expected, options };
}

function stageInput(el: HTMLInputElement, text: string): Staged {
  const probe = el.cloneNode() as HTMLInputElement;
  const wanted = nativeValue(el.type, text.trim(), pageLanguages());
  probe.value = wanted;
  const expected = probe.value;
  if (text.trim() ? !wanted || !expected : expected) {
    throw new Refusal("fill", `${quote(text)} does not fit this field. Write it like ${EXAMPLES[el.type]}.`);
  }
  if (el.type === "range" && Number(expected) !== Number(wanted)) {
    throw new Refusal("fill", `The slider cannot be ${wanted}. The nearest value is ${expected}.`);
  }
  if (probe.validity.rangeOverflow || probe.validity.rangeUnderflow) {
    throw new Refusal("fill", `The field refuses ${expected}: ${probe.validationMessage}`);
  }
  const set = () => {
    el.value = expected;
  };
  if (el.value === expected) return { keys: [], expected };
  stage(el, set, set, () => el.value === expected);
  if (el.type === "color" || !expected) return { keys: [], expected };
  const atTop = el.type === "range" ? expected === (el.max || "100") : expected === el.max;
  return { keys: atTop ? ["ArrowDown", "ArrowUp"] : ["ArrowUp", "ArrowDown"], expected };
}

export function stageValue(handle: Handle, value: string, exact: boolean): Staged {
  const el = elementOf(handle);
  return is(el, "select") ? stageSelect(el, value, exact) : stageInput(el as HTMLInputElement, value);
}

export function optionNames(handle: Handle): string {
  return listed(
    [...(elementOf(handle) as HTMLSelectElement).options].map((option) => option.label),
    60,
  );
}
