// A workflow's runs and versions.

import { Button } from "../../components/button";
import { Alert, Badge, Loading } from "../../components/feedback";
import type { Task, Version, Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useLive } from "../../state/live";
import { showChat } from "../history";
import { failureText } from "../hub-words";
import { OutcomeBadge } from "../unconfirmed";
import { editWorkflow, workflowsChanged } from "./data";
import { Difference } from "./difference";
import { runChanged } from "./runs/report";

export function Runs({ workflowId }: { workflowId: string }) {
  const { reply, error } = useLive<{ items: Task[] }>(`/workflows/${workflowId}/runs`, runChanged);
  return (
    <div className="divide-y">
      <Alert>{error}</Alert>
      {!reply && !error && <Loading />}
      {reply?.items.length === 0 && <p className="py-2 text-muted-foreground">{t("none")}</p>}
      {reply?.items.map((task) => (
        <button
          key={task.id}
          type="button"
          className="block w-full py-2 text-left hover:bg-muted"
          onClick={() => showChat(task.conversation_id)}
        >
          <span className="flex flex-wrap items-center gap-2">
            <time dateTime={task.created_at}>{formatTime(task.created_at)}</time>
            <OutcomeBadge task={task} />
            {task.replay?.dry_run && <Badge>{t("flow.dry")}</Badge>}
            {task.replay?.mended ? <Badge tone="warning">{t("flow.origin.mended")}</Badge> : null}
          </span>
          <span className="line-clamp-2 text-xs text-muted-foreground">{failureText(task.error, task.goal)}</span>
        </button>
      ))}
    </div>
  );
}

export function Versions({ workflow: { id, version: latest } }: { workflow: Workflow }) {
  const { reply, error } = useLive<{ items: Version[] }>(`/workflows/${id}/versions`, workflowsChanged);
  const restoring = useAction();
  return (
    <div className="divide-y">
      <Alert>{error ?? restoring.error}</Alert>
      {!reply && !error && <Loading />}
      {reply?.items.map(({ number, origin, created_at, changes, value_changes, format, start_url, params, steps }) => (
        <div key={number} className="space-y-1.5 py-2">
          <p className="flex flex-wrap items-center gap-2">
            <span className="font-medium">{t("flow.version", { number })}</span>
            <Badge tone={origin === "mended" || origin === "renamed" ? "warning" : "neutral"}>
              {t(`flow.origin.${origin}`)}
            </Badge>
            <time className="flex-1 text-xs text-muted-foreground" dateTime={created_at}>
              {formatTime(created_at)}
            </time>
            {number !== latest && (
              <Button
                size="small"
                onClick={() =>
                  restoring.run(() =>
                    editWorkflow(id, { definition: { format: format ?? 1, start_url, params, steps } }),
                  )
                }
              >
                {t("flow.restore")}
              </Button>
            )}
          </p>
          <Difference changes={changes} valueChanges={value_changes} params={params} />
        </div>
      ))}
    </div>
  );
}
