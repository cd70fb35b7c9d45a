import { Download } from "lucide-react";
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
import { useLive } from "../../state/live";
import { StandingFiles } from "../standing-files";
import { AutoRunCard } from "./auto-run";
import { Batches } from "./batches";
import { ChangeInWords } from "./change-in-words";
import { editWorkflow, workflowsChanged } from "./data";
import { EditorForm } from "./editor/editor-form";
import { StepsCard } from "./editor/steps-card";
import { everyStep } from "./editor/tree";
import { useUnsaved } from "./editor/unsaved";
import { Runs, Versions } from "./past";
import { FinishedCard } from "./runs/finished";
import { outcomesIn, seenIn, useLastReport } from "./runs/report";
import { RunCard } from "./runs/run-card";
import { useRunner } from "./runs/use-runner";

export function WorkflowDetail({ id, ownBrowserId }: { id: string; ownBrowserId?: string }) {
  const { reply: workflow, error, reload } = useLive<Workflow>(`/workflows/${id}`, workflowsChanged);
  if (!workflow) {
    return <Page title={t("nav.workflows")}>{error ? <Retry error={error} onRetry={reload} /> : <Loading />}</Page>;
  }
  return <Loaded workflow={workflow} ownBrowserId={ownBrowserId} error={error} reload={reload} />;
}

interface Props {
  workflow: Workflow;
  ownBrowserId?: string;
  error?: string;
  reload: () => Promise<void>;
}

function Loaded({ workflow, ownBrowserId, error, reload }: Props) {
  const { id } = workflow;
  const notice = <Retry error={error} onRetry={reload} />;
  const action = useAction();
  const runner = useRunner(workflow, ownBrowserId);
  const [edited, setEdited] = useUnsaved(workflow);
  const report = useLastReport(id);
  const shown = { workflow, ownBrowserId, report, seen: seenIn(report), outcomes: outcomesIn(report, workflow) };
  async function save({ name, version, start_url, params, steps }: Workflow) {
    await editWorkflow(id, { name, version, definition: { format: 2, start_url, params, steps } });
    await reload();
    setEdited(undefined);
  }
  // Beside the editor, Run would seem to try the edits, and would run what was saved.
  if (edited) {
    return (
      <Page key="editor" title={t("flow.editing", { name: workflow.name })}>
        {notice}
        <EditorForm
          {...shown}
          edited={edited}
          onEdited={setEdited}
          onSave={save}
          onCancel={() => setEdited(undefined)}
        />
      </Page>
    );
  }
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
        {...shown}
        onRun={runner.wish.browser_id ? runner.run : undefined}
        onEdit={() => setEdited(workflow)}
      />
      <ChangeInWords workflow={workflow} />
      {appended.length > 0 && <StandingFiles names={appended} />}
      <AutoRunCard workflow={workflow} onSaved={reload} />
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
