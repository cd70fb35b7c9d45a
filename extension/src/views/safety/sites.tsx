import { Ban, X } from "lucide-react";
import { Button, IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { SelectField } from "../../components/field";
import { Disclosure } from "../../components/layout";
import type { Policy, SiteRule } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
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
      <Button
        size="small"
        icon={Ban}
        busy={busy}
        onClick={() => run(() => edit(({ block }) => ({ block: [...block, site] })))}
      >
        {t("rules.block", { site })}
      </Button>
      <Alert>{error}</Alert>
    </Alert>
  );
}

export function CarefulSites({ policy, edit }: Editing) {
  const add = (sites: string[]) =>
    edit((now) => ({ sites: [...now.sites, ...sites.map((site) => ({ ...now.careful, site }))] }));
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
  const draft = useDraft(`rule ${rule.site}`, { ...rule.limits, mode: rule.mode ?? ("" as const) });
  const removal = useAction();
  const replace = (by: (now: SiteRule) => SiteRule[]) =>
    edit(({ sites }) => ({ sites: sites.flatMap((one) => (one.site === rule.site ? by(one) : one)) }));
  const save = () =>
    draft.save(({ mode, ...limits }) =>
      replace((now) => [{ ...now, mode: (mode ?? now.mode) || undefined, limits: { ...now.limits, ...limits } }]),
    );
  const summary = (
    <>
      <span className="min-w-0 flex-1 truncate font-medium">{rule.site}</span>
      <Standing policy={policy} site={rule.site} limits={rule.limits} />
    </>
  );
  return (
    <Disclosure summary={summary}>
      <div className="mt-2 space-y-3 border-l pl-3">
        <LimitsForm {...draft} onSave={save}>
          <SelectField label={t("rules.mode")} {...draft.field("mode")}>
            <option value="">{t("rules.mode.same")}</option>
            <ModeOptions />
          </SelectField>
        </LimitsForm>
        <Button
          size="small"
          className="text-destructive"
          busy={removal.busy}
          onClick={() => removal.run(() => replace(() => []).then(draft.discard))}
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
              onClick={() => run(() => edit((now) => ({ [list]: now[list].filter((other) => other !== site) })))}
            />
          </li>
        ))}
      </ul>
      <Alert>{error}</Alert>
      <AddSites
        label={t(`list.${list}.add`)}
        onAdd={(added) => edit((now) => ({ [list]: [...now[list], ...added] }))}
      />
    </Section>
  );
}
