import { useState } from "react";
import { Loading } from "../components/feedback";
import { Card, Disclosure } from "../components/layout";
import { Retry } from "../components/retry";
import { Segments } from "../components/segments";
import type { DayUsage, Event, ListDayUsage } from "../gen/api/types.gen";
import { t } from "../i18n";
import { formatCount, formatDollars } from "../lib/format";
import { useLive } from "../state/live";
import { ownTimeZone } from "../state/policy";
import { formatDay, Plot, type Series } from "./plot";

const runs: Series[] = [
  { field: "done", color: "bg-sky-600 dark:bg-sky-400" },
  { field: "stopped", color: "bg-input" },
  { field: "failed", color: "bg-destructive" },
];

const tokens: Series[] = [
  { field: "prompt_tokens", color: "bg-orange-400 dark:bg-orange-700" },
  { field: "completion_tokens", color: "bg-orange-800 dark:bg-orange-200" },
];

const fields = [...runs, ...tokens].map(({ field }) => field);

const taskEnded = ({ task }: Event) => task?.ended_at;

export function UsagePlots() {
  const [period, setPeriod] = useState(30);
  const path = `/usage?days=${period}&timezone=${encodeURIComponent(ownTimeZone() ?? "UTC")}`;
  const { reply, error, reload } = useLive<ListDayUsage>(path, taskEnded);
  // The last period's plots stay until the next one's have come, so that the page does not jump.
  const [days, setDays] = useState(reply?.items);
  if (reply && reply.items !== days) setDays(reply.items);
  const busyDays = days?.filter((day) => fields.some((field) => day[field] > 0)) ?? [];
  const cost = busyDays.reduce((sum, day) => sum + day.cost_usd, 0);
  const periods = [7, 30, 90].map((days) => [days, t("usage.days", { days })] as const);
  return (
    <Card aria-label={t("usage")}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 className="font-semibold">{t("usage")}</h2>
        <Segments label={t("usage.period")} options={periods} value={period} onValue={setPeriod} />
      </div>
      <Retry error={error} onRetry={reload} />
      {!days && !error && <Loading />}
      {days && busyDays.length === 0 && <p className="text-muted-foreground">{t("usage.none")}</p>}
      {days && busyDays.length > 0 && (
        <>
          <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
            <Plot name={t("usage.runs")} days={days} series={runs} />
            <Plot name={t("usage.tokens")} days={days} series={tokens} aside={cost > 0 && formatDollars(cost)} />
          </div>
          <Disclosure summary={t("usage.table")} className="w-fit text-[13px] text-muted-foreground">
            <UsageTable days={busyDays} />
          </Disclosure>
        </>
      )}
    </Card>
  );
}

function UsageTable({ days }: { days: DayUsage[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div tabIndex={0} className="overflow-x-auto">
      <table className="w-full whitespace-nowrap text-right text-[13px] tabular-nums [&_:is(th,td)]:border-b [&_:is(th,td)]:p-1.5">
        <thead>
          <tr className="*:font-medium">
            <th className="text-left">{t("usage.date")}</th>
            {fields.map((field) => (
              <th key={field}>{t(`usage.${field}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days.toReversed().map((day) => (
            <tr key={day.date}>
              <th scope="row" className="text-left font-normal">
                {formatDay(day)}
              </th>
              {fields.map((field) => (
                <td key={field}>{formatCount(day[field])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
