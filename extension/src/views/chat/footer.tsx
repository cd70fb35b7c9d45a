import { ChartGantt, RotateCw } from "lucide-react";
import { buttonClass, IconButton } from "../../components/button";
import { CopyButton } from "../../components/copy-button";
import { Alert } from "../../components/feedback";
import type { RetryChanges, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { hasEnded } from "../../state/rows";
import { answerText } from "../hub-words";
import { useChoices, useOtherBackend } from "./choices";
import { focusGoal } from "./composer";
import { TaskUsage } from "./status";

const small = "size-7 *:size-3.5";

/** What a task cost, and what can be done with it once it has ended. */
export function TaskFooter({ task, last }: { task: Task; last: boolean }) {
  const { busy, error, run } = useAction();
  const { mode } = useChoices();
  const { backend_id, naming } = useOtherBackend(task);
  async function retry() {
    const body: RetryChanges = { mode, backend_id };
    await api("POST", `/tasks/${task.id}/retry`, { body });
    focusGoal();
  }
  return (
    <>
      <div className="flex items-center gap-0.5">
        <div className="min-w-0 flex-1">
          <TaskUsage task={task} />
        </div>
        <a
          href={`#/activity/${task.id}`}
          aria-label={t("trace.link")}
          title={t("trace.link")}
          className={buttonClass({ variant: "ghost", size: "icon", className: small })}
        >
          <ChartGantt />
        </a>
        {task.answer && (
          <CopyButton label={t("chat.copy")} text={answerText(task.answer, task.phrases)} className={small} />
        )}
        {last && hasEnded(task) && !task.replay && !task.schedule_id && (
          <IconButton
            label={naming(t("chat.retry"))}
            icon={RotateCw}
            busy={busy}
            className={small}
            onClick={() => run(retry)}
          />
        )}
      </div>
      <Alert>{error}</Alert>
    </>
  );
}
