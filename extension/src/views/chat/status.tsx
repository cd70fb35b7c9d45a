import { Play } from "lucide-react";
import { Button } from "../../components/button";
import { Alert, Spinner } from "../../components/feedback";
import type { Task } from "../../gen/api/types.gen";
import { t, tryText } from "../../i18n";
import { api } from "../../lib/api";
import { formatCount, formatDollars, formatDuration, formatTokens, plural } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useNow } from "../../lib/use-now";
import { hasEnded } from "../../state/rows";
import { FixBackend, Outage } from "../backends/outage";
import { failureText, HubWords } from "../hub-words";
import { type Choice, Choices, isUnconfirmed } from "../unconfirmed";
import { useOtherBackend } from "./choices";

const BACKEND_FAULTS = [
  "auth",
  "rate_limited",
  "context_overflow",
  "model_not_found",
  "loading",
  "tunnel_offline",
  "unreachable",
  "timeout",
  "host_refused",
  "tools_unsupported",
  "truncated",
  "bad_reply",
  "server_error",
];

const NO_FAULTS = ["step_limit", "not_done", "needs_user"];

/** The hub's reasons to check an answer. */
export function TaskFlags({ task }: { task: Task }) {
  if (!task.flags?.length) return null;
  return (
    <Alert tone="warning" title={t("task.flagged")}>
      {task.flags.map((flag) => (
        <HubWords key={flag.code} failure={flag} />
      ))}
    </Alert>
  );
}

/** What a task is doing or waiting for, or why it ended without an answer. */
export function TaskStatus({ task, mayGoOn }: { task: Task; mayGoOn: boolean }) {
  const status = t(`status.${task.status}`);
  if (isUnconfirmed(task)) return <Unconfirmed task={task} mayGoOn={mayGoOn} />;
  switch (task.status) {
    case "done":
    case "waiting_user":
      return (
        <p role="status" className="sr-only">
          {status}
        </p>
      );
    case "waiting_browser":
      return (
        <Alert tone="warning" title={status}>
          {t("task.browserAway")}
        </Alert>
      );
    case "waiting_backend":
      return <Outage task={task} />;
    case "stopped":
      return (
        <Alert tone="neutral" title={status}>
          {mayGoOn && <GoOn task={task} />}
        </Alert>
      );
    case "error": {
      const code = task.error?.code ?? "";
      const title = tryText(`error.${code}`) ?? status;
      return (
        <Alert tone={NO_FAULTS.includes(code) ? "warning" : "error"} title={title}>
          <HubWords failure={task.error} advice={tryText(`advice.${code}`)} />
          {mayGoOn && (
            <div className="flex flex-wrap gap-2">
              <GoOn task={task} />
              {BACKEND_FAULTS.includes(code) && <FixBackend id={task.backend_id} />}
            </div>
          )}
        </Alert>
      );
    }
    default:
      return (
        <p role="status" className="flex items-center gap-2 py-1 text-[13px] text-muted-foreground">
          <Spinner />{" "}
          {task.status === "pending" && task.waiting_for
            ? t("task.tabBusy")
            : (failureText(task.waiting_reason) ?? status)}
        </p>
      );
  }
}

const goOn = (task: Task, unconfirmed?: Choice, backend_id?: string) =>
  api("POST", `/tasks/${task.id}/continue`, { body: { unconfirmed, backend_id } });

/** Neither a success nor a failure: only the user can find out, and only they send it again. */
function Unconfirmed({ task, mayGoOn }: { task: Task; mayGoOn: boolean }) {
  const { target, restored } = task.unconfirmed ?? {};
  const { backend_id } = useOtherBackend(task);
  return (
    <Alert tone="warning" title={t("error.unconfirmed")}>
      {task.error && <HubWords failure={task.error} />}
      {!task.error && !restored && <p>{target ? t("unconfirmed.stopped.at", { target }) : t("unconfirmed.stopped")}</p>}
      {mayGoOn && (
        <>
          {task.error?.code !== "unconfirmed" && <p>{t(restored ? "unconfirmed.restored" : "unconfirmed.hint")}</p>}
          <div className="flex flex-wrap gap-2">
            {!restored && <GoOn task={task} label={t("unconfirmed.check")} />}
            <Choices canBeTaken={!restored} onChoice={(choice) => goOn(task, choice, backend_id)} />
          </div>
        </>
      )}
    </Alert>
  );
}

function GoOn({ task, label = t("task.goOn") }: { task: Task; label?: string }) {
  const { busy, error, run } = useAction();
  const { backend_id, naming } = useOtherBackend(task);
  return (
    <>
      <Button size="small" icon={Play} busy={busy} onClick={() => run(() => goOn(task, undefined, backend_id))}>
        {naming(label)}
      </Button>
      {error && <p className="w-full text-destructive">{error}</p>}
    </>
  );
}

export function TaskUsage({ task }: { task: Task }) {
  const now = useNow(!hasEnded(task));
  const { model_calls, prompt_tokens, completion_tokens, cost_usd } = task.usage;
  if (model_calls === 0) return null;
  const figures = [
    t(`task.calls.${plural(model_calls)}`, { count: model_calls }),
    t("task.tokens", { count: formatCount(prompt_tokens + completion_tokens) }),
    formatDuration((task.ended_at ? Date.parse(task.ended_at) : now) - Date.parse(task.created_at)),
    cost_usd && formatDollars(cost_usd),
  ];
  return (
    <p title={formatTokens(task.usage)} className="text-xs text-muted-foreground tabular-nums">
      {figures.filter(Boolean).join(" · ")}
    </p>
  );
}
