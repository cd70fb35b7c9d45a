import { Cpu } from "lucide-react";
import { buttonClass } from "../components/button";
import { Alert } from "../components/feedback";
import { SelectField } from "../components/field";
import { Card } from "../components/layout";
import type { PolicyEdit } from "../gen/api/types.gen";
import { t } from "../i18n";
import { api } from "../lib/api";
import { useAction } from "../lib/use-action";
import { refresh, useHub } from "../state/hub";
import { AdminLink } from "../views/admin-link";
import { ModeOptions } from "../views/mode-options";

/** The default mode, and for an admin the way to the default backend's form. */
export function ModeAndModel() {
  const settings = useHub((hub) => hub.settings);
  const admin = useHub((hub) => hub.me?.owner_is_admin);
  const { error, run } = useAction();
  if (!settings) return null;
  const save = (body: PolicyEdit) => run(() => api("PATCH", "/policy", { body }).then(() => refresh(["settings"])));
  return (
    <Card>
      <SelectField
        label={t("defaults.mode")}
        hint={t(`mode.${settings.mode}.hint`)}
        value={settings.mode}
        onValue={(mode) => save({ mode })}
      >
        <ModeOptions />
      </SelectField>
      <Alert>{error}</Alert>
      {admin && (
        <AdminLink to={`backends/${settings.acting_backend_id || "new"}`} className={buttonClass({ size: "small" })}>
          <Cpu /> {t("safety.backend")}
        </AdminLink>
      )}
    </Card>
  );
}
