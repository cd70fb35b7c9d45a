import { useState } from "react";
import { ConfirmDialog } from "../../components/dialog";
import type { NewSecretWritable, Secret } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api, hasStatus } from "../../lib/api";

export const ANY_ACCOUNT = "*";
const STORED_ALREADY = 412;

/** Says whom a secret is for, and where. */
export function secretUse({ site, application, account }: Partial<Pick<Secret, "site" | "application" | "account">>) {
  const place = application || t("secrets.wholeSite", { site: site ?? "" });
  if (account === ANY_ACCOUNT) return t("secrets.use.any", { place });
  return account ? t("secrets.use", { account, place }) : t("secrets.use.unnamed", { place });
}

/** Stores a secret, and asks first where it would replace one. Render `question` outside the form. */
export function useSecretSaving(onSaved: () => void) {
  const [waiting, setWaiting] = useState<NewSecretWritable>();
  const send = (body: NewSecretWritable) => api("POST", "/secrets", { body }).then(onSaved);
  async function save(secret: NewSecretWritable) {
    try {
      await send({ ...secret, only_new: true });
    } catch (error) {
      if (!hasStatus(error, STORED_ALREADY)) throw error;
      setWaiting(secret);
    }
  }
  const question = waiting && (
    <ConfirmDialog
      label={t("secrets.replace")}
      title={t("secrets.replace.title", { name: waiting.name })}
      hint={`${secretUse(waiting)}. ${t("secrets.replace.hint")}`}
      onConfirm={() => send(waiting)}
      onClose={() => setWaiting(undefined)}
    />
  );
  return { save, question };
}
