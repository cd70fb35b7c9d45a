import { Ban, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { SelectField } from "../../components/field";
import { Disclosure } from "../../components/layout";
import type { Policy, SiteRule } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { covers } from "../../shared/site";
import type { EditPolicy } from "../../state/policy";
import { ModeOptions } from "../mode-options";
import { LimitsForm, Standing } from "./limits";
import { AddSites, Section } from "./section";

interface Editing {
  policy: Policy;
  edit: EditPolicy;
}

/** Shows nothing unless the host's terms forbid automation and it is not blocked yet. */
export function TermsWarning({ policy, edit, host }: Editing & { host: string }) {
  const { busy, error, run } = useAction();
  const site = policy.forbids_automation.find((entry) => covers(entry, host));
  if (!site || policy.block.some((entry) => covers(entry, site))) return null;
  return (
    <Alert tone="warning">
      <p>{t("rules.terms", { site })}</p>
      <Button size="small" icon={Ban} busy={busy} onClick={() => run(() => edit({ block: [...policy.block, site] }))}>
        {t("rules.block", { site })}
      </Button>
      <Alert>{error}</Alert>
    </Alert>
  );
}

export function CarefulSites({ policy, edit }: Editing) {
  const add = (sites: string[]) =>
    edit({ sites: [...policy.sites, ...sites.map((site) => ({ ...policy.careful, site }))] });
  return (
    <Section title={t("rules")} hint={t("rules.hint")}>
      {policy.forbids_automation.map((host) => (
        <TermsWarning key={host} policy={policy} edit={edit} host={host} />
      ))}
      {policy.sites.map((rule) => (
        <Rule key={rule.site} policy={policy} edit={edit} rule={rule} />
      ))}
      <AddSites label={t("rules.add")} onAdd={add} />
    </Section>
  );
}

function Rule({ policy, edit, rule }: Editing & { rule: SiteRule }) {
  const [mode, setMode] = useState<NonNullable<SiteRule["mode"]> | "">(rule.mode ?? "");
  const removal = useAction();
  const replace = (...by: SiteRule[]) =>
    edit({ sites: policy.sites.flatMap((one) => (one.site === rule.site ? by : one)) });
  const summary = (
    <>
      <span className="min-w-0 flex-1 truncate font-medium">{rule.site}</span>
      <Standing policy={policy} site={rule.site} limits={rule.limits} />
    </>
  );
  return (
    <Disclosure summary={summary}>
      <div className="mt-2 space-y-3 border-l pl-3">
        <LimitsForm
          saved={rule.limits}
          onSave={(limits) => replace({ site: rule.site, mode: mode || undefined, limits })}
        >
          <SelectField label={t("rules.mode")} value={mode} onValue={setMode}>
            <option value="">{t("rules.mode.same")}</option>
            <ModeOptions />
          </SelectField>
        </LimitsForm>
        <Button
          size="small"
          className="text-destructive"
          busy={removal.busy}
          onClick={() => removal.run(() => replace())}
        >
          {t("rules.remove")}
        </Button>
        <Alert>{removal.error}</Alert>
      </div>
    </Disclosure>
  );
}

export function SiteList({ policy, edit, list }: Editing & { list: "allow" | "block" }) {
  const { error, run } = useAction();
  const sites = policy[list];
  return (
    <Section title={t(`list.${list}`)} hint={t(`list.${list}.hint`)}>
      <ul className="flex flex-wrap gap-1.5 empty:hidden">
        {sites.map((site) => (
          <li key={site} className="flex min-w-0 items-center rounded-lg bg-muted pl-2.5">
            <span className="truncate">{site}</span>
            <IconButton
              label={t("list.remove", { name: site })}
              icon={X}
              onClick={() => run(() => edit({ [list]: sites.filter((other) => other !== site) }))}
            />
          </li>
        ))}
      </ul>
      <Alert>{error}</Alert>
      <AddSites label={t(`list.${list}.add`)} onAdd={(added) => edit({ [list]: [...sites, ...added] })} />
    </Section>
  );
}
