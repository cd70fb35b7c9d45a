import { useState } from "react";
import { Button } from "../../components/button";
import { ConfirmButton } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { TextField } from "../../components/field";
import type { NewSecretWritable, Secret } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useSetting } from "../../state/policy";
import { Section } from "./section";

const blank: NewSecretWritable = { name: "", site: "", value: "" };

export function Secrets() {
  const { value: stored, error } = useSetting<{ items: Secret[] }>("/secrets");
  const [draft, setDraft] = useState(blank);
  const saving = useAction();
  const part = (name: keyof NewSecretWritable) => ({
    required: true,
    value: draft[name],
    onValue: (value: string) => setDraft({ ...draft, [name]: value }),
  });
  const replaces = stored?.items.some(({ name }) => name.toLowerCase() === draft.name.trim().toLowerCase());
  return (
    <Section title={t("secrets")} hint={t("secrets.hint")}>
      <ul className="space-y-2 empty:hidden">
        {stored?.items.map(({ id, name, site }) => (
          <li key={id} className="flex items-center gap-2">
            <div className="min-w-0 flex-1">
              <code className="block truncate">{`{{${name}}}`}</code>
              <p className="truncate text-xs text-muted-foreground">{site}</p>
            </div>
            <ConfirmButton
              label={t("remove")}
              title={t("list.remove", { name })}
              hint={t("secrets.remove.hint")}
              onConfirm={() => api("DELETE", `/secrets/${id}`)}
            />
          </li>
        ))}
      </ul>
      <form
        className="space-y-3"
        onSubmit={saving.submit(() => api("POST", "/secrets", { body: draft }).then(() => setDraft(blank)))}
      >
        <div className="grid grid-cols-2 items-end gap-3">
          <TextField label={t("secrets.name")} placeholder="bank_password" {...part("name")} />
          <TextField label={t("secrets.site")} placeholder="example.com" {...part("site")} />
        </div>
        <TextField label={t("secrets.value")} type="password" autoComplete="new-password" {...part("value")} />
        <Alert>{saving.error ?? error}</Alert>
        <Button type="submit" size="small" busy={saving.busy}>
          {t(replaces ? "secrets.replace" : "secrets.save")}
        </Button>
      </form>
    </Section>
  );
}
