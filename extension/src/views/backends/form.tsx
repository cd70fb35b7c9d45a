import { useEffect, useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Checkbox, NamedOptions, SelectField, TextField } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import { Card, Page } from "../../components/layout";
import type { Backend, BackendEdit, BackendTrial, Diagnosis, Preset } from "../../gen/api/types.gen";
import { t, tryText } from "../../i18n";
import { api, list } from "../../lib/api";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { editSettings, isAwaited, refresh, useHub } from "../../state/hub";
import { failureText } from "../hub-words";
import { Advanced, editOf, tuningOf } from "./advanced";
import { TestResult, testBackend } from "./diagnosis";
import { ModelPicker } from "./model-picker";

function fieldsOf(stored: Backend | undefined, makeDefault: boolean) {
  const { name = "", url = "", model = "" } = stored ?? {};
  const preset = undefined as Preset | undefined;
  return { ...tuningOf(stored), name, url, model, key: "", dropKey: false, preset, makeDefault };
}

/** A new backend is offered as the default while that one is away, so that the tasks which wait for it go on. */
function defaultIsAway(): boolean {
  const usual = useHub.getState().backends?.find((backend) => backend.default);
  return isAwaited(usual?.id) || usual?.health.state === "down";
}

/** Adds a backend, or edits the stored one. */
export function BackendForm({ stored }: { stored?: Backend }) {
  // What is above the fields or among them is settled when the form opens, so that none of them moves.
  const [opened] = useState(() => ({
    replacesDefault: defaultIsAway(),
    trouble: stored?.health.state === "down" && failureText(stored.health.failure, stored.health.message),
  }));
  const hasDefault = useHub((hub) => Boolean(hub.settings?.acting_backend_id));
  const draft = useDraft(`backend ${stored?.id}`, fieldsOf(stored, opened.replacesDefault));
  const { name, url, model, key, dropKey, preset, makeDefault } = draft.values;
  const test = useAction<Diagnosis>();
  const saving = useAction();

  const api_key = dropKey ? "" : key || undefined;
  const server = { id: stored?.id, url, api_key };
  // Models are listed once a field is left, never while typing. The stored key goes to a new address only with Test.
  const [tested, setTested] = useState<string>();
  const withholdsKey = stored?.has_key && api_key === undefined && url !== stored.url && url !== tested;
  const [listed, setListed] = useState<BackendTrial | undefined>(stored && { id: stored.id });
  const usualName = (preset?.name ?? model).slice(0, 80);

  function listIfChanged() {
    const complete = url.trim() !== "" && (key !== "" || !preset?.needs_key) && !withholdsKey;
    if (complete && ((listed?.url ?? stored?.url) !== url || listed?.api_key !== api_key)) setListed(server);
  }

  function choosePreset(chosen?: Preset) {
    draft.edit({ preset: chosen, url: chosen?.url ?? "", key: "", model: "" });
    setListed(chosen?.local ? { url: chosen.url } : undefined);
  }

  function edited(): BackendEdit {
    const { edits } = draft;
    const named = !stored || edits.name !== undefined ? name.trim() || usualName : undefined;
    return { ...editOf(edits), url: edits.url, model: edits.model, name: named, api_key };
  }

  async function runTest() {
    if (withholdsKey) setListed(server);
    setTested(url);
    return testBackend({ ...edited(), id: stored?.id });
  }

  async function save() {
    const path = stored ? `/backends/${stored.id}` : "/backends";
    const { id } = await api<Backend>(stored ? "PATCH" : "POST", path, { body: edited() });
    if (!stored && makeDefault) await editSettings({ acting_backend_id: id });
    await refresh(["backends", "settings"]);
    leave();
  }

  function leave() {
    go("backends");
    draft.discard();
  }

  return (
    <Page title={stored?.name ?? t("backends.add")}>
      <Alert>{opened.trouble}</Alert>
      <Card>
        <form className="space-y-4" onSubmit={saving.submit(save)} onChange={test.reset}>
          {!stored && <PresetField value={preset} onValue={choosePreset} />}
          <TextField
            label={t("backend.url")}
            hint={t("backend.url.hint")}
            inputMode="url"
            required
            autoFocus={stored !== undefined}
            {...draft.field("url")}
            onFocus={(event) => event.target.select()}
            onBlur={listIfChanged}
          />
          <TextField
            label={t("backend.key")}
            hint={t(stored?.has_key ? "backend.key.kept" : "backend.key.hint")}
            type="password"
            autoComplete="new-password"
            disabled={dropKey}
            {...draft.field("key")}
            onBlur={listIfChanged}
          />
          {stored?.has_key && (
            <Checkbox
              label={t("backend.key.drop")}
              checked={dropKey}
              onChange={() => draft.edit({ dropKey: !dropKey })}
            />
          )}
          <ModelPicker
            key={preset?.id}
            server={withholdsKey ? undefined : listed}
            idle={t(withholdsKey ? "backend.models.withheld" : "backend.models.idle")}
            {...draft.field("model")}
            onReload={() => withholdsKey || setListed(server)}
          />
          <TextField label={t("name")} placeholder={usualName} maxLength={80} {...draft.field("name")} />
          {!stored && hasDefault && (
            <Checkbox
              label={t("backend.makeDefault")}
              checked={makeDefault}
              onChange={() => draft.edit({ makeDefault: !makeDefault })}
            />
          )}
          <Advanced tuning={draft.values} onChange={draft.edit} />
          <FormFoot error={saving.error ?? test.error} outcome={test.result && <TestResult {...test} />}>
            <Button type="submit" variant="primary" busy={saving.busy}>
              {t("save")}
            </Button>
            <Button
              busy={test.busy}
              onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && test.run(runTest)}
            >
              {t("test")}
            </Button>
            <Button variant="ghost" onClick={leave}>
              {t("cancel")}
            </Button>
          </FormFoot>
          <Alert tone="neutral">{test.busy && t("test.running")}</Alert>
        </form>
      </Card>
    </Page>
  );
}

async function listPresets(): Promise<Preset[]> {
  const presets = await list<Preset>("/backends/presets");
  return presets.map((preset) => ({ ...preset, name: tryText(`backend.preset.${preset.id}`) ?? preset.name }));
}

function PresetField({ value, onValue }: { value?: Preset; onValue: (preset?: Preset) => void }) {
  const [presets, setPresets] = useState<Preset[]>([]);
  // The form works without presets, and the shell says when the hub is away.
  useEffect(() => void listPresets().then(setPresets, () => undefined), []);
  return (
    <SelectField
      label={t("backend.preset")}
      value={value?.id ?? ""}
      onValue={(chosen) => onValue(presets.find(({ id }) => id === chosen))}
    >
      <option value="">{t("backend.preset.other")}</option>
      <NamedOptions items={presets} />
    </SelectField>
  );
}
