// What the controls of a list's items share, where their names differ.
import { fold, type Handle } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { lineage, parentOf } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { roleOf } from "../dom/roles";
import { releasedName } from "../read/released-names";

const tagsOf = (el: HTMLElement): string =>
  lineage(el)
    .slice(0, 8)
    .map((at) => (at.matches("td,th") ? `td${(at as HTMLTableCellElement).cellIndex}` : at.localName))
    .join("<");

const classesOf = (el: HTMLElement | null): string =>
  [...(el?.classList ?? [])]
    .slice(0, 6)
    .map((name) => name.replace(/\d+|\|/g, ""))
    .join(" ");

/** Where no tag marks a list, tags alone fit half the page. Then the classes of the control and its parent follow. */
export function shapeOf(el: HTMLElement): string {
  const tags = tagsOf(el);
  return /\b(li|tr|article)\b/.test(tags) ? tags : [tags, classesOf(el), classesOf(parentOf(el))].join("|");
}

/** One class in common is enough, since the others may be states. */
export function areAlike(shape: string, other: string): boolean {
  const others = other.split("|");
  return shape.split("|").every((part, i) => part.split(" ").some((name) => others[i]?.split(" ").includes(name)));
}

const namesOf = (el: HTMLElement): string[] => [controlOf(el).name, releasedName(el, roleOf(el))].map(fold);

/** An older shape has only tags. Where those fit several kinds of control, the one that has the name decides. */
export function withShape(handles: Handle[], shape: string, name: string): Handle[] {
  const fitting = handles
    .map((handle) => ({ handle, el: elementOf(handle) }))
    .map((control) => ({ ...control, shape: shapeOf(control.el) }))
    .filter((control) => areAlike(shape, control.shape));
  const example = fitting.find(({ el }) => namesOf(el).includes(fold(name)));
  const whole = shape.includes("|") ? shape : ((example ?? fitting[0])?.shape ?? shape);
  const alike = fitting.filter((control) => areAlike(whole, control.shape));
  if (!example && alike.length < fitting.length)
    throw new Refusal("not_found", "Several kinds of control could be meant.");
  return alike.map(({ handle }) => handle);
}
