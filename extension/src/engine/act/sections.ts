// Types a date, a time or a range into a field that has a section for each of their parts.
import type { When } from "../../page/act/date-words";
import type { Section, Unit } from "../../page/act/sections";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { press } from "./input";
import { parseKey } from "./keys";
import { approach, clickOn } from "./pointer";
import { type Field, shownIn, typeKeys } from "./typing";

/** The days that a month has depend on what comes before them here. */
const ORDER: Unit[] = ["year", "month", "day", "hour", "minute", "second", "half"];

/** What to type in each section. A unit that the value says nothing of is left as it is. */
function keysFor({ date, time }: When, sections: Section[]): Partial<Record<Unit, string>> {
  const [year, month, day] = date ? date.split("-") : [];
  if (!time) return { year, month, day };
  const [hours = "", minute, second = "00"] = time.split(":");
  const halved = sections.some(({ unit }) => unit === "half");
  const hour = halved ? String(Number(hours) % 12 || 12).padStart(2, "0") : hours;
  return { year, month, day, hour, minute, second, half: Number(hours) < 12 ? "A" : "P" };
}

async function holds(section: Field & Section, keys: string): Promise<boolean> {
  const shown = await shownIn(section);
  if (!shown) return true;
  if (section.unit === "half") return new RegExp(`\\b${keys}\\.? ?M`, "i").test(shown.value);
  const written = Number.parseInt(shown.value, 10);
  return (section.unit === "hour" || shown.number === undefined ? written : shown.number) === Number(keys);
}

async function type(run: Run, section: Field & Section, keys: string): Promise<void> {
  const { frame, handle } = section;
  run.commit();
  if (!(await frame.call("readyForSection", handle))) await clickOn(run, section);
  await frame.call("settle", 0);
  await typeKeys(run, section, keys);
  if (section.unit === "half" && !(await holds(section, keys))) await press(run, frame, parseKey("ArrowUp"));
}

export async function typeSections(run: Run, field: Field, value: string): Promise<string> {
  if (field.sections.length < field.whens.length)
    throw new Refusal("fill", `Not done: ${label(field)} takes one date, not a range.`);
  const parts = field.sections.flatMap((sections, i) => {
    const keys = keysFor(field.whens[i] ?? { date: "", time: "" }, sections);
    const ordered = sections.toSorted((a, b) => ORDER.indexOf(a.unit) - ORDER.indexOf(b.unit));
    return ordered.map((section) => ({ section: { ...field, ...section }, keys: keys[section.unit] ?? "" }));
  });
  const given = parts.filter(({ keys }) => keys);
  if (!given[0]) throw new Refusal("fill", `Not done: ${quote(value)} does not fit ${label(field)}.`);
  await approach(run, { ...field, handle: field.face });
  for (const { section, keys } of given) await type(run, section, keys);
  for (const { section, keys } of given) if (!(await holds(section, keys))) await type(run, section, keys);
  await field.frame.call("blur");
  for (const { section, keys } of parts) {
    const shown = await shownIn(section);
    if (keys && !(await holds(section, keys)))
      throw new Refusal("fill", `${label(section)} did not take ${keys}: it holds ${quote(shown?.value ?? "")}.`);
    if (!keys && section.unit !== "half" && shown && !/\d/.test(shown.value))
      throw new Refusal("fill", `${label(section)} is still empty. Give a date and a time, like 2027-03-24 15:30.`);
  }
  return "";
}
