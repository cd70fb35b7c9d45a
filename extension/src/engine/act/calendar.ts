// Sets a read-only date field through its pop-up calendar.
import type { CalendarStep } from "../../page/act/calendar";
import { label } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { clickOn } from "./pointer";
import { differs, type Field, shownIn } from "./typing";

const CHANGE_MS = 1000;
const MAX_MONTHS = 240;

/** Waits for the calendar to show, or to show another month. */
async function nextStep(run: Run, field: Field, date: string, last?: CalendarStep): Promise<CalendarStep | null> {
  const end = Date.now() + run.allow(CHANGE_MS);
  for (;;) {
    await settle(run, run.actedAt ?? 0);
    const step = await field.frame.call("calendarStep", field.handle, date);
    if (step && step.away < (last?.away ?? Number.POSITIVE_INFINITY)) return step;
    if (Date.now() >= end) return null;
  }
}

export async function pickDate(run: Run, field: Field, value: string): Promise<void> {
  const { frame } = field;
  const date = await frame.call("asDate", value);
  const readOnly = `${label(field)} is read-only, so it takes no typing. If it has a picker, click it and choose there.`;
  if (!/^\d{4}-\d\d-\d\d$/.test(date)) throw new Refusal("fill", `Not done: ${readOnly}`);
  await clickOn(run, field);
  let step = await nextStep(run, field, date);
  if (!step || step.away > MAX_MONTHS) throw new Refusal("fill", readOnly);
  while (step.away > 0) {
    await clickOn(run, { ...step.click, frame });
    step = await nextStep(run, field, date, step);
    if (!step) throw new Refusal("fill", `The calendar of ${label(field)} does not reach ${date}.`);
  }
  await clickOn(run, { ...step.click, frame });
  const shown = await shownIn(field);
  const day = Number(date.slice(-2));
  if (shown && !shown.value.match(/\d+/g)?.some((number) => Number(number) === day)) throw differs(field, shown, value);
}
