import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert, Loading } from "../../components/feedback";
import { Card, Disclosure, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import type { Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { download } from "../../lib/download";
import { formatTime } from "../../lib/format";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { StandingFiles } from "../standing-files";
import { AutoRunCard } from "./auto-run";
import { Batches } from "./batches";
import { ChangeInWords } from "./change-in-words";
import { editWorkflow, useLive, workflowsChanged } from "./data";
import { StepsCard } from "./editor/steps-card";
import { everyStep } from "./editor/tree";
import { Runs, Versions } from "./past";
import { FinishedCard } from "./runs/finished";
import { RunCard } from "./runs/run-card";
import { useRunner } from "./runs/use-runner";

export function WorkflowDetail({ id, ownBrowserId }: { id: string; ownBrowserId?: string }) {
  const { reply: workflow, error, reload } = useLive<Workflow>(`/workflows/${id}`, workflowsChanged);
  if (!workflow) {
    return <Page title={t("nav.workflows")}>{error ? <Retry error={error} onRetry={reload} /> : <Loading />}</Page>;
  }
  return <Loaded workflow={workflow} ownBrowserId={ownBrowserId} notice={<Retry error={error} onRetry={reload} />} />;
}

function Loaded({ workflow, ownBrowserId, notice }: { workflow: Workflow; ownBrowserId?: string; notice: ReactNode }) {
  const { id } = workflow;
  const action = useAction();
  const runner = useRunner(workflow, ownBrowserId);
  const appended = everyStep(workflow.steps).flatMap((step) => (step.do === "append" && step.value) || []);
  const actions = (
    <>
      <Button size="small" icon={Download} onClick={() => action.run(() => download("GET", `/workflows/${id}/export`))}>
        {t("flow.export")}
      </Button>
      <ConfirmButton
        label={t("flow.delete")}
        title={t("flow.delete.title")}
        hint={t("flow.delete.hint")}
        onConfirm={() => api("DELETE", `/workflows/${id}`).then(() => go("workflows"))}
      />
    </>
  );
  return (
    <Page title={workflow.name} actions={actions}>
      <Alert>{action.error}</Alert>
      {notice}
      {workflow.expires_at && (
        <Alert tone="accent">
          <p>{t("flow.draft.hint", { time: formatTime(workflow.expires_at) })}</p>
          <Button size="small" onClick={() => action.run(() => editWorkflow(id, {}))}>
            {t("flow.keep")}
          </Button>
        </Alert>
      )}
      <RunCard workflow={workflow} ownBrowserId={ownBrowserId} runner={runner} />
      <FinishedCard workflow={workflow} />
      <Batches workflowId={id} />
      <StepsCard
        workflow={workflow}
        ownBrowserId={ownBrowserId}
        onRun={runner.wish.browser_id ? runner.run : undefined}
      />
      <ChangeInWords workflow={workflow} />
      {appended.length > 0 && <StandingFiles names={appended} />}
      <AutoRunCard workflow={workflow} />
      <Card>
        <Disclosure className="font-medium" summary={t("flow.runs")}>
          <Runs workflowId={id} />
        </Disclosure>
        <Disclosure className="font-medium" summary={t("flow.versions")}>
          <Versions workflow={workflow} />
        </Disclosure>
      </Card>
    </Page>
  );
}
