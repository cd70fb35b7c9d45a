// What a control shows of itself, beside its name.

import type { Facts } from "../../gen/link/types.gen";
import { clip, tidy } from "../../shared/markup";
import { is, lineage, referenced } from "../dom/dom";
import { FIELDS, roleOf } from "../dom/roles";
import { textOf } from "../dom/text";
import { wordsIn } from "../read/markup-words";
import { nameOf } from "../read/names";
import { BUTTONS, classesOf, DIALOGS, firstAttribute, sizeOf } from "./parts";

const MAX_MARKS = 600;
const MARKING = ["id", "name", "class", "icon", "alt", "data-icon", "data-lucide", "data-testid", "data-action"];
const HANDLERS = ["onclick", "ng-click", "wire:click", "phx-click", "@click", "x-on:click"];
const STYLING = ["class", "color", "variant", "kind", "tone", "appearance", "data-variant", "data-color", "data-tone"];
const DANGER = /danger|destructive|negative|critical|(btn|button|color|contained)-*(error|warn\b|alert)/i;
const NAVIGATION = "nav,[role=navigation],[role=tablist],[role=tree],thead,th:not([scope=row]),[role=columnheader]";
const TOGGLERS = ["data-toggle", "data-bs-toggle"];
const TARGETS = ["data-target", "data-bs-target", "data-modal", "data-modal-target", "data-modal-id", "aria-controls"];

const lastPart = (address: string | null): string =>
  address?.startsWith("data:") ? "" : (address?.split(/[/#]/).pop() ?? "");

function marksOf(control: HTMLElement): string {
  const parts = [control, ...[...control.querySelectorAll("*")].slice(0, 8)];
  const marks = parts.flatMap((el) => [
    ...MARKING.map((name) => el.getAttribute(name)),
    el.matches("img,use,input") ? lastPart(firstAttribute(el, ["src", "href", "xlink:href"]) ?? null) : "",
  ]);
  const code = firstAttribute(control, HANDLERS)?.replace(/(["'`]).*?\1/g, "") ?? "";
  const value = is(control, "button") ? control.value : "";
  return clip(tidy([...marks, value, ...(code.match(/[\w$]+(?=\(|$)/g) ?? [])].join(" ")), MAX_MARKS);
}

function isRed(color: string): boolean {
  const [first = 0, second = 0, third = 0, alpha = 1] = (color.match(/[\d.]+/g) ?? []).map(Number);
  if (alpha < 0.5) return false;
  if (color.startsWith("oklch")) return second > 0.15 && third > 10 && third < 35;
  return color.startsWith("rgb") && first > 135 && second < first * 0.42 && third < first * 0.45;
}

function styleOf(control: HTMLElement): Facts["style"] {
  const host = (control.getRootNode() as ShadowRoot).host;
  const styling = [control, host].flatMap((el) => STYLING.map((name) => el?.getAttribute(name))).join(" ");
  // A utility class such as aria-invalid:border-destructive is for another state.
  if (DANGER.test(styling.replace(/\S+:\S+/g, ""))) return "danger";
  const { backgroundColor, color } = getComputedStyle(control);
  return isRed(backgroundColor) || isRed(color) || /\b(bg|text|btn|button)-+red\b/.test(styling) ? "red" : undefined;
}

function opens(control: HTMLElement): boolean {
  if (/^(dialog|menu|true|listbox)$/.test(control.ariaHasPopup ?? "")) return true;
  if (/^(modal|dropdown)$/.test(firstAttribute(control, TOGGLERS) ?? "")) return true;
  const id = firstAttribute(control, [...TARGETS, "popovertarget", "commandfor"])?.replace(/^#/, "");
  const target = id ? document.getElementById(id) : null;
  return !!target?.matches(`${DIALOGS},.modal,[popover]`) && !target.checkVisibility();
}

/** The field whose box a button shares, with no other button that has words. */
function fieldBeside(control: HTMLElement): HTMLInputElement | undefined {
  const box = lineage(control)
    .slice(1, 4)
    .find((at) => sizeOf(at) < 25 && at.querySelector(FIELDS));
  const fields = box?.querySelectorAll<HTMLInputElement>(FIELDS);
  return fields?.length === 1 && control.matches(BUTTONS) ? fields[0] : undefined;
}

export function looksOf(control: HTMLElement): Facts {
  const isField = control.matches(FIELDS) || control.isContentEditable;
  const shown = control.matches("[aria-label],[aria-labelledby]") && !isField ? textOf(control, { limit: 100 }) : "";
  const tooltip = firstAttribute(control, ["title", "data-tooltip", "data-tooltip-content", "data-original-title"]);
  const folds = control.matches("[aria-expanded],summary");
  // A class is no name, but it may be all that gives a nameless control away.
  const hint = isField || nameOf(control, roleOf(control)) ? "" : wordsIn(classesOf(control));
  return {
    says: [shown, tooltip ?? "", hint].filter(Boolean).map((text) => clip(tidy(text), 100)),
    marks: marksOf(control),
    style: styleOf(control),
    opens: opens(control) || (folds && referenced(control, "aria-controls").length > 0) || control.matches("summary"),
    toggles: folds || control.hasAttribute("aria-pressed"),
    navigation: control.closest(NAVIGATION) !== null || control.hasAttribute("aria-current"),
    wordless: !is(control, "input") && !/\p{L}/u.test(control.textContent.replace(/\bvisibility\w*/, "")),
    part_of: fieldBeside(control)?.type,
  };
}
