import { ChevronRight, Download, ScrollText, SearchX } from "lucide-react";
import { memo, useEffect, useState } from "react";
import { Button } from "../../components/button";
import { Alert, Empty } from "../../components/feedback";
import { Card, Disclosure, Page } from "../../components/layout";
import { Paging } from "../../components/paging";
import type { ActivityEntry } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { download } from "../../lib/download";
import { formatDuration, formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { usePages } from "../../lib/use-pages";
import { onEvent, useHub } from "../../state/hub";
import { ActionFiles, ActionMark, ActionResult, ActionWords, outcomeText } from "../action-row";
import { type Filter, merged, queryOf, unfiltered, useFilter } from "./filter";
import { Filters } from "./filters";

/** A long batch would otherwise grow the page without end. */
const MAX_LIVE = 500;

export function Log() {
  const filter = useFilter();
  const query = queryOf(filter);
  const exporting = useAction();
  const exports = ["csv", "json"].map((format) => (
    <Button
      key={format}
      size="small"
      icon={Download}
      aria-label={t("activity.export", { format: format.toUpperCase() })}
      onClick={() => exporting.run(() => download("GET", `/activity/export?format=${format}&${query}`))}
    >
      {format.toUpperCase()}
    </Button>
  ));
  return (
    <Page title={t("nav.activity")} actions={exports}>
      <Filters />
      <Alert tone="neutral">{exporting.busy && t("activity.exporting")}</Alert>
      <Alert>{exporting.error}</Alert>
      <Entries key={query} filter={filter} />
    </Page>
  );
}

const cursorOf = (entry: ActivityEntry) => entry.id;

function useEntries(filter: Filter) {
  const pages = usePages(`/activity?${queryOf(filter)}`, cursorOf);
  const [live, setLive] = useState(new Map<string, ActivityEntry>());
  useEffect(() => {
    // An action's event has no goal, and may come before or after its task's.
    const goals = new Map(useHub.getState().underWay.map(({ id, goal }) => [id, goal]));
    return onEvent(({ action, task }) => {
      if (task && !goals.has(task.id)) goals.set(task.id, task.goal);
      else if (!action) return;
      setLive((before) => {
        const entries: ActivityEntry[] = [...before.values(), ...(action ? [action] : [])].slice(-MAX_LIVE);
        const named = (entry: ActivityEntry) =>
          entry.goal || !goals.has(entry.task_id) ? entry : { ...entry, goal: goals.get(entry.task_id) };
        return new Map(entries.map((entry) => [entry.id, named(entry)]));
      });
    });
  }, []);
  return {
    pages,
    overflowing: live.size === MAX_LIVE,
    entries: pages.items && merged(pages.items, live.values(), filter, pages.hasMore),
  };
}

/** Starts again from the newest page when the events have become too many. */
function Entries({ filter }: { filter: Filter }) {
  const [round, setRound] = useState(0);
  return <Round key={round} filter={filter} onOverflow={() => setRound(round + 1)} />;
}

function Round({ filter, onOverflow }: { filter: Filter; onOverflow: () => void }) {
  const { pages, entries, overflowing } = useEntries(filter);
  useEffect(() => {
    if (overflowing) onOverflow();
  });
  return (
    <>
      {entries?.length === 0 &&
        (queryOf(filter) ? (
          <Empty icon={SearchX} title={t("activity.noMatch")} hint={t("activity.noMatch.hint")}>
            <Button onClick={() => useFilter.setState(unfiltered)}>{t("activity.clear")}</Button>
          </Empty>
        ) : (
          <Empty icon={ScrollText} title={t("activity.empty")} hint={t("activity.empty.hint")} />
        ))}
      {byTask(entries ?? []).map(({ key, taskId, entries }) => (
        <Card key={key} className="space-y-0 divide-y overflow-hidden p-0 text-[13px]">
          <TaskHeading taskId={taskId} goal={entries.find(({ goal }) => goal)?.goal} />
          {entries.map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
        </Card>
      ))}
      <Paging pages={pages} />
    </>
  );
}

/** Neighbours of one task go under one heading. A group's key stays the same as newer actions and older pages come. */
function byTask(entries: ActivityEntry[]) {
  const groups: { key: string; taskId: string; entries: ActivityEntry[] }[] = [];
  const counts = new Map<string, number>();
  for (const entry of entries) {
    if (groups.at(-1)?.taskId !== entry.task_id) {
      const count = (counts.get(entry.task_id) ?? 0) + 1;
      counts.set(entry.task_id, count);
      groups.push({ key: `${entry.task_id} ${count}`, taskId: entry.task_id, entries: [] });
    }
    groups.at(-1)?.entries.push(entry);
  }
  return groups;
}

function TaskHeading({ taskId, goal }: { taskId: string; goal?: string }) {
  const shape = "flex items-center gap-2 bg-muted/60 px-3 py-2 font-medium";
  if (!taskId) return <h2 className={`${shape} text-muted-foreground`}>{t("activity.direct")}</h2>;
  return (
    <h2>
      <a href={`#/activity/${taskId}`} className={`${shape} text-accent-foreground -outline-offset-2 hover:underline`}>
        <span className="truncate">{goal ?? t("activity.task_id")}</span>
        <ChevronRight className="size-3.5" />
      </a>
    </h2>
  );
}

const Entry = memo(({ entry }: { entry: ActivityEntry }) => {
  const { created_at, ended_at, site } = entry;
  const summary = (
    <>
      <ActionMark action={entry} />
      <span className="min-w-0 flex-1">
        <ActionWords action={entry} />
        <span className="block truncate text-xs text-muted-foreground">
          {[site, outcomeText(entry)].filter(Boolean).join(" · ")}
        </span>
      </span>
      <span className="max-w-24 text-right text-xs text-muted-foreground tabular-nums sm:max-w-none">
        <time dateTime={created_at} className="block">
          {formatTime(created_at, "medium")}
        </time>
        {ended_at && formatDuration(Date.parse(ended_at) - Date.parse(created_at))}
      </span>
    </>
  );
  return (
    <div className="px-3 py-1">
      <Disclosure summary={summary}>
        <ActionResult action={entry} />
        <ActionFiles action={entry} />
      </Disclosure>
    </div>
  );
});
