import { useState } from "react";
import { Button } from "../components/button";
import { Alert } from "../components/feedback";
import { SelectField, TextField } from "../components/field";
import { Card, Page } from "../components/layout";
import { t } from "../i18n";
import { useAction } from "../lib/use-action";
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
  const [mode, setMode] = useState(settings?.mode ?? "supervised");
  const [steps, setSteps] = useState(String(settings?.step_limit));
  const { busy, error, result, submit, reset } = useAction();
  return (
    <Card>
      <form
        className="space-y-4"
        onChange={reset}
        onSubmit={submit(() => editSettings({ mode, step_limit: Number(steps) }))}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <SelectField label={t("defaults.mode")} hint={t(`mode.${mode}.hint`)} value={mode} onValue={setMode}>
            <ModeOptions />
          </SelectField>
          <TextField
            label={t("defaults.steps")}
            hint={t("defaults.steps.hint")}
            type="number"
            required
            min={1}
            max={1000}
            value={steps}
            onValue={setSteps}
          />
        </div>
        <Alert>{error}</Alert>
        <Alert tone="success">{result !== undefined && t("saved")}</Alert>
        <Button type="submit" variant="primary" busy={busy}>
          {t("save")}
        </Button>
      </form>
    </Card>
  );
}
