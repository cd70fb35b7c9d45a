// Finds the way through a pop-up calendar to a date, one click at a time.

import { type Control, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import { queryAll } from "../dom/dom";
import { controlOf, elementOf } from "../dom/handles";
import { CONTROL_SELECTOR, reacts } from "../dom/roles";
import { textOf } from "../dom/text";
import { isVisible } from "../dom/visibility";
import { currentValue } from "../read/states";
import { monthNamed, nativeValue, pageLanguages } from "./dates";

const FORWARD = /next|forward|suiv|pr[oó]xim|right|^[›>→▶]$/i;
const BACKWARD = /prev|back|pr[eé]c|anterior|left|^[‹<←◀]$/i;
const BY_YEARS = /year|ann[eé]e|\bano\b|double|super|decade|[«»]/i;

export const asDate = (text: string): string => nativeValue("date", text.trim(), pageLanguages());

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
  return runs.filter((days) => days.length >= 28 && days.length <= 31);
}

/** The month that a grid shows, counted from year 0, and the smallest element that holds both. */
function monthOf(days: HTMLElement[]): { month: number; box: HTMLElement } | undefined {
  const weekday = (el: HTMLElement) => el.matches("th[scope=col],[role=columnheader],[class*=dow],[class*=weekday]");
  for (let box = days[0]?.parentElement; box && box !== document.body; box = box.parentElement) {
    const chosen = queryAll("select,input", box).map(currentValue);
    const text = [...chosen, textOf(box, { skip: weekday })].join(" ");
    const [month, year] = [monthNamed(text, pageLanguages()), /\b\d{4}\b/.exec(text)?.[0]];
    if (month && year) return { month: Number(year) * 12 + month - 1, box };
  }
  return undefined;
}

function arrowNear(start: HTMLElement, way: RegExp): HTMLElement | undefined {
  const clues = (el: HTMLElement) => [el.ariaLabel, el.title, el.getAttribute("class"), el.textContent.trim()];
  const points = (el: HTMLElement) =>
    el.textContent.length < 30 &&
    !/^\s*\d+\s*$/.test(el.textContent) &&
    clues(el).some((clue) => way.test(clue ?? "")) &&
    !clues(el).some((clue) => BY_YEARS.test(clue ?? ""));
  for (
    let box: HTMLElement | null = start, up = 0;
    box && box !== document.body && up < 4;
    box = box.parentElement, up++
  ) {
    const arrows = queryAll("*", box).filter((el) => points(el) && isVisible(el));
    const arrow = arrows.find((el) => el.matches(CONTROL_SELECTOR) || reacts(el)) ?? arrows[0];
    if (arrow) return arrow;
  }
  return undefined;
}

export interface CalendarStep {
  click: Control;
  /** How many months away the date still is. At 0, the click is on its day. */
  away: number;
}

/** The next click in the open calendar that is nearest to a field. `date` is as asDate gives it. */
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
  if (cell) return { click: controlOf(cell), away: 0 };
  const [nearest] = shown;
  if (!nearest) return null;
  const arrow = arrowNear(nearest.box, wanted > nearest.month ? FORWARD : BACKWARD);
  if (!arrow || wanted === nearest.month) throw new Refusal("fill", `The calendar does not reach ${quote(date)}.`);
  return { click: controlOf(arrow), away: Math.abs(wanted - nearest.month) };
}
