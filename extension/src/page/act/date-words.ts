// Reads a date, a moment or a range out of a value, and finds them again in what a field shows.
import { fold, letterWords } from "../../shared/markup";
import { monthNamed, nativeValue } from "./dates";

export interface When {
  /** As 2027-03-04, or "". */
  date: string;
  /** As 15:30, or "". */
  time: string;
}

const BETWEEN =
  /\s+(?:to|until|through|au|à|até|a|bis|[-–—~→])\s+|\s*(?:[–—~→]|\.\.)\s*|(?<=\d{4}-\d\d-\d\d)\s*[,/]\s*/i;
const CLOCK = /[\sT,]*(?:at\s+)?(?<!\d)(\d{1,2}:\d\d(?::\d\d)?(?:\s*[ap]\.?m\.?)?|\d{1,2}\s*[ap]\.?m\.?)\s*$/i;
const DIGITS = /^(\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.](\d\d|\d{4}))$/;

function isReal(date: string): boolean {
  const time = Date.parse(date);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(date);
}

/** "Invoice 12 of March 2027" is no date. */
function hasNoOtherWords(text: string, date: string, languages: string[]): boolean {
  const weekdays = languages.map((language) =>
    new Date(date).toLocaleDateString(language, { weekday: "long", timeZone: "UTC" }),
  );
  const belongs = (word: string) => monthNamed(word, languages) || fold(weekdays.join(" ")).includes(word);
  return letterWords(text).every((word) => belongs(word) || /^(st|nd|rd|th|er|of|the|de|le)$/.test(word));
}

function whenIn(text: string, languages: string[]): When | undefined {
  const time = nativeValue("time", CLOCK.exec(text)?.[1] ?? "", languages);
  const day = text.replace(CLOCK, "").trim();
  if (!day) return time ? { date: "", time } : undefined;
  const isWorded = day.match(/\d+/g)?.length === 2 && /\d{4}/.test(day) && monthNamed(day, languages);
  const date = DIGITS.test(day) || isWorded ? nativeValue("date", day, languages) : "";
  return date && isReal(date) && hasNoOtherWords(day, date, languages) ? { date, time } : undefined;
}

/** One moment, or the two ends of a range. None if the text is anything else. */
export function whensIn(text: string, languages: string[]): When[] {
  const parts = text.trim().split(BETWEEN);
  const whens = parts.length <= 2 ? parts.flatMap((part) => whenIn(part, languages) ?? []) : [];
  return whens.length === parts.length ? whens : [];
}

/** 03/04/2027 is in whatever order its writer had in mind, which is most likely the field's. */
export const hasOpenOrder = (text: string): boolean => /(^|\s)\d{1,2}[-/.]\d{1,2}[-/.]\d/.test(text);

const PATTERN = /(?<![a-z])([dmjtya]{1,4})([-/. ]+)([dmjt]{1,2})([-/. ]+)([dmjtya]{1,4})(?![a-z])/i;

/** A date as a placeholder such as "mm/dd/yyyy" or "TT.MM.JJJJ" asks for it. Undefined if that is no pattern. */
export function inPattern(date: string, placeholder: string): string | undefined {
  const [year = "", month = "", day = ""] = date.split("-");
  const [, ...parts] = PATTERN.exec(placeholder.toLowerCase()) ?? [];
  const filled = parts.map((part) => {
    if (/^(yyyy|aaaa|jjjj)$/.test(part)) return year;
    if (/^(yy|aa)$/.test(part)) return year.slice(2);
    if (/^mm?$/.test(part)) return month;
    return /^(dd?|jj|tt)$/.test(part) ? day : part;
  });
  return filled.length > 0 && !/[a-z]/.test(filled.join("")) ? filled.join("") : undefined;
}

/** Whether a text has these dates in any format. A range may give its month and its year once, or no year. */
export function showsDates(text: string, dates: string[], languages: string[]): boolean {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const named = (text.match(/\p{L}{3,}/gu) ?? []).flatMap((word) => monthNamed(word, languages) ?? []);
  const parts = dates.map((date) => date.split("-").map(Number));
  for (const [, , day = 0] of parts) {
    if (!numbers.includes(day)) return dates[0] === dates[1] && showsDates(text, dates.slice(1), languages);
    numbers.splice(numbers.indexOf(day), 1);
  }
  const hasYears = numbers.some((number) => number > 999);
  return parts.every(
    ([year = 0, month = 0]) => [...named, ...numbers].includes(month) && (!hasYears || numbers.includes(year)),
  );
}

const CLOCKS = /(?<!\d)\d{1,2}(?:(?::\d\d){1,2}(?:\.\d{3})?|h\d\d|(?=\s*[ap]\.?m\b))(?:\s*[ap]\.?m\b\.?)?/gi;
const ZONE = /(?<=:\d\d(?:\.\d{3})?)(?:\s*(?:GMT|UTC))?(?:\s?\+|-(?=\d\d:?\d\d$))\d\d:?\d\d/g;

/** Whether a text is these moments in any format, with no number left over. It may add a time where none was given. */
export function isWritingOf(text: string, whens: When[], languages: string[]): boolean {
  const local = text.replace(ZONE, "");
  const times = (local.match(CLOCKS) ?? []).map((clock) =>
    nativeValue("time", clock.replace(/\.\d{3}/, ""), languages),
  );
  const isTimed = ({ time }: When, i: number) => !time || time === (times[i] ?? "00:00");
  if (whens.length === 0 || times.length > whens.length || !whens.every(isTimed)) return false;
  const days = local.replace(CLOCKS, " ");
  const dates = whens.map(({ date }) => date).filter(Boolean);
  const numbers = days.match(/\d+/g) ?? [];
  const parts = dates.flatMap((date) => date.split("-").map(Number)).flatMap((part) => [part, part % 100]);
  const belongs = (number: string) => number.length <= 4 && parts.includes(Number(number));
  if (numbers.length > 3 * dates.length || !numbers.every(belongs)) return false;
  return dates.length > 0 ? showsDates(days, dates, languages) : times.length > 0;
}

/** The text with its times on the 24-hour clock. */
export const on24Hours = (text: string): string => text.replace(CLOCKS, (clock) => nativeValue("time", clock, []));
