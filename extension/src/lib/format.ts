import type { Task } from "../gen/api/types.gen";
import { language, t } from "../i18n";

export function formatCount(count: number): string {
  return count.toLocaleString(language.tag);
}

export function formatDollars(amount: number): string {
  const digits = amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString(language.tag, { style: "currency", currency: "USD", ...digits });
}

export function formatGigabytes(count: number, maximumFractionDigits = 1): string {
  return count.toLocaleString(language.tag, { style: "unit", unit: "gigabyte", maximumFractionDigits });
}

export function formatDuration(millis: number): string {
  const seconds = Math.max(millis, 100) / 1000;
  const [value, unit] = seconds < 90 ? [seconds, "second"] : [seconds / 60, "minute"];
  const maximumFractionDigits = seconds < 10 ? 1 : 0;
  return value.toLocaleString(language.tag, { style: "unit", unit, unitDisplay: "short", maximumFractionDigits });
}

/** Leaves out the date when it is today's. */
export function formatTime(time: string, timeStyle: "short" | "medium" = "short"): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language.tag, { timeStyle, dateStyle: today ? undefined : "medium" });
}

/** How a task's tokens divide. */
export function formatTokens({ prompt_tokens, cached_tokens, completion_tokens }: Task["usage"]): string {
  return t("task.tokens.detail", {
    prompt: formatCount(prompt_tokens),
    cached: formatCount(cached_tokens),
    completion: formatCount(completion_tokens),
  });
}

export function plural(count: number): "one" | "other" {
  return new Intl.PluralRules(language.tag).select(count) === "one" ? "one" : "other";
}
