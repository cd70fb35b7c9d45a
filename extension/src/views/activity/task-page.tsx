import { ArrowLeft, ListFilter, MessageSquare, SearchX } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import { Button, buttonClass } from "../../components/button";
import { Alert, Empty, Loading } from "../../components/feedback";
import { Card, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import { Segments } from "../../components/segments";
import type { Event, Trace } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { formatCount, formatDollars, formatTime, formatTokens } from "../../lib/format";
import { go } from "../../lib/route";
import { useNow } from "../../lib/use-now";
import { useHub } from "../../state/hub";
import { useLive } from "../../state/live";
import { hasEnded } from "../../state/rows";
import { TaskFlags } from "../chat/status";
import { showChat } from "../history";
import { answerText, approvalText, failureText } from "../hub-words";
import { StopButton, TaskBadge } from "../under-way";
import { unfiltered, useFilter } from "./filter";
import { headline } from "./headline";
import { Seen } from "./seen";
import { Steps, TimeSpent } from "./steps";
import { timelineOf } from "./timeline";

export function TaskPage({ id }: { id: string }) {
  const concerns = useCallback(
    ({ task, message, action, approval }: Event) => (task?.id ?? (message ?? action ?? approval)?.task_id) === id,
    [id],
  );
  const { reply: trace, error, missing, reload } = useLive<Trace>(`/tasks/${encodeURIComponent(id)}/trace`, concerns);
  const back = (
    <a href="#/activity" className={buttonClass({ size: "small" })}>
      <ArrowLeft /> {t("trace.back")}
    </a>
  );
  return (
    <Page title={trace ? headline(trace.task.goal, 120) : t("activity.task_id")} actions={back}>
      {missing ? (
        <Empty icon={SearchX} title={t("trace.missing")} hint={t("trace.missing.hint")} />
      ) : (
        <>
          <Retry error={error} onRetry={reload} />
          {trace ? <TraceView trace={trace} /> : !error && <Loading />}
        </>
      )}
    </Page>
  );
}

function TraceView({ trace }: { trace: Trace }) {
  const now = useNow(!hasEnded(trace.task));
  const timeline = useMemo(() => timelineOf(trace, now), [trace, now]);
  const [shown, setShown] = useState<"steps" | "seen">("steps");
  const parts = (["steps", "seen"] as const).map((part) => [part, t(`trace.${part}`)] as const);
  return (
    <>
      <Outcome trace={trace} />
      <TimeSpent timeline={timeline} />
      <Segments label={t("trace.show")} options={parts} value={shown} onValue={setShown} />
      {shown === "steps" ? <Steps timeline={timeline} phrases={trace.task.phrases} /> : <Seen trace={trace} />}
    </>
  );
}

function Outcome({ trace: { task, approvals } }: { trace: Trace }) {
  const asked = approvals.find(({ state }) => state === "pending");
  const waitingFor = asked ? approvalText(asked) : failureText(task.waiting_reason, task.waiting_for);
  const browser = useHub((hub) => hub.browsers?.find(({ id }) => id === task.browser_id));
  const backend = useHub((hub) => hub.backends?.find(({ id }) => id === task.backend_id));
  const { model_calls, cost_usd } = task.usage;
  const facts = [
    [t("trace.began"), formatTime(task.created_at, "medium")],
    [t("chat.browser"), browser?.name],
    [t("mode"), t(`mode.${task.mode}`)],
    [t("chat.backend"), model_calls > 0 && backend?.name],
    [t("trace.calls"), formatCount(model_calls)],
    [t("usage.tokens"), model_calls > 0 && formatTokens(task.usage)],
    [t("usage.cost"), cost_usd && formatDollars(cost_usd)],
  ] as const;

  function showActions() {
    useFilter.setState({ ...unfiltered, task_id: task.id });
    go("activity");
  }

  return (
    <Card aria-label={t("activity.state")}>
      <TaskBadge task={task} />
      <Alert>{failureText(task.error)}</Alert>
      <p className="line-clamp-4 whitespace-pre-wrap empty:hidden">
        {answerText(task.answer, task.phrases) || waitingFor}
      </p>
      <TaskFlags task={task} />
      <dl className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)] gap-x-4 gap-y-1 text-[13px]">
        {facts.map(
          ([name, value]) =>
            Boolean(value) && (
              <div key={name} className="contents">
                <dt className="text-muted-foreground">{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <div className="flex flex-wrap gap-2">
        <Button size="small" icon={MessageSquare} onClick={() => showChat(task.conversation_id)}>
          {t("home.chat")}
        </Button>
        <Button size="small" icon={ListFilter} onClick={showActions}>
          {t("trace.actions")}
        </Button>
        {!hasEnded(task) && <StopButton task={task} />}
      </div>
    </Card>
  );
}
