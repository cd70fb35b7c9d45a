import { useState } from "react";
import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import { TextField } from "../../components/field";
import type { Event, Secret, SecretNeed } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { useLive } from "../../state/live";
import { ANY_ACCOUNT, secretUse, useSecretSaving } from "../safety/secret-saving";

const MAX_ASKED = 3;
const stale = ({ changed }: Event): boolean => changed === "workflows" || changed === "settings";
const folded = (account = ""): string => account.trim().toLowerCase();

interface Use {
  key: string;
  name: string;
  application: string;
  account: string;
  totp: boolean;
  secret?: Secret;
}

/** The secrets that some runs would type: one for each account that they log in as. */
function usesOf(needs: SecretNeed[], runs: Record<string, string>[]): Use[] {
  const uses = new Map<string, Use>();
  for (const { name, application, account: written = "", one_time: totp = false, stored } of needs) {
    for (const values of runs) {
      const account = written.replace(/\$\{([\p{L}\p{N}_]+)\}/gu, (whole, param) => values[param] ?? whole).trim();
      const secret =
        stored.find((one) => folded(one.account) === folded(account)) ??
        stored.find((one) => !account || !one.account || one.account === ANY_ACCOUNT);
      const key = [name, application, folded(account)].join(" ");
      uses.set(key, { key, name, application, account, totp, secret });
    }
  }
  return [...uses.values()];
}

interface Props {
  workflowId: string;
  /** The values of each run that is about to start. */
  runs: Record<string, string>[];
  onlyMissing?: boolean;
}

/** A password is never recorded, so the user gives it once for each account, to the hub's store of secrets. */
export function WorkflowSecrets({ workflowId, runs, onlyMissing }: Props) {
  const { reply, reload } = useLive<{ items: SecretNeed[] }>(`/workflows/${workflowId}/secrets`, stale);
  const uses = usesOf(reply?.items ?? [], runs);
  const missing = uses.filter(({ secret }) => !secret);
  return (
    <>
      {!onlyMissing &&
        uses.map(
          ({ key, name, secret }) =>
            secret && (
              <p key={key} className="text-xs text-muted-foreground wrap-anywhere">
                {t("flow.secret.stored", { name })} {secretUse(secret)}
              </p>
            ),
        )}
      {missing.slice(0, MAX_ASKED).map((use) => (
        <MissingSecret key={use.key} use={use} onSaved={reload} />
      ))}
      {missing.length > MAX_ASKED && (
        <p className="text-muted-foreground">{t("flow.secret.more", { count: missing.length - MAX_ASKED })}</p>
      )}
    </>
  );
}

function MissingSecret({ use: { name, application, account, totp }, onSaved }: { use: Use; onSaved: () => void }) {
  const [value, setValue] = useState("");
  const saving = useAction();
  const { save, question } = useSecretSaving(onSaved);
  const what = account ? t("flow.secret.for", { name, account }) : t("flow.secret", { name });
  return (
    <Alert tone="warning">
      <form
        className="space-y-2 wrap-anywhere"
        onSubmit={saving.submit(() => save({ name, application, account, value, totp }))}
      >
        <TextField
          type="password"
          autoComplete="new-password"
          required
          label={totp ? t("flow.secret.seed", { name: account ? `${name} (${account})` : name }) : what}
          hint={totp ? t("secrets.seed.hint") : t("flow.secret.hint", { site: application })}
          value={value}
          onValue={setValue}
        />
        <Alert>{saving.error}</Alert>
        <Button type="submit" size="small" busy={saving.busy}>
          {t("flow.secret.save")}
        </Button>
      </form>
      {question}
    </Alert>
  );
}
