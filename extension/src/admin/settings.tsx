import { Button } from "../components/button";
import { SelectField, TextField } from "../components/field";
import { FormFoot } from "../components/form-foot";
import { Card, Page } from "../components/layout";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
import { useDraft } from "../lib/use-draft";
import { editSettings, useHub } from "../state/hub";
import { ModeOptions } from "../views/mode-options";
import { SafetySettings } from "../views/safety/safety";
import { Webhooks } from "./webhooks";

export function Settings() {
  return (
    <Page title={t("nav.settings")} hint={t("defaults.hint")}>
      <TaskDefaults />
      <SafetySettings />
      <Webhooks />
    </Page>
  );
}

function TaskDefaults() {
  const settings = useHub((hub) => hub.settings);
  const draft = useDraft("defaults", { mode: settings?.mode ?? "supervised", steps: String(settings?.step_limit) });
  const { busy, error, result, submit } = useAction();
  const save = () => draft.save(({ mode, steps }) => editSettings({ mode, step_limit: Number(steps) || undefined }));
  return (
    <Card>
      <form className="space-y-4" onSubmit={submit(save)}>
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField label={t("defaults.mode")} hint={t(`mode.${draft.values.mode}.hint`)} {...draft.field("mode")}>
            <ModeOptions />
          </SelectField>
          <TextField
            label={t("defaults.steps")}
            hint={t("defaults.steps.hint")}
            type="number"
            required
            min={1}
            max={1000}
            {...draft.field("steps")}
          />
        </div>
        <FormFoot error={error} saved={result} edited={draft.edited}>
          <Button type="submit" variant="primary" busy={busy}>
            {t("save")}
          </Button>
        </FormFoot>
      </form>
    </Card>
  );
}
