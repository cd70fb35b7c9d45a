import { useRef } from "react";
import { Button } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Badge } from "../../components/feedback";
import { Checkbox, TextField } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import type { Secret } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { useSetting } from "../../state/policy";
import { secretUse, useSecretSaving } from "./secret-saving";
import { Section } from "./section";

const blank = { name: "", place: "", account: "", value: "", totp: false };

export function Secrets() {
  const { value: stored, error } = useSetting<{ items: Secret[] }>("/secrets");
  const { values: draft, edit, field: part, discard } = useDraft("secret", blank);
  const valueField = useRef<HTMLInputElement>(null);
  const saving = useAction();
  const { save, question } = useSecretSaving(discard);
  function store() {
    const { place, ...rest } = draft;
    return save({ ...rest, ...(/\/|:\d+$/.test(place.trim()) ? { application: place } : { site: place }) });
  }
  function change({ name, site, application, account = "", totp = false }: Secret) {
    edit({ name, place: application ?? site, account, value: "", totp });
    valueField.current?.focus();
  }
  return (
    <Section title={t("secrets")} hint={t("secrets.hint")}>
      <ul className="space-y-3 empty:hidden">
        {stored?.items.map((secret) => (
          <li key={secret.id} className="flex flex-wrap items-center gap-2">
            <div className="min-w-48 flex-1">
              <code className="block wrap-anywhere">{`{{${secret.name}}}`}</code>
              <p className="text-xs text-muted-foreground wrap-anywhere">{secretUse(secret)}</p>
              {secret.totp && <Badge>{t("secrets.totp.badge")}</Badge>}
            </div>
            <div className="flex gap-2">
              <Button size="small" onClick={() => change(secret)}>
                {t("secrets.change")}
              </Button>
              <ConfirmButton
                label={t("remove")}
                title={t("list.remove", { name: secret.name })}
                hint={`${secretUse(secret)}. ${t("secrets.remove.hint")}`}
                onConfirm={() => api("DELETE", `/secrets/${secret.id}`)}
              />
            </div>
          </li>
        ))}
      </ul>
      <form className="space-y-3" onSubmit={saving.submit(store)}>
        <TextField label={t("secrets.name")} required placeholder="bank_password" {...part("name")} />
        <TextField
          label={t("secrets.site")}
          hint={t("secrets.site.hint")}
          required
          placeholder="https://example.com/wiki/"
          {...part("place")}
        />
        <TextField label={t("secrets.account")} hint={t("secrets.account.hint")} {...part("account")} />
        <Checkbox
          label={t("secrets.totp")}
          checked={draft.totp}
          onChange={({ target }) => edit({ totp: target.checked })}
        />
        <TextField
          ref={valueField}
          label={t(draft.totp ? "secrets.seed" : "secrets.value")}
          hint={draft.totp ? t("secrets.seed.hint") : undefined}
          required
          type="password"
          autoComplete="new-password"
          {...part("value")}
        />
        <FormFoot error={saving.error ?? error}>
          <Button type="submit" size="small" busy={saving.busy}>
            {t("secrets.save")}
          </Button>
        </FormFoot>
      </form>
      {question}
    </Section>
  );
}
