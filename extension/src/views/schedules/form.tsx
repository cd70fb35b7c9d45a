import { type ReactNode, useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Checkbox, Field, NamedOptions, SelectField, Textarea, TextField } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import type { ScheduleWish } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { useHub } from "../../state/hub";
import { ownTimeZone } from "../../state/policy";
import { saveSchedule } from "../../state/schedules";
import { ModeOptions } from "../mode-options";
import { shownValues } from "../workflows/params";
import { repeatOf, ruleOf } from "./repeat";
import { WatchFields } from "./watch";
import { When } from "./when";
import { useWorkflows, WorkflowFields } from "./workflow";

const NAME_LENGTH = 60;

export type Job = Pick<
  ScheduleWish,
  "browser_id" | "backend_id" | "mode" | "goal" | "start_url" | "workflow_id" | "params"
>;

interface FormProps {
  /** The key under which its opener keeps that it is open. The edits are kept below that. */
  keptAs: string;
  start: Partial<ScheduleWish>;
  /** Of the schedule to edit. */
  id?: string;
  onSaved?: () => void;
  /** Offers to run what the form shows just once, in the place of saving it. */
  onRunNow?: (job: Job) => Promise<unknown>;
  /** The buttons beside Save. */
  children: ReactNode;
}

/** Nothing else makes a schedule: whatever proposes one fills this in, and the user saves it. */
export function ScheduleForm({ keptAs, start, id, onSaved, onRunNow, children }: FormProps) {
  const { browsers = [], settings, me } = useHub();
  const usable = browsers.filter((browser) => !me?.browser_id || browser.id === me.browser_id);
  const { at, every, cron, timezone = id ? undefined : ownTimeZone() } = start;
  const usual = { name: "", browser_id: usable[0]?.id ?? "", mode: settings?.mode };
  const { values: wish, edit } = useDraft(`${keptAs}/edits`, {
    ...usual,
    ...start,
    repeat: repeatOf({ at, every, cron, timezone }),
    // Two workflows may each have a parameter of the same name.
    paramsByWorkflow: { [start.workflow_id ?? ""]: start.params },
  });
  const { repeat } = wish;
  const { busy, error, run, submit } = useAction();
  const { watch, goal = "", start_url = "", browser_id, mode = settings?.mode ?? "supervised", backend_id } = wish;
  const { workflow_id = "", paramsByWorkflow } = wish;
  const params = paramsByWorkflow[workflow_id];
  const workflows = useWorkflows(start.workflow_id);
  const flow = workflows.find((one) => one.id === workflow_id);
  const [consent, setConsent] = useState<string>();
  const rule = ruleOf(repeat);
  const work = workflow_id ? { workflow_id, params: flow && shownValues(flow, params) } : { goal, start_url };

  async function save() {
    const name = wish.name.trim() || (flow?.name ?? (goal.trim() || start_url)).slice(0, NAME_LENGTH).toWellFormed();
    const { skip_missed, quiet, save_files } = wish;
    const job = watch ? { watch, start_url } : { ...work, consent: flow && consent, mode, quiet, save_files };
    const saved = await saveSchedule({ name, browser_id, backend_id, skip_missed, ...job, ...rule }, id);
    onSaved?.();
    go(`schedules/${saved}`);
  }

  const option = (key: "skip_missed" | "quiet" | "save_files") => (
    <Checkbox
      label={t(`schedule.${key}`)}
      checked={wish[key] ?? false}
      onChange={({ target }) => edit({ [key]: target.checked })}
    />
  );
  return (
    <form className="space-y-4" onSubmit={submit(save)}>
      {!watch && (workflows.length > 0 || workflow_id) && (
        <SelectField label={t("schedule.runs")} value={workflow_id} onValue={(workflow_id) => edit({ workflow_id })}>
          <option value="">{t("schedule.runs.goal")}</option>
          {workflow_id && !flow && <option value={workflow_id} hidden />}
          <NamedOptions items={workflows} />
        </SelectField>
      )}
      {flow && (
        <WorkflowFields
          key={flow.id}
          flow={flow}
          browserId={browser_id}
          params={params}
          onParams={(params) => edit({ paramsByWorkflow: { ...paramsByWorkflow, [workflow_id]: params } })}
          onShown={setConsent}
        />
      )}
      {!watch && !workflow_id && (
        <Field label={t("schedule.goal")}>
          {(ties) => (
            <Textarea {...ties} required value={goal} onChange={({ target }) => edit({ goal: target.value })} />
          )}
        </Field>
      )}
      {!watch && !workflow_id && (
        <TextField
          label={t("schedule.page")}
          hint={t("schedule.page.hint")}
          inputMode="url"
          value={start_url}
          onValue={(start_url) => edit({ start_url })}
        />
      )}
      {watch && <WatchFields browserId={browser_id} address={start_url} watch={watch} onChange={edit} />}
      <When repeat={repeat} onChange={(repeat) => edit({ repeat })} />
      <TextField label={t("schedule.name")} maxLength={200} value={wish.name} onValue={(name) => edit({ name })} />
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label={t("schedule.browser")}
          required
          value={browser_id}
          onValue={(browser_id) => edit({ browser_id })}
        >
          <option value="" hidden />
          <NamedOptions items={usable} />
        </SelectField>
        {!watch && (
          <SelectField label={t("mode")} value={mode} onValue={(mode) => edit({ mode })}>
            <ModeOptions />
          </SelectField>
        )}
      </div>
      <Alert tone="warning">{!watch && !workflow_id && mode === "supervised" && t("schedule.supervised")}</Alert>
      <div className="space-y-2">
        {option("skip_missed")}
        {!watch && option("quiet")}
        {!watch && option("save_files")}
      </div>
      <FormFoot error={error}>
        <Button type="submit" variant="primary" busy={busy} disabled={!rule || (workflow_id !== "" && !consent)}>
          {t("save")}
        </Button>
        {onRunNow && !watch && (
          <Button
            disabled={busy || !browser_id || (workflow_id ? !flow : !goal.trim())}
            onClick={() => run(() => onRunNow({ ...work, browser_id, backend_id, mode }))}
          >
            {t("schedule.justNow")}
          </Button>
        )}
        {children}
      </FormFoot>
    </form>
  );
}
