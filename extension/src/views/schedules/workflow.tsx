import { useEffect } from "react";
import { Alert } from "../../components/feedback";
import { TextField } from "../../components/field";
import type { Workflow } from "../../gen/api/types.gen";
import { ConsentNote, useConsent } from "../workflows/consent";
import { useLive, workflowsChanged } from "../workflows/data";

/** The kept workflows, and a draft that is about to be scheduled. */
export function useWorkflows(draftId?: string): Workflow[] {
  const kept = useLive<{ items: Workflow[] }>("/workflows?kind=kept&limit=500", workflowsChanged).reply?.items ?? [];
  const drafts = useLive<{ items: Workflow[] }>("/workflows?limit=500", workflowsChanged).reply?.items ?? [];
  return [...drafts.filter(({ id, expires_at }) => id === draftId && expires_at), ...kept];
}

interface Props {
  flow: Workflow;
  params?: Record<string, string>;
  onParams: (params: Record<string, string>) => void;
  /** Gets the digest of the steps on show, which saving approves. */
  onShown: (digest?: string) => void;
}

export function WorkflowFields({ flow, params, onParams, onShown }: Props) {
  const { reply: consent, error } = useConsent(flow.id);
  useEffect(() => onShown(consent?.digest), [consent, onShown]);
  return (
    <>
      {flow.params.map(({ name, default: usual }) => (
        <TextField
          key={name}
          label={name}
          value={params?.[name] ?? usual}
          onValue={(value) => onParams({ ...params, [name]: value })}
        />
      ))}
      {consent && <ConsentNote consent={consent} />}
      <Alert>{error}</Alert>
    </>
  );
}
