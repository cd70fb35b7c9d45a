// Finds the way through a pop-up calendar to a date, one click at a time.

import { type Control, type Handle, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { is, lineage, parentOf, queryAll } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { CONTROL_SELECTOR, isDisabled, reacts, takesTyping } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { currentValue } from "../read/states";
import { showsDates } from "./date-words";
import { monthNamed, pageLanguages } from "./dates";
import { isExpanded, layerOf } from "./widget";

const FORWARD = /next|forward|suiv|pr[oó]xim|right|^[›>→▶]$/i;
const BACKWARD = /prev|back|pr[eé]c|anterior|left|^[‹<←◀]$/i;
const BY_YEARS = /year|ann[eé]e|\bano\b|double|super|decade|[«»]/i;

const CONFIRMS = /^(ok|apply|done|confirm|appliquer|valider|confirmer|aplicar|confirmar)$/i;

/** The days of the calendars that showed before the field was clicked, which are not its own. */
let bystanders = new WeakSet<Element>();

/** Each run of elements that count from 1 to at least 28. */
function monthGrids(): HTMLElement[][] {
  const numbers = queryAll("*").filter(
    (el) => el.childElementCount === 0 && /^\s*\d{1,2}\s*$/.test(el.textContent) && isVisible(el),
  );
  const runs: HTMLElement[][] = [];
  for (const el of numbers) {
    const day = Number(el.textContent);
    if (day === 1) runs.push([el]);
    else if (day === (runs.at(-1)?.length ?? Number.NaN) + 1) runs.at(-1)?.push(el);
  }
  return runs.filter((days) => days.length >= 28 && days.length <= 31 && !days.some((day) => bystanders.has(day)));
}

/** Says whether the field's calendar is open already. A field that takes typing need not have one. */
export function beforeCalendar(handle: Handle): boolean {
  const el = elementOf(handle);
  bystanders = new WeakSet();
  const days = monthGrids().flat();
  if (days.length > 0 && isExpanded(el)) return true;
  if (takesTyping(el) && !el.matches("[readonly]")) bystanders = new WeakSet(days.filter((day) => !layerOf(day, el)));
  return false;
}

export const isCalendarOpen = (): boolean => monthGrids().length > 0;

const RANGE_MARKS = "[class*=range i],[data-selection-start],[data-range-start]";

/** Whether the open calendar shows a sign of taking more than one day. Others may stay open too. */
export function takesMoreDays(field: Handle): boolean {
  const el = elementOf(field);
  const marked = (day: HTMLElement) =>
    lineage(day)
      .slice(0, 3)
      .some((at) => at.matches(RANGE_MARKS));
  const lacksEnd = /\s(-|–|~|to)\s*$/.test(currentValue(el));
  const days = monthGrids().flat();
  return days.length > 0 && (lacksEnd || days.some(marked));
}

/** The month that a grid shows, counted from year 0, and the smallest element that holds both. */
function monthOf(days: HTMLElement[]): { month: number; box: HTMLElement } | undefined {
  const weekday = (el: HTMLElement) => el.matches("th[scope=col],[role=columnheader],[class*=dow],[class*=weekday]");
  for (let box = days[0] && parentOf(days[0]); box && box !== document.body; box = parentOf(box)) {
    const chosen = queryAll("select,input", box).map(currentValue);
    const text = [...chosen, textOf(box, { skip: weekday })].join(" ");
    const [month, year] = [monthNamed(text, pageLanguages()), /\b\d{4}\b/.exec(text)?.[0]];
    if (month && year) return { month: Number(year) * 12 + month - 1, box };
  }
  return undefined;
}

function arrowNear(start: HTMLElement, way: RegExp): HTMLElement | undefined {
  const data = (el: HTMLElement) => Object.values(el.dataset ?? {});
  const clues = (el: HTMLElement) => [
    el.ariaLabel,
    el.title,
    el.getAttribute("class"),
    el.textContent.trim(),
    ...data(el),
  ];
  const points = (el: HTMLElement) =>
    el.textContent.length < 30 &&
    !/^\s*\d+\s*$/.test(el.textContent) &&
    clues(el).some((clue) => way.test(clue ?? "")) &&
    !clues(el).some((clue) => BY_YEARS.test(clue ?? ""));
  for (let box: HTMLElement | null = start, up = 0; box && box !== document.body && up < 5; box = parentOf(box), up++) {
    const arrows = queryAll("*", box).filter((el) => points(el) && isVisible(el));
    const arrow = arrows.find((el) => el.matches(CONTROL_SELECTOR) || reacts(el)) ?? arrows[0];
    if (arrow) return arrow;
  }
  return undefined;
}

/** Of buttons with no words over a grid, the months' are the two that are next to its title. */
function arrowByPlace(box: HTMLElement, firstDay: HTMLElement, forward: boolean): HTMLElement | undefined {
  const { left, width } = box.getBoundingClientRect();
  const isOver = (el: HTMLElement) => el.getBoundingClientRect().bottom <= firstDay.getBoundingClientRect().top;
  const isRight = (el: HTMLElement) => el.getBoundingClientRect().left > left + width / 2;
  const arrows = queryAll("button,[role=button]", box).filter((el) => !textOf(el) && isVisible(el) && isOver(el));
  return forward ? arrows.find(isRight) : arrows.findLast((el) => !isRight(el));
}

export interface CalendarStep {
  click: Control;
  /** How many months away the date still is. At 0, the click is on its day. */
  away: number;
}

/** The next click in the open calendar that is nearest to a field. `date` is like 2027-03-04. */
export function calendarStep(field: string, date: string): CalendarStep | null {
  const [year = 0, month = 0, day = 0] = date.split("-").map(Number);
  const wanted = year * 12 + month - 1;
  const origin = elementOf(field).getBoundingClientRect();
  const distance = (el: HTMLElement) => {
    const { x, y } = el.getBoundingClientRect();
    return Math.hypot(x - origin.x, y - origin.y);
  };
  const shown = monthGrids()
    .flatMap((days) => [monthOf(days)].flatMap((found) => (found ? [{ ...found, days }] : [])))
    .sort((a, b) => distance(a.box) - distance(b.box));
  const cell = shown.find((grid) => grid.month === wanted)?.days[day - 1];
  if (cell && isDisabled(cell.closest("button") ?? cell))
    throw new Refusal("fill", `The calendar does not offer ${quote(date)}.`).because({
      key: "option_disabled",
      value: date,
    });
  if (cell) return { click: controlOf(cell), away: 0 };
  const [nearest] = shown;
  if (!nearest) return null;
  const { box, days } = nearest;
  const forward = wanted > nearest.month;
  const arrow = arrowNear(box, forward ? FORWARD : BACKWARD) ?? arrowByPlace(box, days[0] ?? box, forward);
  if (!arrow || wanted === nearest.month) throw new Refusal("fill", `The calendar does not reach ${quote(date)}.`);
  return { click: controlOf(arrow), away: Math.abs(wanted - nearest.month) };
}

/** The button with which an open calendar hands over what was picked in it. */
export function calendarButton(field: Handle): Control | null {
  const day = monthGrids()[0]?.[0];
  const layer = day && layerOf(day, elementOf(field));
  const buttons = layer ? queryAll("button,[role=button]", layer) : [];
  const button = buttons.find((el) => CONFIRMS.test(textOf(el)) && isVisible(el) && !isDisabled(el));
  return button ? controlOf(button) : null;
}

/** The input for a range's end, where that has one of its own on the same line. */
function endOf(el: HTMLElement): HTMLElement | undefined {
  const inputsIn = (at: HTMLElement) => queryAll("input", at).filter((input) => takesTyping(input) && isVisible(input));
  const inputs = lineage(el)
    .slice(1, 6)
    .map(inputsIn)
    .find((found) => found.length > 1);
  return inputs?.length === 2 && inputs[0] === el ? inputs[1] : undefined;
}

export function datesShown(field: Handle, dates: string[]): { value: string; holds: boolean } {
  const el = elementOf(field);
  const shows = (text: string) => showsDates(text, dates, pageLanguages());
  const own = currentValue(el);
  const end = dates.length > 1 && is(el, "input") && !shows(own) ? endOf(el) : undefined;
  const value = end && currentValue(end) ? `${own} – ${currentValue(end)}` : own;
  return { value, holds: shows(value) };
}
