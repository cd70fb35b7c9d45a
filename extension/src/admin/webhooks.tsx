import { Button } from "../components/button";
import { ConfirmButton } from "../components/dialog";
import { Alert, Badge } from "../components/feedback";
import { Checkbox, SelectField, TextField } from "../components/field";
import { FormFoot } from "../components/form-foot";
import { Card } from "../components/layout";
import type { NewWebhook, Webhook } from "../gen/api/types.gen";
import { offeredTags, spokenTag, t } from "../i18n";
import { api } from "../lib/api";
import { formatTime } from "../lib/format";
import { useAction } from "../lib/use-action";
import { useDraft } from "../lib/use-draft";
import { useSetting } from "../state/policy";
import { failureText } from "../views/hub-words";

const blank: Required<NewWebhook> = {
  format: "ntfy",
  url: "",
  token: "",
  name: "",
  steps_only: false,
  language: spokenTag,
};

/** Each under its own name, for someone who reads only that one. */
const languageOptions = offeredTags.map((tag) => (
  <option key={tag} value={tag} lang={tag}>
    {new Intl.DisplayNames(tag, { type: "language" }).of(tag)}
  </option>
));

export function Webhooks() {
  const { value: stored, error: unread } = useSetting<{ items: Webhook[] }>("/webhooks");
  const draft = useDraft("webhook", blank);
  const { busy, error, submit } = useAction();
  const add = () => draft.save(() => api("POST", "/webhooks", { body: draft.values }));

  return (
    <Card aria-label={t("webhook.title")}>
      <h2 className="font-semibold">{t("webhook.title")}</h2>
      <p className="text-muted-foreground">{t("webhook.hint")}</p>
      {stored?.items.map((hook) => (
        <WebhookRow key={hook.id} hook={hook} />
      ))}
      <form className="space-y-4" onSubmit={submit(add)}>
        <div className="grid gap-4 sm:grid-cols-[8rem_1fr_1fr]">
          <SelectField label={t("webhook.format")} {...draft.field("format")}>
            <option value="ntfy">ntfy</option>
            <option value="json">JSON</option>
          </SelectField>
          <TextField label={t("webhook.url")} type="url" required {...draft.field("url")} />
          <TextField label={t("webhook.token")} type="password" autoComplete="new-password" {...draft.field("token")} />
        </div>
        <TextField label={t("webhook.name")} hint={t("webhook.name.hint")} maxLength={60} {...draft.field("name")} />
        <Checkbox
          label={t("webhook.stepsOnly")}
          checked={draft.values.steps_only}
          onChange={({ target }) => draft.edit({ steps_only: target.checked })}
        />
        <FormFoot error={error ?? unread}>
          <Button type="submit" busy={busy}>
            {t("webhook.add")}
          </Button>
        </FormFoot>
      </form>
    </Card>
  );
}

function WebhookRow({ hook }: { hook: Webhook }) {
  const path = `/webhooks/${hook.id}`;
  const { busy, error, result, run } = useAction<Webhook>();
  const changing = useAction();
  const { last_failure, last_error } = result ?? hook;
  const title = [hook.name, hook.ending ? `${hook.host}/…${hook.ending}` : hook.host].filter(Boolean).join(" · ");
  return (
    <div className="space-y-2 rounded-lg border p-2 pl-3">
      <div className="flex flex-wrap items-center gap-2">
        <Badge>{hook.format}</Badge>
        <div className="min-w-0 flex-1 basis-40">
          <p className="font-medium wrap-anywhere">{title}</p>
          <p className="text-xs text-muted-foreground">{t("webhook.added", { time: formatTime(hook.created_at) })}</p>
        </div>
        {hook.steps_only && <Badge>{t("webhook.stepsOnly.badge")}</Badge>}
        <Button size="small" busy={busy} onClick={() => run(() => api("POST", `${path}/test`))}>
          {t("webhook.test")}
        </Button>
        <ConfirmButton
          label={t("remove")}
          title={t("schedule.remove", { name: title })}
          hint={t("webhook.remove.hint")}
          onConfirm={() => api("DELETE", path)}
        />
      </div>
      {!hook.steps_only && (
        <SelectField
          label={t("webhook.language")}
          value={hook.language ?? "en"}
          onValue={(language) => changing.run(() => api("PATCH", path, { body: { language } }))}
        >
          {languageOptions}
        </SelectField>
      )}
      <Alert>{error ?? changing.error ?? failureText(last_failure, last_error)}</Alert>
      <Alert tone="success">{result && !result.last_error && t("webhook.arrived")}</Alert>
    </div>
  );
}
