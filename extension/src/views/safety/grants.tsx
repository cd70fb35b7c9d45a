import { Button } from "../../components/button";
import { Alert } from "../../components/feedback";
import type { TitledGrant } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useSetting } from "../../state/policy";
import { Section } from "./section";

export function Grants() {
  const { value, error } = useSetting<{ items: TitledGrant[] }>("/grants");
  const revoking = useAction();
  return (
    <Section title={t("grants")} hint={value?.items.length === 0 ? t("grants.none") : undefined}>
      <ul className="max-h-80 space-y-2 overflow-y-auto empty:hidden">
        {value?.items.map(({ id, site, concern, conversation_id, title }) => (
          <li key={id} className="flex items-center gap-2">
            <div className="min-w-0 flex-1">
              <p>{t(`concern.${concern}`)}</p>
              <p className="truncate text-xs text-muted-foreground">
                {site} · {conversation_id ? title : t("grants.always")}
              </p>
            </div>
            <Button size="small" onClick={() => revoking.run(() => api("DELETE", `/grants/${id}`))}>
              {t("grants.revoke")}
            </Button>
          </li>
        ))}
      </ul>
      <Alert>{revoking.error ?? error}</Alert>
    </Section>
  );
}
