// Controls that can be worked although they are not to be seen now.
import { flatDescendants, lineage } from "../dom/dom";
import { type Trigger, triggerOf } from "../dom/hover";
import { CONTROL_SELECTOR, roleOf, TOGGLES, takesTyping } from "../dom/roles";
import { concealment, isVisible } from "../dom/visibility";
import { isControl } from "./clickables";
import { isReleased } from "./released";

/** Smaller than this, a box is no editor and no select. */
const LEAST_BOX = 16;

/** How an element hides itself, in the words of `triggerOf`. */
function hiding(el: HTMLElement): string | undefined {
  const style = getComputedStyle(el);
  const parent = lineage(el)[1];
  const invisible = style.visibility !== "visible" && (!parent || getComputedStyle(parent).visibility === "visible");
  return concealment(el, style) ?? (invisible ? "invisible" : undefined);
}

/** An empty date field may show its label in place of its sections until it has the focus. */
function blankSections(el: HTMLElement): HTMLElement[] {
  const inField = el.parentElement?.matches("[role=group]") && getComputedStyle(el).pointerEvents !== "none";
  return inField ? [...el.querySelectorAll<HTMLElement>("[role=spinbutton]")] : [];
}

/** The controls that come out with a hidden element, when the pointer or the focus comes near it. */
export function latentControls(el: HTMLElement, hidden: string): HTMLElement[] {
  if (isReleased() || !(isControl(el) || el.querySelector(CONTROL_SELECTOR) || el.matches("[class*=action i]")))
    return [];
  const sections = hidden === "transparent" ? blankSections(el) : [];
  if (sections.length > 1) return sections;
  if (!triggerOf(el, hidden)) return [];
  const controls = [el, ...flatDescendants(el)].filter(isControl);
  const isOutermost = (control: HTMLElement) =>
    !controls.some((other) => other !== control && roleOf(other) && other.contains(control));
  const hidesItself = (control: HTMLElement) => {
    const line = lineage(control);
    return line.slice(0, line.indexOf(el)).some((at) => getComputedStyle(at).display === "none");
  };
  const isBar = (control: HTMLElement) => !roleOf(control) && control.querySelector(CONTROL_SELECTOR) !== null;
  // The anchor beside a heading leads only to that heading.
  const isAnchor = (control: HTMLElement) => control.matches(":is(h1,h2,h3,h4,h5,h6,dt) a[href^='#']");
  return controls.filter(
    (control) => isOutermost(control) && !hidesItself(control) && !isBar(control) && !isAnchor(control),
  );
}

/** What brings out a control that is hidden, by itself or with a bar around it. */
export function triggerAround(el: HTMLElement): Trigger | undefined {
  const outermost = lineage(el).findLast(hiding);
  const trigger = outermost && triggerOf(outermost, hiding(outermost) ?? "");
  return trigger && (trigger.byFocus || isVisible(trigger.host)) ? trigger : undefined;
}

/** A painted editor, or a select's search, takes its keys through a field that it keeps out of sight in its own box. */
export function isKeySink(el: HTMLElement): boolean {
  if (isReleased() || !el.matches("textarea,input,[role=textbox]") || el.tabIndex < 0) return false;
  if (el.matches("[aria-hidden=true],:disabled") || (!takesTyping(el) && roleOf(el) !== "textbox")) return false;
  const own = el.getBoundingClientRect();
  const around = lineage(el).slice(1, 4);
  const box = around.find((at) => Math.min(at.offsetWidth, at.offsetHeight) >= LEAST_BOX);
  if (!box || box.matches("body,main,form") || !isVisible(box)) return false;
  const { left, right, top, bottom } = box.getBoundingClientRect();
  const inside = own.left >= left - 1 && own.left <= right && own.top >= top - 1 && own.top <= bottom;
  // A trap for robots sits among a form's other fields, or has nothing drawn over it.
  const others = [...box.querySelectorAll<HTMLElement>("input,textarea,select,[role=textbox]")];
  const isDrawnBox = box.childElementCount > 1 || box !== around[0] || el.hasAttribute("role");
  return (
    inside && isDrawnBox && !others.some((other) => other !== el && other.ariaHidden !== "true" && isVisible(other))
  );
}

/** A native field that is made invisible under its own decoration can still be worked. */
export function isDecorated(el: HTMLElement, hidden: string): boolean {
  const role = el.matches("input,select") ? roleOf(el) : "";
  const usual =
    TOGGLES.has(role) || /^(file|slider|combobox)$/.test(role) || (role === "select" && hidden === "transparent");
  return (usual || isKeySink(el)) && el.checkVisibility({ visibilityProperty: true });
}
