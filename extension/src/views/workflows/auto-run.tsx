import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Checkbox, TextField } from "../../components/field";
import { Card } from "../../components/layout";
import type { AutoRun, Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { hostOf } from "../../shared/site";
import { editWorkflow } from "./data";

const COOLDOWN_MINUTES = 60;

interface Props {
  workflow: Workflow;
  /** Reads the workflow again, so that the fields do not fall back to their old values for a moment. */
  onSaved: () => Promise<void>;
}

export function AutoRunCard({ workflow: { id, auto_run: rule, start_url }, onSaved }: Props) {
  const saving = useAction();
  const host = rule?.host ?? hostOf(start_url);
  const save = (change: Partial<AutoRun>) =>
    editWorkflow(id, { auto_run: { host, cooldown_minutes: COOLDOWN_MINUTES, ...change } }).then(onSaved);
  const draft = useDraft(`auto-run of ${id}`, { path: rule?.path ?? "", minutes: String(rule?.cooldown_minutes) });
  const saveFields = () => save({ path: draft.values.path, cooldown_minutes: Number(draft.values.minutes) });
  return (
    <Card>
      <Checkbox
        label={t("flow.auto", { host })}
        checked={rule !== undefined}
        onChange={() => saving.run(() => save({ host: rule ? "" : host }).then(draft.discard))}
      />
      {rule && (
        <form className="grid grid-cols-2 items-end gap-3" onSubmit={saving.submit(() => draft.save(saveFields))}>
          <TextField label={t("flow.auto.path")} placeholder="/" {...draft.field("path")} />
          <TextField label={t("flow.auto.cooldown")} type="number" min={1} required {...draft.field("minutes")} />
          <Button type="submit" size="small" className="w-fit" busy={saving.busy}>
            {t("save")}
          </Button>
        </form>
      )}
      <Alert>{saving.error}</Alert>
    </Card>
  );
}
