import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Checkbox, Field, Input } from "../../components/field";
import { Card } from "../../components/layout";
import type { AutoRun, Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { hostOf } from "../../shared/site";
import { editWorkflow } from "./data";

const COOLDOWN_MINUTES = 60;

export function AutoRunCard({ workflow: { id, auto_run: rule, start_url } }: { workflow: Workflow }) {
  const saving = useAction();
  const host = rule?.host ?? hostOf(start_url);
  const save = (change: Partial<AutoRun>) =>
    saving.run(() => editWorkflow(id, { auto_run: { host, cooldown_minutes: COOLDOWN_MINUTES, ...change } }));
  return (
    <Card>
      <Checkbox
        label={t("flow.auto", { host })}
        checked={rule !== undefined}
        onChange={() => save({ host: rule ? "" : host })}
      />
      {rule && (
        <form
          className="grid grid-cols-2 items-end gap-3"
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            void save({ path: String(form.get("path")), cooldown_minutes: Number(form.get("cooldown")) });
          }}
        >
          <Field label={t("flow.auto.path")}>
            {(ties) => <Input {...ties} name="path" placeholder="/" defaultValue={rule.path} />}
          </Field>
          <Field label={t("flow.auto.cooldown")}>
            {(ties) => (
              <Input {...ties} name="cooldown" type="number" min={1} required defaultValue={rule.cooldown_minutes} />
            )}
          </Field>
          <Button type="submit" size="small" className="w-fit" busy={saving.busy}>
            {t("save")}
          </Button>
        </form>
      )}
      <Alert>{saving.error}</Alert>
    </Card>
  );
}
