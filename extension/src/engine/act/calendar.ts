// Sets a date or a range through a field's pop-up calendar, which needs no knowledge of the field's format.
import type { CalendarStep } from "../../page/act/calendar";
import { hasOpenOrder, inPattern, isWritingOf } from "../../page/act/date-words";
import { label, quote } from "../../shared/markup";
import { Refusal } from "../../shared/refusal";
import type { Run } from "../command/run";
import { settle } from "../tab/settle";
import { ignore } from "../time";
import { clickOn } from "./pointer";
import { differs, type Field, leave, shownIn, typeAtOnce, typeInto, unlessStale } from "./typing";

const CHANGE_MS = 1000;
/** A field that takes typing may have no calendar. */
const OPENING_MS = 300;
const MAX_MONTHS = 240;
/** Further than this, typing is tried as a short cut to the month. */
const NEAR_MONTHS = 12;
const STILL_OPEN = "Its calendar is still open.";
const WANTS_MORE = "Its calendar is still open, and may want another date.";

/** Waits for the calendar to show, or to show a month that is less than `away` from the date. */
async function nextStep(run: Run, field: Field, date: string, away = Infinity, ms = CHANGE_MS) {
  const end = Date.now() + run.allow(ms);
  for (;;) {
    await settle(run, run.actedAt ?? 0);
    const step = await field.frame.call("calendarStep", field.handle, date);
    if (step && step.away < away) return step;
    if (Date.now() >= end) return null;
  }
}

async function open(run: Run, field: Field, date: string, ms?: number): Promise<CalendarStep | null> {
  if (!(await field.frame.call("beforeCalendar", field.handle))) await clickOn(run, field);
  return nextStep(run, field, date, Infinity, ms);
}

async function clickDay(run: Run, field: Field, date: string): Promise<void> {
  const { frame } = field;
  let step = await nextStep(run, field, date);
  while (step && step.away > 0 && step.away <= MAX_MONTHS) {
    await clickOn(run, { ...step.click, frame });
    step = await nextStep(run, field, date, step.away);
  }
  if (step?.away !== 0) throw new Refusal("fill", `The calendar of ${label(field)} does not reach ${date}.`);
  await clickOn(run, { ...step.click, frame });
  await settle(run, run.actedAt ?? 0);
}

/** Undefined if the page has taken the field away. */
const datesShown = ({ frame, handle }: Field, dates: string[]) =>
  frame.call("datesShown", handle, dates).catch(unlessStale);

/** Returns a remark for the reply, or "". */
async function pickDays(run: Run, field: Field, value: string, dates: string[]): Promise<string> {
  const { frame, handle } = field;
  const [first = "", last] = dates;
  const held = (await datesShown(field, dates))?.holds;
  await clickDay(run, field, first);
  // A click on the day that is chosen may take it off.
  if (held && !last && (await datesShown(field, dates))?.holds === false) await clickDay(run, field, first);
  if (last && !(await frame.call("isCalendarOpen"))) {
    const message = `${label(field)} took ${first}, and its calendar closed before ${last}. It may take one date only.`;
    throw new Refusal("fill", message);
  }
  if (last) await clickDay(run, field, last);
  const button = await frame.call("calendarButton", handle).catch(ignore);
  if (button) await clickOn(run, { ...button, frame });
  await settle(run, run.actedAt ?? 0);
  const shown = await datesShown(field, dates);
  if (shown && !shown.holds) throw differs(field, { value: shown.value, secret: false }, value);
  if (last || !(await frame.call("isCalendarOpen"))) return "";
  return shown && (await frame.call("takesMoreDays", handle)) ? WANTS_MORE : STILL_OPEN;
}

/** For a field that takes no typing. Returns a remark for the reply, or "". */
export async function pickDate(run: Run, field: Field, value: string): Promise<string> {
  const dates = field.whens.map(({ date }) => date).filter(Boolean);
  const readOnly = `${label(field)} is read-only, so it takes no typing. If it has a picker, click it and choose there.`;
  if (!dates[0]) throw new Refusal("fill", `Not done: ${readOnly}`);
  if (!(await open(run, field, dates[0]))) throw new Refusal("fill", readOnly);
  const remark = await pickDays(run, field, value, dates);
  if (!field.whens.some(({ time }) => time)) return remark;
  throw new Refusal("fill", `Only the day was set in ${label(field)}. Set the time in its picker.`);
}

const inLocalOrder = (date: string): string =>
  new Date(date).toLocaleDateString(undefined, { timeZone: "UTC", day: "2-digit", month: "2-digit", year: "numeric" });

/** A date field reads its text only when it is left. Undefined if the page has taken the field away. */
async function typeAndLeave(run: Run, field: Field, text: string, wasInvalid: boolean) {
  await typeInto(run, field, text).catch(unlessRefused);
  const shown = await leave(run, field, !(await field.frame.call("isCalendarOpen")));
  if (!shown) return undefined;
  const dates = field.whens.map(({ date }) => date);
  const numbers = (written: string) => written.match(/\d+/g)?.map(Number).join();
  const isBare = shown.value === text.replace(/\D/g, "");
  // A range may have its end in another input.
  const whole = (await datesShown(field, dates))?.value ?? shown.value;
  const isSame = isBare || numbers(shown.value) === numbers(text) || isWritingOf(whole, field.whens, field.languages);
  const invalid = shown.invalid && !wasInvalid;
  return { ...shown, invalid, refused: invalid || !isSame };
}

/** For a field that takes typing, and that may read the text as another day or as none. */
export async function typeDate(run: Run, field: Field, value: string): Promise<string> {
  const dates = field.whens.map(({ date }) => date);
  const [first = ""] = dates;
  const asGiven = hasOpenOrder(value) || field.whens.some(({ time }) => time);
  const written = (!asGiven && dates.length === 1 && inPattern(first, field.placeholder)) || value;
  const step = asGiven ? null : await open(run, field, first, OPENING_MS).catch(unlessRefused);
  if (step) {
    if (step.away > NEAR_MONTHS && dates.length === 1) await typeAtOnce(run, field, written);
    return pickDays(run, field, value, dates);
  }
  if (field.inCell) return typeInto(run, field, written);
  const local = asGiven || dates.length > 1 ? written : inLocalOrder(first);
  const wasInvalid = (await shownIn(field))?.invalid === true;
  let shown = await typeAndLeave(run, field, written, wasInvalid);
  if (shown?.refused && local !== written) shown = await typeAndLeave(run, field, local, wasInvalid);
  if (shown?.refused && shown.invalid) {
    const problem = { key: "value_refused", value, detail: shown.value } as const;
    throw new Refusal("fill", `${label(field)} holds ${quote(shown.value)}, and marks it as invalid.`).because(problem);
  }
  if (shown?.refused) throw differs(field, shown, value);
  return !shown || shown.value === value ? "" : `The page wrote it as ${quote(shown.value)}.`;
}

/** For a way of setting a date that has another after it. */
function unlessRefused(error: unknown): null {
  if (error instanceof Refusal && error.fault === "fill" && error.problem?.key !== "option_disabled") return null;
  throw error;
}
