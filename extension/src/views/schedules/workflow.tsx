import { Workflow as WorkflowIcon } from "lucide-react";
import { useEffect } from "react";
import { Fact, Facts } from "../../components/facts";
import { Alert } from "../../components/feedback";
import type { Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useLive } from "../../state/live";
import { ConsentNote, useConsent } from "../workflows/consent";
import { workflowsChanged } from "../workflows/data";
import { ParamFields, paramLabel, shownValues } from "../workflows/params";
import { DryRunOffer } from "../workflows/runs/dry-run";

/** The kept workflows, and a draft that is about to be scheduled. */
export function useWorkflows(draftId?: string): Workflow[] {
  const kept = useLive<{ items: Workflow[] }>("/workflows?kind=kept&limit=500", workflowsChanged).reply?.items ?? [];
  const drafts = useLive<{ items: Workflow[] }>("/workflows?limit=500", workflowsChanged).reply?.items ?? [];
  return [...drafts.filter(({ id, expires_at }) => id === draftId && expires_at), ...kept];
}

interface Props {
  flow: Workflow;
  browserId: string;
  params?: Record<string, string>;
  onParams: (params: Record<string, string>) => void;
  /** Gets the digest of the steps on show, which saving approves. */
  onShown: (digest?: string) => void;
}

export function WorkflowFields({ flow, browserId, params, onParams, onShown }: Props) {
  const { reply: consent, error } = useConsent(flow.id);
  useEffect(() => onShown(consent?.digest), [consent, onShown]);
  return (
    <>
      <ParamFields workflow={flow} values={params} onValues={onParams} />
      {consent?.offer_dry_run && (
        <DryRunOffer workflowId={flow.id} wish={{ browser_id: browserId, params: shownValues(flow, params) }} />
      )}
      {consent && <ConsentNote consent={consent} />}
      <Alert>{error}</Alert>
    </>
  );
}

interface ScheduledProps {
  id: string;
  params?: Record<string, string>;
  approved?: string;
}

/**
 * Leads to a schedule's workflow, shows the values that it runs with, and warns before an unattended run stops to ask
 * about a step that has changed.
 */
export function ScheduledWorkflow({ id, params, approved }: ScheduledProps) {
  const given = new Map(Object.entries(params ?? {}));
  const flow = useWorkflows(id).find((one) => one.id === id);
  const { reply: consent } = useConsent(id);
  if (!flow) return null; // the schedule says itself that its workflow is gone
  return (
    <>
      <a href={`#/workflows/${id}`} className="link flex w-fit items-center gap-1.5">
        <WorkflowIcon /> {flow.name}
      </a>
      <Facts>
        {flow.params.map(({ name, default: usual }) => (
          <Fact key={name} name={paramLabel(name)}>
            {given.get(name) ?? usual}
            {!given.has(name) && (
              <span className="block text-xs text-muted-foreground">{t("schedule.followsDefault")}</span>
            )}
          </Fact>
        ))}
      </Facts>
      <Alert tone="warning">
        {consent &&
          consent.steps.length + (consent.flows?.length ?? 0) > 0 &&
          consent.digest !== approved &&
          t("schedule.unapproved")}
      </Alert>
    </>
  );
}
