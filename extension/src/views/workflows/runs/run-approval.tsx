// What a run asks of its user: leave to carry data, and when to take the next step.
import { Route, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../../components/button";
import { Alert, Badge } from "../../../components/feedback";
import { Card } from "../../../components/layout";
import type { Approval, Decision, Task, Workflow } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { api } from "../../../lib/api";
import { useAction } from "../../../lib/use-action";
import { useLive } from "../../../state/live";
import { approvalText } from "../../hub-words";
import { ConsentNote, useConsent } from "../consent";
import { workflowsChanged } from "../data";
import { shortened } from "../editor/known-options";
import { stepAt } from "../editor/tree";
import { StepLine, Words } from "../words";
import { rowCount } from "./last-run";
import { useReport } from "./report";

const never = () => false;

export function RunApproval({ approval }: { approval: Approval }) {
  const { id, kind, state, task_id } = approval;
  const { reply: task } = useLive<Task>(state === "pending" ? `/tasks/${task_id}` : undefined, never);
  const { busy, error, run } = useAction();
  const stepping = kind === "step";
  if (stepping && state !== "pending") return null;
  const title = stepping ? t("flow.stepwise.next") : t("flow.consent.ask");
  const Icon = stepping ? StepForward : Route;
  const Body = stepping ? NextStep : AskedConsent;
  const choice = (label: ReactNode, body: Decision, first = false) => (
    <Button
      size="small"
      variant={first ? "primary" : "outline"}
      busy={first && busy}
      onClick={() => run(() => api("POST", `/approvals/${encodeURIComponent(id)}`, { body }))}
    >
      {label}
    </Button>
  );
  return (
    <Card aria-label={title} className={state === "pending" ? "space-y-2 border-primary p-3" : "space-y-2 p-3"}>
      <h2 className="flex items-center gap-2 font-medium">
        <Icon className="text-primary" /> <span className="flex-1">{title}</span>
        {state !== "pending" && <Badge>{t(`approval.${state}`)}</Badge>}
      </h2>
      {state === "pending" && (
        <>
          <Body approval={approval} task={task} />
          <Alert>{error}</Alert>
          <div className="decisions">
            {choice(t(stepping ? "flow.stepwise.do" : "approval.approve"), { approve: true }, true)}
            {stepping && choice(t("flow.stepwise.rest"), { approve: true, scope: "task" })}
            {choice(t(stepping ? "flow.stop" : "approval.reject"), { approve: false })}
          </div>
        </>
      )}
    </Card>
  );
}

interface Props {
  approval: Approval;
  task?: Task;
}

/** The workflow as the run has it. Once it has been edited, only the hub's own words say what is asked. */
function useRunning(task?: Task): Workflow | undefined {
  const { reply } = useLive<Workflow>(task?.workflow_id && `/workflows/${task.workflow_id}`, workflowsChanged);
  return reply?.version === task?.replay?.version ? reply : undefined;
}

function AskedConsent({ approval, task }: Props) {
  const { reply: consent } = useConsent(useRunning(task)?.id);
  return consent ? (
    <ConsentNote consent={consent} once />
  ) : (
    <p className="whitespace-pre-wrap">{approvalText(approval)}</p>
  );
}

function NextStep({ approval, task }: Props) {
  const { step_number = "" } = approval;
  const step = stepAt(useRunning(task)?.steps ?? [], step_number);
  const { reply: report } = useReport(task?.id);
  return (
    <>
      {step ? <StepLine step={step} number={step_number} /> : <p>{approvalText(approval)}</p>}
      <ul className="space-y-1 rounded-lg bg-muted p-2.5 text-[13px] wrap-anywhere empty:hidden">
        {report?.values.map(({ name, text, rows, columns, sample }) => {
          const cells = columns?.map((column, at) => `${column}: ${shortened(sample?.[0]?.[at] ?? "", 60)}`);
          return (
            <li key={name}>
              <Words text={`‹${name}›`} /> {rows === undefined ? (cells?.join(" · ") ?? text) : rowCount(rows)}
            </li>
          );
        })}
      </ul>
    </>
  );
}
