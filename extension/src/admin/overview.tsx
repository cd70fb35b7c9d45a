import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../components/button";
import { Badge } from "../components/feedback";
import { Card, Page } from "../components/layout";
import { Retry } from "../components/retry";
import type { Browser } from "../gen/api/types.gen";
import { t } from "../i18n";
import { formatTime } from "../lib/format";
import { useComposing } from "../state/chat";
import { useHub } from "../state/hub";
import { refreshSchedules, useSchedules } from "../state/schedules";
import { HealthBadge, useFreshHealth } from "../views/backends/backends";
import { showChat } from "../views/history";
import { failureText } from "../views/hub-words";
import { TasksUnderWay } from "../views/under-way";
import { NeedsYou } from "./needs-you";
import { UsagePlots } from "./usage";

const MAX_COMING = 5;

/** What needs the user comes first, then what is going on, and then what has been. */
export function Overview() {
  return (
    <Page title={t("overview")}>
      <NeedsYou />
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        <Part title={t("underWay")} to="activity" way={t("nav.activity")}>
          <TasksUnderWay onOpen={(task) => showChat(task.conversation_id)} />
        </Part>
        <Part title={t("overview.coming")} to="schedules" way={t("nav.schedules")}>
          <Coming />
        </Part>
        <Part title={t("nav.browsers")} to="browsers">
          <BrowserList />
        </Part>
        <Part title={t("nav.backends")} to="backends">
          <BackendList />
        </Part>
      </div>
      <UsagePlots />
    </Page>
  );
}

function Part({ title, to, way, children }: { title: string; to: string; way?: string; children: ReactNode }) {
  return (
    <Card aria-label={title}>
      <div className="flex items-baseline justify-between gap-3">
        <h2 className="font-semibold">{title}</h2>
        <a href={`#/${to}`} className="link text-[13px]">
          {way ?? t("home.manage")}
          {!way && <span className="sr-only"> {title}</span>}
        </a>
      </div>
      {children}
    </Card>
  );
}

const rows = "divide-y *:flex *:items-center *:gap-3 *:py-2 *:first:pt-0 *:last:pb-0";

function BrowserList() {
  const browsers = useHub((hub) => hub.browsers) ?? [];
  function newTask({ id }: Browser) {
    showChat();
    useComposing.setState({ browserId: id });
  }
  return (
    <ul className={rows}>
      {browsers.map((browser) => (
        <li key={browser.id}>
          <div className="min-w-0 flex-1 space-y-0.5">
            <p className="truncate font-medium">{browser.name}</p>
            <Badge dot tone={browser.online ? "success" : "neutral"}>
              {t(browser.online ? "browsers.online" : "browsers.offline")}
            </Badge>
          </div>
          <Button
            size="small"
            icon={Plus}
            aria-label={t("overview.newTask.on", { name: browser.name })}
            onClick={() => newTask(browser)}
          >
            {t("overview.newTask")}
          </Button>
        </li>
      ))}
    </ul>
  );
}

function BackendList() {
  const backends = useHub((hub) => hub.backends) ?? [];
  useFreshHealth();
  return (
    <ul className={rows}>
      {backends.map(({ id, name, model, health, default: usual }) => (
        <li key={id}>
          <div className="min-w-0 flex-1 space-y-0.5">
            <p className="truncate font-medium">{name}</p>
            <p className="truncate text-xs text-muted-foreground">
              {[model, usual && t("backends.default")].filter(Boolean).join(" · ")}
            </p>
            {health.state === "down" && (
              <p className="text-xs text-destructive">{failureText(health.failure, health.message)}</p>
            )}
          </div>
          <HealthBadge health={health} />
        </li>
      ))}
    </ul>
  );
}

function Coming() {
  const { schedules, error } = useSchedules();
  const coming = schedules
    ?.flatMap(({ id, name, next_run_at: at }) => (at ? [{ id, name, at }] : []))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  if (error) return <Retry error={error} onRetry={refreshSchedules} />;
  if (!coming?.length) return <p className="text-muted-foreground">{t(coming ? "overview.coming.none" : "loading")}</p>;
  return (
    <ul className={rows}>
      {coming.slice(0, MAX_COMING).map(({ id, name, at }) => (
        <li key={id}>
          <a href={`#/schedules/${id}`} className="min-w-0 flex-1 truncate rounded-sm font-medium hover:underline">
            {name}
          </a>
          <time dateTime={at} className="text-xs text-muted-foreground tabular-nums">
            {formatTime(at)}
          </time>
        </li>
      ))}
    </ul>
  );
}
