import { useState } from "react";
import { Button } from "../components/button";
import { ConfirmButton } from "../components/dialog";
import { Alert, Badge } from "../components/feedback";
import { Checkbox, SelectField, TextField } from "../components/field";
import { Card } from "../components/layout";
import type { NewWebhook, Webhook } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { useAction } from "../lib/use-action";
import { usePages } from "../lib/use-pages";

const blank: Required<NewWebhook> = { format: "ntfy", url: "", token: "", name: "", steps_only: false };
const cursorOf = (hook: Webhook) => hook.id;

export function Webhooks() {
  const { items, setItems, error: unread } = usePages("/webhooks", cursorOf);
  const [draft, setDraft] = useState(blank);
  const { busy, error, submit } = useAction();

  async function add() {
    const added = await api<Webhook>("POST", "/webhooks", { body: draft });
    setItems((before = []) => [...before, added]);
    setDraft(blank);
  }

  return (
    <Card aria-label={t("webhook.title")}>
      <h2 className="font-semibold">{t("webhook.title")}</h2>
      <p className="text-muted-foreground">{t("webhook.hint")}</p>
      {items?.map((hook) => (
        <WebhookRow
          key={hook.id}
          hook={hook}
          onRemoved={() => setItems((before) => before?.filter((one) => one !== hook))}
        />
      ))}
      <form className="space-y-4" onSubmit={submit(add)}>
        <div className="grid gap-4 sm:grid-cols-[8rem_1fr_1fr]">
          <SelectField
            label={t("webhook.format")}
            value={draft.format}
            onValue={(format) => setDraft({ ...draft, format })}
          >
            <option value="ntfy">ntfy</option>
            <option value="json">JSON</option>
          </SelectField>
          <TextField
            label={t("webhook.url")}
            type="url"
            required
            value={draft.url}
            onValue={(url) => setDraft({ ...draft, url })}
          />
          <TextField
            label={t("webhook.token")}
            type="password"
            autoComplete="new-password"
            value={draft.token}
            onValue={(token) => setDraft({ ...draft, token })}
          />
        </div>
        <TextField
          label={t("webhook.name")}
          hint={t("webhook.name.hint")}
          maxLength={60}
          value={draft.name}
          onValue={(name) => setDraft({ ...draft, name })}
        />
        <Checkbox
          label={t("webhook.stepsOnly")}
          checked={draft.steps_only}
          onChange={({ target }) => setDraft({ ...draft, steps_only: target.checked })}
        />
        <Alert>{error ?? unread}</Alert>
        <Button type="submit" busy={busy}>
          {t("webhook.add")}
        </Button>
      </form>
    </Card>
  );
}

function WebhookRow({ hook, onRemoved }: { hook: Webhook; onRemoved: () => void }) {
  const path = `/webhooks/${hook.id}`;
  const { busy, error, result, run } = useAction<Webhook>();
  return (
    <div className="space-y-2 rounded-lg border p-2 pl-3">
      <div className="flex flex-wrap items-center gap-2">
        <Badge>{hook.format}</Badge>
        <span className="flex-1 truncate font-medium">{[hook.name, hook.host].filter(Boolean).join(" · ")}</span>
        {hook.steps_only && <Badge>{t("webhook.stepsOnly.badge")}</Badge>}
        <Button size="small" busy={busy} onClick={() => run(() => api("POST", `${path}/test`))}>
          {t("webhook.test")}
        </Button>
        <ConfirmButton
          label={t("remove")}
          title={t("schedule.remove", { name: hook.host })}
          hint={t("webhook.remove.hint")}
          onConfirm={() => api("DELETE", path).then(onRemoved)}
        />
      </div>
      <Alert>{error ?? (result ?? hook).last_error}</Alert>
      <Alert tone="success">{result && !result.last_error && t("webhook.arrived")}</Alert>
    </div>
  );
}
