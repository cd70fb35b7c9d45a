// Whether a select that a page has built itself has taken a choice.
import { type Control, fold, type Handle } from "../../shared/markup";
import { holds, lineage, queryAll } from "../dom/dom";
import { elementOf } from "../dom/handles";
import { isOn } from "../dom/roles";
import { textOf } from "../dom/text";
import { currentValue } from "../read/states";
import { elementsShowing } from "../target/find-element";
import { OPTIONS } from "./options";

/** `ticked` and `unticked` are of an option that is still in view, and has gained or lost a mark. */
export type Evidence = "shown" | "ticked" | "unticked" | "none";

const TICK_CLASS = /(^|[\s_-])(checked|selected|chosen|ticked|on)(\s|$)/;

let before = { ticks: 0, mentions: 0, hidden: "" };

function connected(handle: Handle): HTMLElement | undefined {
  try {
    return elementOf(handle);
  } catch {
    return undefined;
  }
}

/** Counts what could be a tick in an option: a class, a picture, or a style sheet's content. */
function ticksIn(option: HTMLElement): number {
  const item = option.closest<HTMLElement>(`${OPTIONS},a,li`) ?? option;
  const marks = [item, ...item.querySelectorAll("*")].flatMap((el) => {
    const style = getComputedStyle(el);
    if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return [];
    const drawn = ["::before", "::after"].map((part) => !/^(none|normal)$/.test(getComputedStyle(el, part).content));
    return [...drawn, el.matches("svg,img,i,:checked"), TICK_CLASS.test(el.getAttribute("class") ?? "")];
  });
  return marks.filter(Boolean).length;
}

const nameIn = (option: Control): string => option.name.replace(/…$/, "");

function mentionsOf(option: Control): number {
  const picked = connected(option.handle);
  const elsewhere = (el: HTMLElement) => !el.closest(OPTIONS) && !(picked && holds(picked, el));
  return elementsShowing(nameIn(option)).filter(elsewhere).length;
}

const hiddenValues = (): string => queryAll("input[type=hidden]").map(currentValue).join("\n");

export function beforeClickingOption(option: Control): void {
  before = { ticks: ticksIn(elementOf(option.handle)), mentions: mentionsOf(option), hidden: hiddenValues() };
}

/** Whether an option is on already, in a list where a click toggles it. */
export function isTicked(handle: Handle): boolean {
  const option = elementOf(handle);
  return isOn(option) ?? (option.ariaSelected === "true" && option.closest("[aria-multiselectable=true]") !== null);
}

function showsBeside(el: HTMLElement, picked: HTMLElement | undefined, option: Control): boolean {
  const skip = (at: HTMLElement) => at === picked || at.matches(OPTIONS);
  const name = fold(nameIn(option));
  const value = picked && holds(el, picked) ? "" : fold(currentValue(el));
  if (value && (value.includes(name) || name.includes(value))) return true;
  const around = lineage(el)
    .slice(0, 4)
    .filter((at) => at !== document.body && at !== document.documentElement);
  return around.some((at) => fold(textOf(at, { skip })).includes(name));
}

export function evidenceOfChoice(handle: Handle, option: Control): Evidence {
  const picked = connected(option.handle);
  const inView = picked?.checkVisibility({ visibilityProperty: true });
  const gained = picked ? ticksIn(picked) - before.ticks : 0;
  if (picked && (picked.ariaSelected === "true" || isOn(picked))) return "shown";
  if (inView && gained !== 0) return gained > 0 ? "ticked" : "unticked";
  const el = connected(handle);
  if (!el) return "shown"; // the choice replaced the select
  const taken =
    gained > 0 ||
    showsBeside(el, picked, option) ||
    mentionsOf(option) > before.mentions ||
    hiddenValues() !== before.hidden;
  return taken ? "shown" : "none";
}

/** In a dialog, Escape may close more than the menu. */
export const mayEscape = (handle: Handle): boolean =>
  connected(handle)?.closest("dialog,[role=dialog],[aria-modal=true]") === null;
