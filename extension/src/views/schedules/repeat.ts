// A schedule's rule, as the form's choices and in words.
import type { ScheduleWish } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";

export type Rule = Pick<ScheduleWish, "at" | "every" | "cron" | "timezone">;

export const kinds = ["once", "interval", "daily", "weekly", "monthly", "cron"] as const;
export const units = { m: "minute", h: "hour", d: "day", s: "second" } as const;
/** As cron counts them, from Monday on. */
export const WEEK = [1, 2, 3, 4, 5, 6, 0];
export const LAST_DAY = "L";

export interface Repeat {
  kind: (typeof kinds)[number];
  /** On this browser's clock, as a datetime-local field has it. */
  at: string;
  count: string;
  unit: keyof typeof units;
  time: string;
  /** Whether each is ticked. Unlike a list, this lets two edits of different days both hold. */
  weekdays: Record<number, boolean>;
  day: string;
  cron: string;
  timezone: string;
}

const ticking = (days: number[]) => Object.fromEntries(WEEK.map((day) => [day, days.includes(day)]));

const SECONDS = { d: 86_400, h: 3600, m: 60, s: 1 } as const;

function intervalOf(every: string): Pick<Repeat, "count" | "unit"> {
  const lengths: Record<string, number> = { ...SECONDS, ms: 0.001 };
  const parts = [...every.matchAll(/([\d.]+)\s*([a-z]+)/g)];
  const seconds = parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (lengths[unit] ?? 0), 0);
  const unit = (["d", "h", "m"] as const).find((one) => seconds % SECONDS[one] === 0) ?? "s";
  return { count: String(seconds / SECONDS[unit]), unit };
}

function onOwnClock(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function repeatOf({ at, every, cron = "0 8 * * *", timezone = "UTC" }: Rule): Repeat {
  const usual = { count: "1", unit: "h" as const, time: "08:00", weekdays: ticking([1, 2, 3, 4, 5]), day: "1" };
  const base = { ...usual, at: at ? onOwnClock(at) : "", cron, timezone };
  if (every) return { ...base, ...intervalOf(every), kind: "interval" };
  if (at) return { ...base, kind: "once" };
  const [, minute = "", hour = "", day = "", days = ""] =
    /^(\d\d?) (\d\d?) (\*|L|[1-9]\d?) \* (\*|1-5|[0-6](?:,[0-6])*)$/.exec(cron) ?? [];
  if (!minute || (day !== "*" && days !== "*")) return { ...base, kind: "cron" };
  const timed = { ...base, time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}` };
  if (day !== "*") return { ...timed, kind: "monthly", day };
  if (days === "*") return { ...timed, kind: "daily" };
  return { ...timed, kind: "weekly", weekdays: days === "1-5" ? usual.weekdays : ticking(days.split(",").map(Number)) };
}

/** Undefined while a choice is still to be made. */
export function ruleOf({ kind, at, count, unit, time, weekdays, day, cron, timezone }: Repeat): Rule | undefined {
  const first = (at && new Date(at).toJSON()) || undefined;
  if (kind === "once") return first ? { at: first, timezone } : undefined;
  if (kind === "interval") return count ? { every: count + unit, at: first, timezone } : undefined;
  if (kind === "cron") return cron ? { cron, timezone } : undefined;
  const [hour, minute] = time.split(":").map(Number);
  const ticked = WEEK.filter((one) => weekdays[one]);
  const days = kind === "weekly" ? ticked.toSorted().join() : "*";
  return time && days ? { cron: `${minute} ${hour} ${kind === "monthly" ? day : "*"} * ${days}`, timezone } : undefined;
}

export function weekdayName(day: number): string {
  const aSunday = 7; // of January 2024
  return new Date(2024, 0, aSunday + day).toLocaleString(language.tag, { weekday: "short" });
}

export function inWords(rule: Rule): string {
  const { kind, count, unit, time: clock, weekdays, day, cron } = repeatOf(rule);
  const time = new Date(`2024-01-01T${clock}`).toLocaleString(language.tag, { timeStyle: "short" });
  switch (kind) {
    case "once":
      return t("repeat.once");
    case "interval": {
      const interval = Number(count).toLocaleString(language.tag, {
        style: "unit",
        unit: units[unit],
        unitDisplay: "long",
      });
      return t("repeat.interval.words", { interval });
    }
    case "daily":
      return t("repeat.days.words", { days: t("repeat.daily"), time });
    case "weekly": {
      const days = WEEK.filter((one) => weekdays[one]).map(weekdayName);
      return t("repeat.days.words", { days: days.join(", "), time });
    }
    case "monthly":
      return t("repeat.days.words", {
        days: `${t("repeat.monthly")} (${day === LAST_DAY ? t("repeat.lastDay") : day})`,
        time,
      });
    default:
      return cron;
  }
}
