import { Pause, Pencil, Play, RotateCw } from "lucide-react";
import { useEffect } from "react";
import { Button } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert, Badge } from "../../components/feedback";
import { Card, Page } from "../../components/layout";
import type { ScheduleStanding } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { formatTime } from "../../lib/format";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { useHub } from "../../state/hub";
import { useKept } from "../../state/kept";
import { ownTimeZone } from "../../state/policy";
import { failureText } from "../hub-words";
import { ScheduleForm } from "./form";
import { inWords } from "./repeat";
import { Runs } from "./runs";
import { ScheduledWorkflow } from "./workflow";

const WATCHED = ["part", "selector", "condition"] as const;

/** When and where it runs, and when next. */
export function Standing({ schedule }: { schedule: ScheduleStanding }) {
  const { cron, timezone = "UTC", browser_id, paused, next_run_at } = schedule;
  const browser = useHub((hub) => hub.browsers?.find(({ id }) => id === browser_id));
  const facts = [inWords(schedule), cron && timezone !== ownTimeZone() && timezone, browser?.name];
  return (
    <span className="block space-y-1 text-muted-foreground">
      <span className="block">{facts.filter(Boolean).join(" · ")}</span>
      {paused && <Badge tone="warning">{t("schedule.paused")}</Badge>}
      {next_run_at && <span className="block">{t("schedule.next", { time: formatTime(next_run_at) })}</span>}
    </span>
  );
}

export function ScheduleView({ schedule }: { schedule: ScheduleStanding }) {
  const { id, name, paused, news } = schedule;
  const path = `/schedules/${id}`;
  const [editing, setEditing] = useKept<true>(path);
  const { error, run } = useAction();
  const steer = (verb: string) => () => run(() => api("POST", `${path}/${verb}`));
  // If this fails, the news merely stays unseen.
  useEffect(() => void (news && api("POST", `${path}/seen`).catch(() => undefined)), [news, path]);

  if (editing) {
    return (
      <Page title={name}>
        <ScheduleForm keptAs={path} id={id} start={schedule} onSaved={() => setEditing(undefined)}>
          <Button onClick={() => setEditing(undefined)}>{t("cancel")}</Button>
        </ScheduleForm>
      </Page>
    );
  }
  return (
    <Page title={name}>
      <Card className="p-3">
        <p className="line-clamp-4 whitespace-pre-wrap empty:hidden">{schedule.goal ?? schedule.start_url}</p>
        {schedule.workflow_id && (
          <ScheduledWorkflow id={schedule.workflow_id} params={schedule.params} approved={schedule.consent} />
        )}
        {WATCHED.map(
          (key) =>
            schedule.watch?.[key] && (
              <p key={key}>
                <span className="block text-xs text-muted-foreground">{t(`watch.${key}`)}</span>
                {schedule.watch[key]}
              </p>
            ),
        )}
        <Standing schedule={schedule} />
        <Alert tone="warning">{failureText(schedule.paused_reason, schedule.paused_for)}</Alert>
        <Alert>{error}</Alert>
        <div className="flex flex-wrap gap-2">
          <Button size="small" icon={RotateCw} onClick={steer("runs")}>
            {t("schedule.run")}
          </Button>
          <Button size="small" icon={paused ? Play : Pause} onClick={steer(paused ? "resume" : "pause")}>
            {t(paused ? "schedule.resume" : "schedule.pause")}
          </Button>
          <Button size="small" icon={Pencil} onClick={() => setEditing(true)}>
            {t("edit")}
          </Button>
          <ConfirmButton
            label={t("remove")}
            title={t("schedule.remove", { name })}
            hint={t("schedule.remove.hint")}
            onConfirm={() => api("DELETE", path).then(() => go("schedules"))}
          />
        </div>
      </Card>
      <Runs scheduleId={id} watch={Boolean(schedule.watch)} />
    </Page>
  );
}
