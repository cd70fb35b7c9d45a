import { useEffect, useState } from "react";
import { Button, buttonClass } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Checkbox, NamedOptions, SelectField, TextField } from "../../components/field";
import { Card, Page } from "../../components/layout";
import type { Backend, BackendTrial, Diagnosis, Preset } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, list } from "../../lib/api";
import { go } from "../../lib/route";
import { useAction } from "../../lib/use-action";
import { refresh } from "../../state/hub";
import { Advanced, editOf, tuningOf } from "./advanced";
import { TestResult, testBackend } from "./diagnosis";
import { ModelPicker } from "./model-picker";

/** Adds a backend, or edits the stored one. */
export function BackendForm({ stored }: { stored?: Backend }) {
  const [preset, setPreset] = useState<Preset>();
  const [name, setName] = useState(stored?.name ?? "");
  const [url, setUrl] = useState(stored?.url ?? "");
  const [key, setKey] = useState("");
  const [dropKey, setDropKey] = useState(false);
  const [model, setModel] = useState(stored?.model ?? "");
  const [tuning, setTuning] = useState(() => tuningOf(stored));
  const test = useAction<Diagnosis>();
  const saving = useAction();

  const server = { id: stored?.id, url, api_key: dropKey ? "" : key || undefined };
  // Models are listed once a field is left, never while typing: half an address would be sent the key.
  const [listed, setListed] = useState<BackendTrial | undefined>(stored && server);
  const usualName = (preset?.name ?? model).slice(0, 80);
  const edit = { ...editOf(tuning), url, api_key: server.api_key, model, name: name.trim() || usualName };

  function listIfChanged() {
    const complete = url.trim() !== "" && (key !== "" || !preset?.needs_key);
    if (complete && (listed?.url !== url || listed.api_key !== server.api_key)) setListed(server);
  }

  function choosePreset(chosen?: Preset) {
    setPreset(chosen);
    setUrl(chosen?.url ?? "");
    setKey("");
    setModel("");
    setListed(chosen?.local ? { url: chosen.url } : undefined);
  }

  async function save() {
    await api(stored ? "PATCH" : "POST", stored ? `/backends/${stored.id}` : "/backends", { body: edit });
    await refresh(["backends", "settings"]);
    go("backends");
  }

  return (
    <Page title={stored?.name ?? t("backends.add")}>
      <Alert>{stored?.health.state === "down" && stored.health.message}</Alert>
      <Card>
        <form className="space-y-4" onSubmit={saving.submit(save)} onChange={test.reset}>
          {!stored && <PresetField value={preset} onValue={choosePreset} />}
          <TextField
            label={t("backend.url")}
            hint={t("backend.url.hint")}
            inputMode="url"
            required
            autoFocus={stored !== undefined}
            value={url}
            onValue={setUrl}
            onFocus={(event) => event.target.select()}
            onBlur={listIfChanged}
          />
          <TextField
            label={t("backend.key")}
            hint={t(stored?.has_key ? "backend.key.kept" : "backend.key.hint")}
            type="password"
            autoComplete="new-password"
            disabled={dropKey}
            value={key}
            onValue={setKey}
            onBlur={listIfChanged}
          />
          {stored?.has_key && (
            <Checkbox label={t("backend.key.drop")} checked={dropKey} onChange={() => setDropKey(!dropKey)} />
          )}
          <ModelPicker
            key={preset?.id}
            server={listed}
            value={model}
            onValue={setModel}
            onReload={() => setListed(server)}
          />
          <TextField label={t("name")} placeholder={usualName} maxLength={80} value={name} onValue={setName} />
          <Advanced tuning={tuning} onChange={setTuning} />
          <TestResult {...test} />
          <Alert>{saving.error}</Alert>
          <div className="flex flex-wrap gap-2">
            <Button type="submit" variant="primary" busy={saving.busy}>
              {t("save")}
            </Button>
            <Button
              busy={test.busy}
              onClick={({ currentTarget }) =>
                currentTarget.form?.reportValidity() && test.run(() => testBackend({ ...edit, id: stored?.id }))
              }
            >
              {t("test")}
            </Button>
            <a href="#/backends" className={buttonClass({ variant: "ghost" })}>
              {t("cancel")}
            </a>
          </div>
        </form>
      </Card>
    </Page>
  );
}

function PresetField({ value, onValue }: { value?: Preset; onValue: (preset?: Preset) => void }) {
  const [presets, setPresets] = useState<Preset[]>([]);
  // The form works without presets, and the shell says when the hub is away.
  useEffect(() => void list<Preset>("/backends/presets").then(setPresets, () => undefined), []);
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
