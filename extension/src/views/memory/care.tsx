// Memory's settings: what is captured, how long things are kept, and moving them in and out.

import { ArrowLeft, Download, Upload, X } from "lucide-react";
import { useRef } from "react";
import { Button, buttonClass, IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Input, TextField } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import { Card, Page } from "../../components/layout";
import { Retry } from "../../components/retry";
import type { Imported, KeepDays } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, SLOW_MS } from "../../lib/api";
import { download } from "../../lib/download";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { useKept } from "../../state/kept";
import { editMemorySettings, rereadMemory, setCapture, useMemorySettings } from "../../state/memory";
import { kinds } from "./editor";

export function MemoryCare() {
  const { value: settings, error } = useMemorySettings();
  const back = (
    <a href="#/memory" className={buttonClass({ size: "small" })}>
      <ArrowLeft /> {t("memory.back")}
    </a>
  );
  return (
    <Page title={t("memory.manage.title")} actions={back}>
      <Retry error={error} onRetry={rereadMemory} />
      {settings && <CaptureSites sites={settings.capture_sites} />}
      {settings && <Retention stored={settings.keep_days} />}
      <Transfer />
    </Page>
  );
}

function Heading({ title, hint }: { title: string; hint: string }) {
  return (
    <div>
      <h2 className="font-semibold">{title}</h2>
      <p className="text-[13px] text-muted-foreground">{hint}</p>
    </div>
  );
}

function CaptureSites({ sites }: { sites: string[] }) {
  const [typed, setTyped] = useKept("capture site", "");
  const action = useAction();
  return (
    <Card>
      <Heading title={t("capture.title")} hint={t("capture.hint")} />
      <ul className="divide-y empty:hidden">
        {sites.map((site) => (
          <li key={site} className="flex items-center justify-between py-1">
            {site}
            <IconButton
              label={t("capture.remove", { site })}
              icon={X}
              onClick={() => action.run(() => setCapture(site, false))}
            />
          </li>
        ))}
      </ul>
      <form className="flex gap-2" onSubmit={action.submit(() => setCapture(typed, true).then(() => setTyped("")))}>
        <Input
          required
          aria-label={t("memory.site")}
          placeholder="github.com"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" busy={action.busy}>
          {t("capture.on")}
        </Button>
      </form>
      <Alert>{action.error}</Alert>
    </Card>
  );
}

function Retention({ stored }: { stored: KeepDays }) {
  const draft = useDraft("retention", stored);
  const saving = useAction();
  const save = () => draft.save(() => editMemorySettings({ keep_days: draft.values }));
  return (
    <Card>
      <Heading title={t("memory.keep")} hint={t("memory.keep.hint")} />
      <form className="space-y-3" onSubmit={saving.submit(save)}>
        <div className="grid grid-cols-2 items-end gap-3">
          {kinds.map((kind) => (
            <TextField
              key={kind}
              label={t(`memory.${kind}`)}
              type="number"
              min={0}
              max={36500}
              placeholder={t("memory.keep.forever")}
              value={draft.values[kind] || ""}
              onValue={(value) => draft.edit({ [kind]: Number(value) })}
            />
          ))}
        </div>
        <FormFoot error={saving.error} saved={saving.result} edited={draft.edited}>
          <Button type="submit" busy={saving.busy}>
            {t("save")}
          </Button>
        </FormFoot>
      </form>
    </Card>
  );
}

function Transfer() {
  const chooser = useRef<HTMLInputElement>(null);
  const exporting = useAction();
  const importing = useAction<Imported>();
  async function importFrom(input: HTMLInputElement) {
    const [body] = input.files ?? [];
    if (body) await importing.run(() => api<Imported>("POST", "/memory/import", { body, timeoutMs: SLOW_MS }));
    input.value = "";
  }
  return (
    <Card>
      <Heading title={t("memory.transfer")} hint={t("memory.transfer.hint")} />
      <div className="flex flex-wrap gap-2">
        <Button
          icon={Download}
          busy={exporting.busy}
          onClick={() => exporting.run(() => download("GET", "/memory/export"))}
        >
          {t("memory.export")}
        </Button>
        <Button icon={Upload} busy={importing.busy} onClick={() => chooser.current?.click()}>
          {t("memory.import")}
        </Button>
        <input ref={chooser} type="file" accept=".json" hidden onChange={(event) => importFrom(event.target)} />
      </div>
      <Alert>{exporting.error ?? importing.error}</Alert>
      <Alert tone="success">{importing.result && t("memory.imported", importing.result)}</Alert>
    </Card>
  );
}
