// The tasks that run and what they wait to be told, for the popup and the admin page's overview.
import { Square } from "lucide-react";
import { Button } from "../components/button";
import { Badge, type Tone } from "../components/feedback";
import type { Approval, Event, ListApproval, Task } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { formatDuration } from "../lib/format";
import { useAction } from "../lib/use-action";
import { useNow } from "../lib/use-now";
import { useHub } from "../state/hub";
import { useLive } from "../state/live";
import { headline } from "./activity/headline";
import { ApprovalCard } from "./chat/approval";
import { PlanApproval } from "./chat/plan";
import { StepApproval } from "./safety/step-approval";

/** A batch or a crowd of schedules may have hundreds under way. */
const MAX_SHOWN = 8;

const tones: Partial<Record<Task["status"], Tone>> = {
  done: "success",
  error: "error",
  stopped: "neutral",
  waiting_user: "warning",
  waiting_browser: "warning",
  waiting_backend: "warning",
};

export function TaskBadge({ task: { status } }: { task: Task }) {
  return (
    <Badge dot tone={tones[status] ?? "accent"}>
      {t(`status.${status}`)}
    </Badge>
  );
}

export function StopButton({ task }: { task: Task }) {
  const { busy, error, run } = useAction();
  return (
    <>
      <Button
        size="small"
        icon={Square}
        busy={busy}
        aria-label={t("underWay.stop", { goal: headline(task.goal, 60) })}
        onClick={() => run(() => api("POST", `/tasks/${task.id}/stop`))}
      >
        {t("chat.stop")}
      </Button>
      {error && (
        <p role="alert" className="w-full text-destructive">
          {error}
        </p>
      )}
    </>
  );
}

/** The tasks of `ownBrowserId` come first, and do not name their browser. */
export function TasksUnderWay({ ownBrowserId, onOpen }: { ownBrowserId?: string; onOpen: (task: Task) => void }) {
  const { underWay, browsers } = useHub();
  const now = useNow(underWay.length > 0);
  const foreign = (task: Task) => Number(task.browser_id !== ownBrowserId);
  const tasks = underWay.toSorted((a, b) => foreign(a) - foreign(b) || a.id.localeCompare(b.id));
  if (tasks.length === 0) return <p className="text-muted-foreground">{t("underWay.none")}</p>;
  return (
    <ul className="divide-y">
      {tasks.slice(0, MAX_SHOWN).map((task) => (
        <li key={task.id} className="flex flex-wrap items-center gap-x-3 gap-y-1 py-2.5 first:pt-0 last:pb-0">
          <div className="min-w-0 flex-1 space-y-1">
            <button
              type="button"
              onClick={() => onOpen(task)}
              className="block max-w-full rounded-sm text-left font-medium hover:underline"
            >
              <span className="line-clamp-2">{headline(task.goal, 200)}</span>
            </button>
            <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted-foreground tabular-nums">
              <TaskBadge task={task} />
              {[
                foreign(task) && browsers?.find(({ id }) => id === task.browser_id)?.name,
                formatDuration(now - Date.parse(task.created_at)),
              ]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </div>
          <StopButton task={task} />
        </li>
      ))}
      {tasks.length > MAX_SHOWN && (
        <li className="pt-2.5 text-muted-foreground">{t("underWay.more", { count: tasks.length - MAX_SHOWN })}</li>
      )}
    </ul>
  );
}

const isApproval = ({ approval }: Event) => approval;

export const usePendingApprovals = () => useLive<ListApproval>("/approvals", isApproval);

/** An approval away from its chat, under the goal that it is for. */
export function PendingApproval({ approval }: { approval: Approval }) {
  const { id, task_id, action, plan } = approval;
  const goal = useHub((hub) => hub.underWay.find((task) => task.id === task_id)?.goal);
  return (
    <div className="space-y-1.5">
      <p className="truncate text-[13px] text-muted-foreground">{task_id ? goal : t("step.direct")}</p>
      {action ? (
        <StepApproval approval={approval} step={action} />
      ) : plan ? (
        <PlanApproval id={id} proposed={plan} />
      ) : (
        <ApprovalCard approval={approval} />
      )}
    </div>
  );
}
