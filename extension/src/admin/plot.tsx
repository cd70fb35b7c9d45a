import type { ReactNode } from "react";
import type { DayUsage } from "../gen/api/types.gen";
import { language, t } from "../i18n";
import { formatCount } from "../lib/format";

export interface Series {
  field: Exclude<keyof DayUsage, "date" | "cost_usd">;
  color: string;
}

export function formatDay({ date }: DayUsage): string {
  return new Date(date).toLocaleDateString(language.tag, { day: "numeric", month: "short", timeZone: "UTC" });
}

/** The top of an axis: a round number, not below `most`, whose half is whole. */
function axisTop(most: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return (
    [10, 12, 16, 20, 30, 40, 60, 80, 100]
      .map((tenths) => (tenths * power) / 10)
      .find((top) => top >= most && top % 2 === 0) ?? most
  );
}

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);

/** A stacked bar for each day. */
export function Plot(props: { name: string; days: DayUsage[]; series: Series[]; aside?: ReactNode }) {
  const { name, days, series, aside } = props;
  const totals = days.map((day) => sum(series.map(({ field }) => day[field])));
  const [total, most] = [formatCount(sum(totals)), Math.max(...totals)];
  const top = axisTop(most);
  const dates = [days[0], days[Math.floor(days.length / 2)], days.at(-1)];
  const figuresOf = (day: DayUsage) => series.map(({ field }) => `${t(`usage.${field}`)}: ${formatCount(day[field])}`);
  return (
    <figure className="space-y-3">
      <figcaption className="flex items-baseline gap-2 text-muted-foreground">
        <span className="text-2xl font-semibold tracking-tight text-foreground tabular-nums">{total}</span>
        <span className="flex-1">{name}</span>
        {aside}
      </figcaption>
      <div
        role="img"
        aria-label={t("usage.plot", { name, total, most: formatCount(most) })}
        className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1 text-[11px] text-muted-foreground tabular-nums"
      >
        <div className="-my-2 flex flex-col justify-between text-right">
          {[top, top / 2, 0].map((tick) => (
            <span key={tick}>{tick.toLocaleString(language.tag, { notation: "compact" })}</span>
          ))}
        </div>
        <div className="relative flex h-28 border-y before:absolute before:inset-x-0 before:top-1/2 before:border-t before:border-border">
          {days.map((day) => (
            <div
              key={day.date}
              title={[formatDay(day), ...figuresOf(day)].join("\n")}
              className="relative flex min-w-0 flex-1 flex-col-reverse items-center hover:bg-muted"
            >
              {series.map(
                ({ field, color }) =>
                  day[field] > 0 && (
                    <span
                      key={field}
                      className={`min-h-px w-3/4 last:rounded-t-xs ${color}`}
                      style={{ height: `${(day[field] / top) * 100}%` }}
                    />
                  ),
              )}
            </div>
          ))}
        </div>
        <div className="col-start-2 flex justify-between">
          {dates.map((day) => day && <span key={day.date}>{formatDay(day)}</span>)}
        </div>
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted-foreground">
        {series.map(({ field, color }) => (
          <li key={field} className="flex items-center gap-1.5">
            <span className={`size-2 rounded-xs ${color}`} />
            {t(`usage.${field}`)} {formatCount(sum(days.map((day) => day[field])))}
          </li>
        ))}
      </ul>
    </figure>
  );
}
