// Which elements are controls, and of what kind.
import { is } from "./dom";

declare global {
  interface Element {
    /** Set by the worker, through the debugger, on an element with a pointer listener. The page cannot see it. */
    errandListens?: boolean;
  }
}

const ARIA_ROLES = [
  "button link checkbox radio switch tab option treeitem menuitem menuitemcheckbox menuitemradio",
  "textbox searchbox combobox listbox slider spinbutton",
].flatMap((roles) => roles.split(" "));
const ARIA = new Set(ARIA_ROLES);

const INPUT_ROLES: Record<string, string> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  file: "file",
  color: "color",
  date: "date",
  time: "time",
  month: "month",
  week: "week",
  "datetime-local": "datetime",
  search: "searchbox",
  hidden: "",
};

export const FIELDS = "input:not([type=hidden]),select,textarea";
export const CONTROL_SELECTOR = `a[href],button,summary,${FIELDS},${ARIA_ROLES.map((role) => `[role=${role}]`)}`;

/** A slider without ARIA. */
export const SLIDER_HANDLE =
  "[tabindex]:is([class*=slider-handle],[class*=slider-thumb],[class*=slider] > :is(.handle,.thumb))";

export const TOGGLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);
/** Roles whose content is a value and not a name. */
export const VALUED = new Set(
  "textbox searchbox combobox listbox select slider spinbutton file color date time month week datetime".split(" "),
);

export const isEditor = (el: HTMLElement): boolean =>
  el.isContentEditable === true && !el.parentElement?.isContentEditable;

/** The role that markup gives an element, or "" if it gives none. */
export function roleOf(el: HTMLElement): string {
  const tag = el.localName;
  if (tag === "select") return "select";
  const declared = el.getAttribute("role")?.trim().split(" ")[0];
  if (declared && ARIA.has(declared)) return declared;
  if (el.hasAttribute("tabindex") && el.matches(SLIDER_HANDLE)) return "slider";
  if (tag === "a") return el.hasAttribute("href") ? "link" : "";
  if (tag === "button" || tag === "summary") return "button";
  if (tag === "textarea") return "textbox";
  if (is(el, "input")) return INPUT_ROLES[el.type] ?? "textbox";
  return (el.hasAttribute("contenteditable") || tag === "body") && isEditor(el) ? "textbox" : "";
}

export function takesTyping(el: HTMLElement): boolean {
  if (is(el, "input")) return el.type === "search" || !(el.type in INPUT_ROLES);
  return el.localName === "textarea" || el.isContentEditable === true;
}

/** Whether an element without a role has a handler of its own, or is made to be focused or dragged. */
export function reacts(el: HTMLElement): boolean {
  if (el.errandListens) return true;
  if (!el.hasAttributes()) return false;
  if (el.hasAttribute("onclick") || el.getAttribute("draggable") === "true") return true;
  return el.hasAttribute("tabindex") && el.tabIndex >= 0 && !el.matches("[role=tabpanel],[role=region],pre");
}

export const POINTING = new Set(["pointer", "grab", "move"]);

export function isDisabled(el: Element): boolean {
  return el.matches(":disabled") || el.closest("[aria-disabled=true]") !== null;
}

/** The checkbox or radio button that an element is, or that it is drawn in place of. */
export function nativeToggle(el: HTMLElement): HTMLInputElement | undefined {
  const inputs = is(el, "input") ? [el] : el.querySelectorAll("input");
  const only = inputs.length === 1 ? inputs[0] : undefined;
  if (only?.type !== "checkbox" && only?.type !== "radio") return undefined;
  return only === el || !only.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ? only : undefined;
}

/** Whether a toggle is on; undefined for an element that is no toggle. */
export function isOn(el: HTMLElement): boolean | undefined {
  const declared = is(el, "input") ? null : (el.getAttribute("aria-checked") ?? el.getAttribute("aria-pressed"));
  return declared === null ? nativeToggle(el)?.checked : declared === "true";
}

/** A select's search box may call itself a new password, only to keep the browser's own suggestions away. */
export function autocompleteOf(el: HTMLElement): string {
  const declared = el.getAttribute("autocomplete") ?? "";
  return declared === "new-password" && el.matches("[role=combobox]:not([type=password])") ? "off" : declared;
}

/** Whether a link has an address to go to, and is not only something for a script to listen on. */
export const leadsSomewhere = (link: Element): boolean => !/^(#?$|javascript:)/.test(link.getAttribute("href") ?? "");
