import { useEffect } from "react";
import { Button } from "../../components/button";
import { Alert, Badge, type Tone } from "../../components/feedback";
import { Card, Disclosure } from "../../components/layout";
import { Markdown } from "../../components/markdown";
import { Paging } from "../../components/paging";
import type { Run, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, list } from "../../lib/api";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { usePages } from "../../lib/use-pages";
import { useHub } from "../../state/hub";
import { useSchedules } from "../../state/schedules";
import { FileCard } from "../file-card";
import { showChat } from "../history";
import { failureText } from "../hub-words";

const FRESH = 30;
const cursorOf = (run: Run) => run.id;

const tones: Partial<Record<Run["state"], Tone>> = {
  running: "accent",
  changed: "accent",
  done: "success",
  failed: "error",
  unconfirmed: "warning",
  missed: "warning",
  logged_out: "warning",
};

export function RunBadge({ run }: { run: Run }) {
  const status = useHub((hub) => hub.underWay.find(({ id }) => id === run.task_id)?.status);
  if (status === "waiting_backend") return <Badge tone="warning">{t("status.waiting_backend")}</Badge>;
  return (
    <Badge tone={tones[run.state]}>
      {t(`run.${run.state}`)}
      {run.times > 1 && ` × ${run.times}`}
    </Badge>
  );
}

export function Runs({ scheduleId, watch }: { scheduleId: string; watch: boolean }) {
  const path = `/schedules/${scheduleId}/runs`;
  const pages = usePages(path, cursorOf);
  const { setItems } = pages;
  // Whenever the schedules change, the newest runs are read again. A failure shows where the schedules are listed.
  useEffect(() => {
    let latest: Promise<Run[]> | undefined;
    return useSchedules.subscribe(async () => {
      const loading = list<Run>(`${path}?limit=${FRESH}`);
      latest = loading;
      const fresh = await loading.catch(() => undefined);
      if (!fresh || latest !== loading) return;
      setItems((before = []) => [...fresh, ...before.filter(({ id }) => id < (fresh[FRESH - 1]?.id ?? ""))]);
    });
  }, [path, setItems]);
  return (
    <>
      <h2 className="font-semibold">{t("run.history")}</h2>
      {pages.items?.length === 0 && <p className="text-muted-foreground">{t("run.none")}</p>}
      {pages.items?.map((run) => (
        <RunCard key={run.id} run={run} watch={watch} />
      ))}
      <Paging pages={pages} />
    </>
  );
}

function RunCard({ run, watch }: { run: Run; watch: boolean }) {
  const opening = useAction();
  const open = async () => showChat((await api<Task>("GET", `/tasks/${run.task_id}`)).conversation_id);
  const { state, difference } = run;
  const text = failureText(run.wording, run.text);
  const badgeSaysAll = state === "unchanged" || state === "running";
  return (
    <Card aria-label={t(`run.${state}`)} className="space-y-2 p-3">
      <div className="flex min-h-8 items-center gap-2">
        <RunBadge run={run} />
        <time dateTime={run.due_at} className="flex-1 text-muted-foreground">
          {formatTime(run.due_at)}
        </time>
        {run.task_id && (
          <Button size="small" variant="ghost" busy={opening.busy} onClick={() => opening.run(open)}>
            {t("run.open")}
          </Button>
        )}
      </div>
      <Alert>{opening.error}</Alert>
      {run.reason && <p className="text-muted-foreground">{t(`run.missed.${run.reason}`)}</p>}
      {text &&
        !badgeSaysAll &&
        (state === "done" && !watch ? <Markdown text={text} /> : <p className="whitespace-pre-line">{text}</p>)}
      {difference && state === "changed" && <Difference text={difference} more={run.more_changes} />}
      {difference && state !== "changed" && (
        <Disclosure summary={t("run.seen")}>
          <Difference text={difference} more={run.more_changes} />
        </Disclosure>
      )}
      {run.files?.map((file) => (
        <FileCard key={file.id} file={file} />
      ))}
      {run.saved && <p className="text-xs text-muted-foreground">{t("run.saved", { names: run.saved.join(", ") })}</p>}
    </Card>
  );
}

function Difference({ text, more }: { text: string; more?: number }) {
  // The last line of one that is cut says so in English.
  const lines = [...text.matchAll(/^(.)(.*)$/gm)].slice(0, more ? -1 : undefined);
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="max-h-80 overflow-y-auto rounded-lg border text-[13px] *:block *:px-2 *:py-0.5 *:no-underline"
    >
      {lines.map(({ 1: sign, 2: line, index }) => {
        if (sign === "+")
          return (
            <ins key={index} className="bg-success/10">
              + {line}
            </ins>
          );
        if (sign === "-")
          return (
            <del key={index} className="bg-destructive/10">
              − {line}
            </del>
          );
        return (
          <span key={index} className="text-muted-foreground">
            {line}
          </span>
        );
      })}
      {more && <span className="font-medium">{t("run.more", { count: more })}</span>}
    </div>
  );
}
