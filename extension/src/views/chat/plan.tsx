import { Check, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/button";
import { Alert, Badge } from "../../components/feedback";
import { Card } from "../../components/layout";
import type { Approval, Plan, PlanStep, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { formatDuration } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useKept } from "../../state/kept";
import { toolName } from "../action-row";
import { decide } from "./approval";
import { type NumberedStep, numbered, PlanEditor, renumbered } from "./plan-editor";

export function PlanApproval({ id, proposed }: { id: string; proposed: Plan }) {
  const [edited, setEdited] = useKept<NumberedStep[]>(`plan ${id}`);
  const { busy, error, run, submit } = useAction();
  const approve = () => decide(id, { approve: true, plan: edited && { ...proposed, steps: renumbered(edited) } });
  // The summary and the estimate are of the steps as they were proposed.
  const estimate = !edited && proposed.estimate_seconds > 0 && (
    <Badge>{t("plan.estimate", { time: formatDuration(proposed.estimate_seconds * 1000) })}</Badge>
  );
  return (
    <PlanCard summary={edited ? "" : proposed.summary} badge={estimate} className="border-primary">
      <form className="space-y-3" onSubmit={submit(approve)}>
        {edited ? <PlanEditor steps={edited} onChange={setEdited} /> : <Steps steps={proposed.steps} detailed />}
        <Alert>{error}</Alert>
        <div className="decisions">
          <Button type="submit" variant="primary" size="small" busy={busy}>
            {t("approval.approve")}
          </Button>
          <Button size="small" onClick={() => setEdited(edited ? undefined : numbered(proposed.steps))}>
            {t(edited ? "cancel" : "edit")}
          </Button>
          <Button size="small" onClick={() => run(() => decide(id, { approve: false }))}>
            {t("approval.reject")}
          </Button>
        </div>
      </form>
    </PlanCard>
  );
}

export function PlanProgress({ plan, task, verdict }: { plan: Plan; task: Task; verdict?: Approval["state"] }) {
  const done = plan.steps.filter((step) => step.done).length;
  const badge =
    verdict === "refused" || verdict === "expired" ? (
      <Badge>{t(`approval.${verdict}`)}</Badge>
    ) : (
      <Badge tone={task.status === "done" ? "neutral" : "accent"}>
        {t("plan.progress", { done, all: plan.steps.length })}
      </Badge>
    );
  return (
    <PlanCard summary={plan.summary} badge={badge}>
      <Steps steps={plan.steps} />
    </PlanCard>
  );
}

function PlanCard(props: { summary: string; badge: ReactNode; className?: string; children: ReactNode }) {
  return (
    <Card aria-label={t("plan")} className={`space-y-2 p-3 ${props.className ?? ""}`}>
      <h2 className="flex items-center gap-2 font-medium">
        <ListChecks className="text-primary" /> <span className="flex-1">{t("plan")}</span> {props.badge}
      </h2>
      {props.summary && <p>{props.summary}</p>}
      {props.children}
    </Card>
  );
}

function Steps({ steps, detailed }: { steps: PlanStep[]; detailed?: boolean }) {
  return (
    <ol className="space-y-2">
      {numbered(steps).map(({ number, text, tool, depends_on, reversible, done }) => (
        <li key={number} className="flex gap-2.5">
          <span className="flex size-5 shrink-0 items-center justify-center rounded-full bg-muted text-xs text-muted-foreground">
            {done ? (
              <Check className="size-3.5 text-success" role="img" aria-hidden={false} aria-label={t("action.done")} />
            ) : (
              number
            )}
          </span>
          <div className="min-w-0">
            <p className={done ? "text-muted-foreground" : undefined}>{text}</p>
            {detailed && (
              <p className="text-xs text-muted-foreground">
                {tool && `${toolName(tool)} · `}
                {depends_on?.length ? `${t("plan.after", { steps: depends_on.join(", ") })} · ` : ""}
                {reversible ? (
                  t("plan.reversible")
                ) : (
                  <span className="font-medium text-warning">{t("plan.irreversible")}</span>
                )}
              </p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
