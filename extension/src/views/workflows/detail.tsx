import { CalendarClock, Download, Play, Table } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/button";
import { ConfirmButton, Dialog } from "../../components/dialog";
import { Alert, Loading } from "../../components/feedback";
import { NamedOptions, SelectField } from "../../components/field";
import { Card, Disclosure, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import type { Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { download } from "../../lib/download";
import { formatTime } from "../../lib/format";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { useHub } from "../../state/hub";
import { ScheduleForm } from "../schedules/form";
import { StandingFiles } from "../standing-files";
import { AutoRunCard } from "./auto-run";
import { Batches } from "./batches";
import { ChangeInWords } from "./change-in-words";
import { editWorkflow, runWorkflow, useLive, workflowsChanged } from "./data";
import { StepsCard } from "./editor/steps-card";
import { everyStep } from "./editor/tree";
import { NewBatch } from "./new-batch";
import { ParamFields } from "./params";
import { Runs, Versions } from "./past";
import { WorkflowSecrets } from "./secrets";

export function WorkflowDetail({ id, ownBrowserId }: { id: string; ownBrowserId?: string }) {
  const { reply: workflow, error, reload } = useLive<Workflow>(`/workflows/${id}`, workflowsChanged);
  const action = useAction();
  if (!workflow) {
    return <Page title={t("nav.workflows")}>{error ? <Retry error={error} onRetry={reload} /> : <Loading />}</Page>;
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
      <Retry error={error} onRetry={reload} />
      {workflow.expires_at && (
        <Alert tone="accent">
          <p>{t("flow.draft.hint", { time: formatTime(workflow.expires_at) })}</p>
          <Button size="small" onClick={() => action.run(() => editWorkflow(id, {}))}>
            {t("flow.keep")}
          </Button>
        </Alert>
      )}
      <RunCard workflow={workflow} ownBrowserId={ownBrowserId} />
      <Batches workflowId={id} />
      <StepsCard key={id} workflow={workflow} ownBrowserId={ownBrowserId} />
      <ChangeInWords key={`words ${id}`} workflow={workflow} />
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

function RunCard({ workflow, ownBrowserId }: { workflow: Workflow; ownBrowserId?: string }) {
  const { browsers = [] } = useHub();
  const [chosen, setChosen] = useState<string>();
  const [values, setValues] = useState<Record<string, string>>({});
  const [asking, setAsking] = useState<"batch" | "schedule">();
  const close = () => setAsking(undefined);
  const running = useAction();
  const browserId = ownBrowserId ?? chosen ?? (browsers.find(({ online }) => online) ?? browsers[0])?.id ?? "";
  const params = Object.fromEntries(workflow.params.map((param) => [param.name, values[param.name] ?? param.default]));
  return (
    <Card>
      <form className="space-y-3" onSubmit={running.submit(() => runWorkflow(workflow.id, browserId, params))}>
        <ParamFields workflow={workflow} values={values} onValues={setValues} />
        {!ownBrowserId && browsers.length > 1 && (
          <SelectField label={t("flow.browser")} value={browserId} onValue={setChosen}>
            <NamedOptions items={browsers} />
          </SelectField>
        )}
        <Alert>{running.error}</Alert>
        <div className="flex flex-wrap gap-2">
          <Button type="submit" variant="primary" icon={Play} busy={running.busy} disabled={!browserId}>
            {t("flow.run")}
          </Button>
          {workflow.params.length > 0 && (
            <Button icon={Table} disabled={!browserId} onClick={() => setAsking("batch")}>
              {t("flow.batch")}
            </Button>
          )}
          <Button icon={CalendarClock} disabled={!browserId} onClick={() => setAsking("schedule")}>
            {t("flow.schedule")}
          </Button>
        </div>
        {!browserId && <p className="text-muted-foreground">{t("flow.noBrowser")}</p>}
      </form>
      <WorkflowSecrets workflowId={workflow.id} runs={[params]} />
      {asking === "batch" && (
        <NewBatch
          workflow={workflow}
          browserId={browserId}
          otherBrowsers={ownBrowserId ? [] : browsers.filter(({ id }) => id !== browserId)}
          usual={params}
          onClose={close}
        />
      )}
      {asking === "schedule" && (
        <Dialog title={t("schedule.new")} onClose={close}>
          {(cancel) => (
            <ScheduleForm start={{ workflow_id: workflow.id, params: values, browser_id: browserId }}>
              <Button onClick={cancel}>{t("cancel")}</Button>
            </ScheduleForm>
          )}
        </Dialog>
      )}
    </Card>
  );
}
