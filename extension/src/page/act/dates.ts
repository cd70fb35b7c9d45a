// Reads dates, times and colours as people write them, into the forms that native fields take.
import { fold } from "../../shared/markup";

const pad = (number: number, width = 2): string => String(number).padStart(width, "0");

/** The browser's language first. */
export function pageLanguages(): string[] {
  const page = /^[a-z]{2,3}(?=-|$)/i.exec(document.documentElement.lang) ?? [];
  return [navigator.language, ...page, "en"];
}

export function monthNamed(text: string, languages: string[]): number | undefined {
  const words: string[] = fold(text).match(/\p{L}{3,}/gu) ?? [];
  const names = languages.flatMap((language) => {
    const format = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, month) => fold(format.format(Date.UTC(2000, month))));
  });
  const exact = names.findIndex((name) => words.includes(name));
  const index = exact >= 0 ? exact : names.findIndex((name) => words.some((word) => name.startsWith(word)));
  return index < 0 ? undefined : (index % 12) + 1;
}

function isMonthFirst(language: string | undefined): boolean {
  const parts = new Intl.DateTimeFormat(language).formatToParts(0).map((part) => part.type);
  return parts.indexOf("month") < parts.indexOf("day");
}

/** Year, month and day. Where the order is open, it is the one in which the browser draws the field. */
function dateParts(text: string, languages: string[]): (number | undefined)[] {
  const numbers = text.match(/\d+/g) ?? [];
  const [a, b, c] = numbers.map(Number);
  const yearFirst = numbers[0]?.length === 4;
  const named = monthNamed(text, languages);
  if (named) return yearFirst ? [a, named, b] : [b, named, a];
  if (yearFirst) return [a, b, c];
  if (c === undefined) return [b, a];
  const monthFirst = Number(b) > 12 || (Number(a) <= 12 && !text.includes(".") && isMonthFirst(languages[0]));
  return monthFirst ? [c, a, b] : [c, b, a];
}

function date(text: string, languages: string[], withDay: boolean): string {
  const [year, month, day] = dateParts(text, languages);
  if (year === undefined || !month || (withDay && !day)) return "";
  return `${pad(year < 100 ? 2000 + year : year, 4)}-${pad(month)}${withDay ? `-${pad(day ?? 0)}` : ""}`;
}

const TIME = /(?<!\d)(\d{1,2})(?:[:h.](\d{2})(?::(\d{2}))?|h|(?=\s*[ap]\.?m))\s*(?:([ap])\.?m\.?)?z?\s*$/i;

function time(text: string): string {
  const [, hours, minutes = "00", seconds, half] = TIME.exec(/^\d{1,2}$/.test(text) ? `${text}h` : text) ?? [];
  if (hours === undefined) return "";
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return `${pad(hour)}:${minutes}${seconds && seconds !== "00" ? `:${seconds}` : ""}`;
}

function color(text: string): string {
  const written = /^([0-9a-f]{3}){1,2}$/i.test(text) ? `#${text}` : text.replaceAll(" ", "");
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context || !CSS.supports("color", written)) return "";
  context.fillStyle = written;
  return context.fillStyle;
}

export const EXAMPLES: Record<string, string> = {
  date: "2027-03-24",
  time: "15:30",
  "datetime-local": "2027-03-24 15:30",
  month: "2027-03",
  week: "2027-W12",
  color: "#ff8800",
  range: "5",
};

/** The value for an input of a type in EXAMPLES, or "" if the text is none. The first language is the browser's. */
export function nativeValue(type: string, text: string, languages: string[]): string {
  switch (type) {
    case "date":
    case "month":
      return date(text, languages, type === "date");
    case "time":
      return time(text);
    case "datetime-local":
      return `${date(text.replace(TIME, ""), languages, true)}T${time(text)}`;
    case "week":
      return text.replace(/^(\d{4})\D+(\d{1,2})$/, (_, year, week) => `${year}-W${pad(Number(week))}`);
    case "color":
      return color(text);
    default:
      return /-?\d*\.?\d+/.exec(text)?.[0] ?? "";
  }
}
