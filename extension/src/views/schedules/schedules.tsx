import { BellRing, CalendarClock, Eye, Plus } from "lucide-react";
import { Button } from "../../components/button";
import { Badge, Empty, Loading } from "../../components/feedback";
import { Card, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import type { ScheduleWish } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useRoute } from "../../lib/route";
import { useKept } from "../../state/kept";
import { pageInFront, refreshSchedules, useSchedules } from "../../state/schedules";
import { failureText } from "../hub-words";
import { ScheduleForm } from "./form";
import { RunBadge } from "./runs";
import { ScheduleView, Standing } from "./schedule";

export function Schedules() {
  const { item } = useRoute();
  const { schedules, error } = useSchedules();
  const [draft, setDraft] = useKept<Partial<ScheduleWish>>("new schedule");
  const shown = schedules?.find(({ id }) => id === item);

  async function newWatch() {
    const { url, title = "" } = await pageInFront();
    setDraft({ watch: {}, every: "1h", start_url: url, name: title });
  }

  if (shown) return <ScheduleView key={shown.id} schedule={shown} />;
  if (draft) {
    return (
      <Page title={t(draft.watch ? "watch.new" : "schedule.new")}>
        <ScheduleForm keptAs="new schedule" start={draft} onSaved={() => setDraft(undefined)}>
          <Button onClick={() => setDraft(undefined)}>{t("cancel")}</Button>
        </ScheduleForm>
      </Page>
    );
  }
  const actions = (
    <>
      <Button icon={Eye} onClick={newWatch}>
        {t("watch.new")}
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => setDraft({})}>
        {t("schedule.new")}
      </Button>
    </>
  );
  return (
    <Page title={t("nav.schedules")} actions={actions}>
      <Retry error={error} onRetry={refreshSchedules} />
      {!schedules && !error && <Loading />}
      {schedules?.length === 0 && (
        <Empty icon={CalendarClock} title={t("schedule.empty")} hint={t("schedule.empty.hint")} />
      )}
      <Card className="space-y-0 divide-y overflow-hidden p-0 empty:hidden">
        {schedules?.map((schedule) => (
          <a
            key={schedule.id}
            href={`#/schedules/${schedule.id}`}
            className="block space-y-1 px-3 py-2.5 -outline-offset-2 hover:bg-muted"
          >
            <span className="flex items-center gap-2">
              {schedule.watch ? <Eye className="text-primary" /> : <CalendarClock className="text-primary" />}
              <span className="flex-1 truncate font-medium">{schedule.name}</span>
              {schedule.news && (
                <Badge dot tone="accent">
                  {t("schedule.unseen")}
                </Badge>
              )}
              {schedule.last_run && <RunBadge run={schedule.last_run} />}
            </span>
            <Standing schedule={schedule} />
          </a>
        ))}
      </Card>
    </Page>
  );
}

/** Where a notification or the icon's badge leads: to the latest news that the user has not seen. */
export function ScheduleNews() {
  const { view } = useRoute();
  const unseen = useSchedules((state) => state.schedules)?.filter(({ news }) => news);
  const latest = unseen?.sort((a, b) => (a.news?.id ?? "").localeCompare(b.news?.id ?? "")).at(-1);
  if (!latest || view === "schedules") return null;
  return (
    <a
      href={`#/schedules/${latest.id}`}
      className="flex items-center gap-2.5 bg-accent px-3 py-2 text-accent-foreground -outline-offset-2"
    >
      <BellRing />
      <span className="truncate">
        <span className="font-medium">{latest.name}:</span> {failureText(latest.news?.wording, latest.news?.message)}
      </span>
    </a>
  );
}
