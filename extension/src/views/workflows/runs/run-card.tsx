import { CalendarClock, ListChecks, Play, StepForward, Table } from "lucide-react";
import { useEffect, useRef } from "react";
import { Button } from "../../../components/button";
import { Dialog } from "../../../components/dialog";
import { Alert } from "../../../components/feedback";
import { NamedOptions, SelectField } from "../../../components/field";
import { Card } from "../../../components/layout";
import type { Task, Workflow } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { useAction } from "../../../lib/use-action";
import { useHub } from "../../../state/hub";
import { useKept } from "../../../state/kept";
import { ScheduleForm } from "../../schedules/form";
import { startRun } from "../data";
import { NewBatch } from "../new-batch";
import { ParamFields } from "../params";
import { WorkflowSecrets } from "../secrets";
import { DryRun, DryRunOffer } from "./dry-run";
import type { Runner } from "./use-runner";

export function RunCard({
  workflow,
  ownBrowserId,
  runner,
}: {
  workflow: Workflow;
  ownBrowserId?: string;
  runner: Runner;
}) {
  const { browsers = [] } = useHub();
  const keptAs = `dialog of ${workflow.id}`;
  const [asking, setAsking] = useKept<"batch" | "schedule">(keptAs);
  const close = () => setAsking(undefined);
  const dry = useAction<Task>();
  const card = useRef<HTMLElement>(null);
  const { wish, values, error } = runner;
  const { browser_id, params } = wish;
  // A run from a step is begun far below.
  useEffect(() => {
    if (error) card.current?.scrollIntoView({ block: "nearest" });
  }, [error]);
  return (
    <Card ref={card}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          runner.run();
        }}
      >
        <ParamFields workflow={workflow} values={values} onValues={runner.setValues} />
        {!ownBrowserId && browsers.length > 1 && (
          <SelectField label={t("flow.browser")} value={browser_id} onValue={runner.setBrowserId}>
            <NamedOptions items={browsers} />
          </SelectField>
        )}
        <Alert>{error ?? dry.error}</Alert>
        <fieldset disabled={!browser_id} className="flex min-w-0 flex-wrap gap-2">
          <Button type="submit" variant="primary" icon={Play} busy={runner.busy}>
            {t("flow.run")}
          </Button>
          <Button icon={CalendarClock} onClick={() => setAsking("schedule")}>
            {t("flow.schedule")}
          </Button>
          {workflow.params.length > 0 && (
            <Button icon={Table} onClick={() => setAsking("batch")}>
              {t("flow.batch")}
            </Button>
          )}
          <Button
            icon={ListChecks}
            busy={dry.busy}
            onClick={() => dry.run(() => startRun(workflow.id, { ...wish, dry_run: true }))}
          >
            {t("flow.dry")}
          </Button>
          <Button icon={StepForward} onClick={() => runner.run({ stepwise: true })}>
            {t("flow.stepwise")}
          </Button>
        </fieldset>
        {!browser_id && <p className="text-muted-foreground">{t("flow.noBrowser")}</p>}
      </form>
      {dry.result && <DryRun taskId={dry.result.id} />}
      <WorkflowSecrets workflowId={workflow.id} runs={[params]} />
      <FirstRun workflowId={workflow.id} runner={runner} />
      {asking === "batch" && (
        <NewBatch
          keptAs={keptAs}
          workflow={workflow}
          browserId={browser_id}
          otherBrowsers={ownBrowserId ? [] : browsers.filter(({ id }) => id !== browser_id)}
          usual={params}
          onClose={close}
        />
      )}
      {asking === "schedule" && (
        <Dialog title={t("schedule.new")} onClose={close}>
          {(cancel) => (
            <ScheduleForm
              keptAs={keptAs}
              start={{ workflow_id: workflow.id, params: values, browser_id }}
              onSaved={close}
            >
              <Button onClick={cancel}>{t("cancel")}</Button>
            </ScheduleForm>
          )}
        </Dialog>
      )}
    </Card>
  );
}

function FirstRun({
  workflowId,
  runner: { held, setHeld, wish, runNow, busy, error },
}: {
  workflowId: string;
  runner: Runner;
}) {
  if (!held) return null;
  return (
    <Dialog title={t("flow.dry.first")} onClose={() => setHeld(undefined)}>
      {(close) => (
        <>
          <DryRunOffer workflowId={workflowId} wish={wish} />
          <Alert>{error}</Alert>
          <div className="flex flex-wrap justify-end gap-2">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button variant="primary" icon={Play} busy={busy} onClick={() => runNow(held)}>
              {t("flow.dry.real")}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
