// The moving dates that the editor offers, and what they look like today.

const lastMonth = "addMonths(today(), -1)";

function shifted(now: Date, months: number, day: number): Date {
  return new Date(now.getFullYear(), now.getMonth() + months, day, now.getHours(), now.getMinutes());
}

function inMonth(now: Date, months: number): Date {
  return shifted(now, months, Math.min(now.getDate(), shifted(now, months + 1, 0).getDate()));
}

export const DAYS = [
  { day: "today", source: "today()", on: (now: Date) => now },
  { day: "now", source: "now()", on: (now: Date) => now },
  { day: "yesterday", source: "addDays(today(), -1)", on: (now: Date) => shifted(now, 0, now.getDate() - 1) },
  { day: "tomorrow", source: "addDays(today(), 1)", on: (now: Date) => shifted(now, 0, now.getDate() + 1) },
  { day: "weekAgo", source: "addDays(today(), -7)", on: (now: Date) => shifted(now, 0, now.getDate() - 7) },
  { day: "lastMonth", source: lastMonth, on: (now: Date) => inMonth(now, -1) },
  { day: "lastMonthStart", source: `startOfMonth(${lastMonth})`, on: (now: Date) => shifted(now, -1, 1) },
  { day: "lastMonthEnd", source: `endOfMonth(${lastMonth})`, on: (now: Date) => shifted(now, 0, 0) },
  { day: "monthStart", source: "startOfMonth(today())", on: (now: Date) => shifted(now, 0, 1) },
  { day: "monthEnd", source: "endOfMonth(today())", on: (now: Date) => shifted(now, 1, 0) },
  { day: "nextMonth", source: "addMonths(today(), 1)", on: (now: Date) => inMonth(now, 1) },
] as const;

/** What the hub's `format` makes of a date. */
export function sample(date: Date, pattern: string, tag = "en"): string {
  const numbers = { y: date.getFullYear(), M: date.getMonth() + 1, d: date.getDate(), H: date.getHours() };
  return pattern.replace(/'([^']*)'|y+|M+|d+|H+|m+|E+/g, (token, quoted?: string) => {
    if (quoted !== undefined) return quoted;
    const length = token.length > 3 ? "long" : "short";
    if (token.startsWith("E")) return date.toLocaleString(tag, { weekday: length });
    if (token.startsWith("MMM")) return date.toLocaleString(tag, { month: length });
    const digits = String(numbers[token[0] as keyof typeof numbers] ?? date.getMinutes());
    return token === "yy" ? digits.slice(-2) : digits.padStart(token.length, "0");
  });
}
