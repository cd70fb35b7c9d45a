// The values that a form holds in widgets, where no visible field has them.

import type { FormField } from "../../gen/link/types.gen";
import { clip, tidy } from "../../shared/markup";
import { is, lineage } from "../dom/dom";
import { FIELDS, isOn, roleOf } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { labelsOf } from "../read/label-text";
import { nameOf } from "../read/names";
import { isSecret } from "../read/secrets";
import { currentValue } from "../read/states";
import { BUTTONS, sizeOf } from "./parts";

const MAX_PICKERS = 40;
const MAX_VALUE = 300;
const WIDGET_SIZE = 80;
const DRAWN =
  ":is([role=combobox],[aria-haspopup=listbox],[role=radio],[role=checkbox],[role=switch],[role=slider]):not(input)";
const CANDIDATES = `select,input[type=hidden],input:checked,input[role=combobox],${DRAWN}`;

type Picked = { box: HTMLElement; value: string };

const shownIn = (box: HTMLElement): string =>
  textOf(box, {
    limit: MAX_VALUE,
    skip: (inner) => inner.matches("label,legend,button,[role=listbox],[role=status],[aria-live]"),
  });

/** What a widget draws around its hidden input or its empty search box: the chosen item, or a row of chips. */
function drawnAround(input: HTMLElement, form: HTMLElement): Picked | undefined {
  for (const box of lineage(input).slice(1, 4)) {
    if (box === form || sizeOf(box) > WIDGET_SIZE || box.querySelector(`:is(${BUTTONS})[type=submit]`)) break;
    const fields = [...box.querySelectorAll<HTMLElement>(FIELDS)].filter((el) => el !== input && isVisible(el));
    if (fields.length > 1 || fields.some(currentValue)) break;
    const value = shownIn(box);
    if (value) return box.checkVisibility() ? { box, value } : undefined;
  }
  return undefined;
}

function pickedIn(el: HTMLElement, form: HTMLElement): Picked | undefined {
  if (el.matches(DRAWN)) {
    const on = isOn(el);
    const value = on === undefined ? currentValue(el) : on ? "✓" : "";
    return isVisible(el) ? { box: el, value } : undefined;
  }
  if (is(el, "input") && el.type === "hidden") return el.value ? drawnAround(el, form) : undefined;
  if (isVisible(el)) return el.matches("input[role=combobox]") && !currentValue(el) ? drawnAround(el, form) : undefined;
  const box = el.parentElement;
  if (!box?.checkVisibility()) return undefined;
  return {
    box: box === form ? ((el.nextElementSibling as HTMLElement) ?? el) : box,
    value: isOn(el) ? "✓" : currentValue(el),
  };
}

function labelOf(el: HTMLElement, box: HTMLElement): string {
  if (!el.matches("[type=hidden]")) return nameOf(el, roleOf(el) || "combobox");
  const around = lineage(box).slice(0, 4);
  const label = labelsOf(el)[0] ?? around.map((at) => at.querySelector("label,legend")).find(Boolean);
  return label && around.some((at) => sizeOf(at) <= WIDGET_SIZE && at.contains(label)) ? textOf(label) : "";
}

export function pickersIn(form: HTMLElement): FormField[] {
  const pickers: FormField[] = [];
  const boxes: HTMLElement[] = [];
  for (const el of [...form.querySelectorAll<HTMLElement>(CANDIDATES)].slice(0, MAX_PICKERS * 5)) {
    const isChoice = isOn(el) !== undefined;
    const picked = !isChoice && boxes.some((box) => box.contains(el)) ? undefined : pickedIn(el, form);
    if (!picked?.value) continue;
    if (!isChoice) boxes.push(picked.box);
    const name = labelOf(el, picked.box);
    const value = isSecret(el, name) ? "••••" : clip(tidy(picked.value), MAX_VALUE);
    pickers.push({ name, key: el.getAttribute("name") ?? undefined, type: isChoice ? "checkbox" : "select", value });
  }
  return pickers.slice(0, MAX_PICKERS);
}
