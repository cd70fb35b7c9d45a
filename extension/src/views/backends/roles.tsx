// Which backend gets what, besides the default one.
import { ArrowUp, Plus, X } from "lucide-react";
import { Button, IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { NamedOptions, SelectField } from "../../components/field";
import { Card } from "../../components/layout";
import type { Backend, Settings } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { editSettings } from "../../state/hub";

const roles = ["planning", "vision", "embeddings"] as const;

export function Roles({ backends, settings }: { backends: Backend[]; settings: Settings }) {
  const { error, run } = useAction();
  return (
    <Card aria-label={t("roles")}>
      <h2 className="text-base font-semibold">{t("roles")}</h2>
      <div className="grid gap-4 sm:grid-cols-3">
        {roles.map((role) => (
          <SelectField
            key={role}
            label={t(`roles.${role}`)}
            hint={t(`roles.${role}.hint`)}
            value={settings[`${role}_backend_id`]}
            onValue={(id) => run(() => editSettings({ [`${role}_backend_id`]: id }))}
          >
            <option value="">{t(role === "embeddings" ? "none" : "roles.same")}</option>
            <NamedOptions items={backends} />
          </SelectField>
        ))}
      </div>
      <Alert>{error}</Alert>
    </Card>
  );
}

export function Fallback({ backends, order }: { backends: Backend[]; order: string[] }) {
  const { error, run } = useAction();
  const save = (ids: string[]) => run(() => editSettings({ fallback_backend_ids: ids }));
  const chosen = order.flatMap((id) => backends.filter((backend) => backend.id === id));
  const ids = chosen.map(({ id }) => id);
  const others = backends.filter(({ id }) => !ids.includes(id));
  return (
    <Card aria-label={t("fallback")}>
      <div>
        <h2 className="text-base font-semibold">{t("fallback")}</h2>
        <p className="text-muted-foreground">{t("fallback.hint")}</p>
      </div>
      <Alert tone="warning">{t("fallback.warning")}</Alert>
      <ol className="divide-y rounded-lg border empty:hidden">
        {chosen.map(({ id, name }, index) => (
          <li key={id} className="flex items-center gap-1 py-1 pr-1 pl-3">
            <span className="flex-1 truncate">
              {index + 1}. {name}
            </span>
            <IconButton
              label={t("fallback.earlier", { name })}
              icon={ArrowUp}
              disabled={index === 0}
              onClick={() => save(ids.toSpliced(index, 1).toSpliced(index - 1, 0, id))}
            />
            <IconButton label={t("fallback.remove", { name })} icon={X} onClick={() => save(ids.toSpliced(index, 1))} />
          </li>
        ))}
      </ol>
      <fieldset aria-label={t("fallback.add")} className="flex min-w-0 flex-wrap gap-2 empty:hidden">
        {others.map(({ id, name }) => (
          <Button key={id} size="small" icon={Plus} className="max-w-full" onClick={() => save([...ids, id])}>
            <span className="truncate">{name}</span>
          </Button>
        ))}
      </fieldset>
      <Alert>{error}</Alert>
    </Card>
  );
}

/** Drops a member's own choice of default, roles and fallbacks. */
export function FollowAdmins() {
  const { busy, error, run } = useAction();
  return (
    <>
      <Button busy={busy} onClick={() => run(() => api("DELETE", "/settings/backends"))}>
        {t("roles.follow")}
      </Button>
      <Alert>{error}</Alert>
    </>
  );
}
