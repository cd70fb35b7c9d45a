// A date or a time that is edited in sections, each a spin button. Their ranges tell them apart in any language.
import type { Control } from "../../shared/markup";
import { lineage, queryAll } from "../dom/dom";
import { controlOf } from "../dom/handles";

export type Unit = "year" | "month" | "day" | "hour" | "minute" | "second" | "half";

export interface Section extends Control {
  unit: Unit;
}

const SECTION = "[role=spinbutton],input[type=number][max]";

const maximumOf = (el: HTMLElement | undefined): number => Number(el?.ariaValueMax ?? el?.getAttribute("max"));

/** The units of spin buttons in a row, by their largest values. */
export function unitsOf(maxima: number[]): (Unit | undefined)[] {
  const units: (Unit | undefined)[] = [];
  for (const [i, max] of maxima.entries()) {
    const afterClock = /minute|second/.test(units.at(-1) ?? "");
    if (max >= 1000) units.push("year");
    else if (max === 59) units.push(afterClock ? "second" : "minute");
    else if (maxima[i + 1] === 59) units.push("hour");
    else if (max >= 28 && max <= 31) units.push("day");
    else if (afterClock && !(max > 12)) units.push("half");
    else units.push(max === 12 ? "month" : undefined);
  }
  return units;
}

function groupsIn(around: HTMLElement): HTMLElement[][] {
  const sections = queryAll(SECTION, around).filter((el) => el.checkVisibility({ visibilityProperty: true }));
  const units = unitsOf(sections.map(maximumOf));
  if (sections.length < 2 || units.includes(undefined)) return [];
  const second = units.findIndex((unit, i) => i > 0 && unit === units[0]);
  return second < 0 ? [sections] : [sections.slice(0, second), sections.slice(second)];
}

/** The sections of the `count` dates that begin with the one that `el` is, holds or is a part of. */
export function sectionsAt(el: HTMLElement, count: number): Section[][] {
  const isPart = el.matches(`${SECTION},input[aria-hidden=true]`) || el.querySelector(SECTION);
  const found = isPart ? lineage(el).slice(0, 6).map(groupsIn) : [];
  const groups = found.find((each) => each.length >= count) ?? found.find((each) => each.length > 0) ?? [];
  const start = groups.length > count ? groups.findIndex((group) => group.includes(el)) : 0;
  return groups
    .slice(Math.max(start, 0))
    .slice(0, count)
    .map((group) => {
      const units = unitsOf(group.map(maximumOf));
      return group.map((section, i) => ({ ...controlOf(section), unit: units[i] ?? "half" }));
    });
}
