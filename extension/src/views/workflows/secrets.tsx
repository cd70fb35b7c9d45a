import { useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { TextField } from "../../components/field";
import type { Secret, Step } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useLive, workflowsChanged } from "./data";
import { everyStep } from "./words";

/** A password is never recorded, so the user gives it once, to the hub's store of secrets. */
export function MissingSecrets({ steps }: { steps: Step[] }) {
  const { reply, reload } = useLive<{ items: Secret[] }>("/secrets", workflowsChanged);
  const sites = new Map(everyStep(steps).map(({ secret = "", site = "" }) => [secret, site]));
  const isStored = (name: string) => reply?.items.some((secret) => secret.name.toLowerCase() === name.toLowerCase());
  return [...sites]
    .filter(([name]) => name && isStored(name) === false)
    .map(([name, site]) => <MissingSecret key={name} name={name} site={site} onSaved={reload} />);
}

function MissingSecret({ name, site, onSaved }: { name: string; site: string; onSaved: () => void }) {
  const [value, setValue] = useState("");
  const saving = useAction();
  const save = () => api("POST", "/secrets", { body: { name, site, value } }).then(onSaved);
  return (
    <Alert tone="warning">
      <form className="space-y-2" onSubmit={saving.submit(save)}>
        <TextField
          type="password"
          required
          label={t("flow.secret", { name })}
          hint={t("flow.secret.hint", { site })}
          value={value}
          onValue={setValue}
        />
        <Alert>{saving.error}</Alert>
        <Button type="submit" size="small" busy={saving.busy}>
          {t("flow.secret.save")}
        </Button>
      </form>
    </Alert>
  );
}
