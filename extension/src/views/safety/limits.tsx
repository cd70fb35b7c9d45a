import type { ReactNode } from "react";
import { Button } from "../../components/button";
import { Badge } from "../../components/feedback";
import { Checkbox, SelectField, TextField } from "../../components/field";
import { FormFoot } from "../../components/form-foot";
import type { Limits, Policy } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { useDraft } from "../../lib/use-draft";
import { type EditPolicy, ownTimeZone } from "../../state/policy";
import { Section } from "./section";

interface LimitsProps {
  values: Limits;
  edited: boolean;
  edit: (changes: Limits) => void;
  onSave: () => Promise<unknown>;
  /** Further fields, which `onSave` saves too. */
  children: ReactNode;
}

export function LimitsForm({ values: limits, edited, edit, onSave, children }: LimitsProps) {
  const { busy, error, result, submit } = useAction();
  const count = (name: "daily_actions" | "run_minutes") => ({
    type: "number",
    min: 0,
    value: limits[name] || "",
    onValue: (value: string) => edit({ [name]: Number(value) || undefined }),
  });
  const hour = (name: "from" | "until") => ({
    type: "time",
    required: Boolean(limits.from || limits.until),
    value: limits[name] ?? "",
    onValue: (value: string) => edit({ [name]: value || undefined }),
  });
  return (
    <form className="space-y-3" onSubmit={submit(onSave)}>
      <div className="grid grid-cols-2 items-end gap-3">
        <TextField label={t("limits.daily")} {...count("daily_actions")} />
        <TextField label={t("limits.run")} max={1440} {...count("run_minutes")} />
        <TextField label={t("limits.from")} {...hour("from")} />
        <TextField label={t("limits.until")} {...hour("until")} />
      </div>
      {children}
      <Checkbox
        label={t("limits.pacing")}
        checked={limits.pacing ?? false}
        onChange={({ target }) => edit({ pacing: target.checked || undefined })}
      />
      <FormFoot error={error} saved={result} edited={edited}>
        <Button type="submit" size="small" busy={busy}>
          {t("limits.save")}
        </Button>
      </FormFoot>
    </form>
  );
}

/** How far a set of limits is used, or when it lifts. The person's own has no site. */
export function Standing({ policy, site, limits }: { policy: Policy; site: string; limits: Limits }) {
  const { hold, actions_today: used = 0 } = policy.standings.find((one) => one.site === site) ?? {};
  if (hold) return <Badge tone="warning">{t("limits.held", { time: formatTime(hold.lifts_at) })}</Badge>;
  return limits.daily_actions ? <Badge>{t("limits.today", { used, all: limits.daily_actions })}</Badge> : null;
}

export function OwnLimits({ policy, edit }: { policy: Policy; edit: EditPolicy }) {
  const draft = useDraft("limits", { ...policy.limits, timezone: policy.timezone || ownTimeZone() });
  const zones = [...new Set([draft.values.timezone, ...Intl.supportedValuesOf("timeZone")])].sort();
  const save = () =>
    draft.save(({ timezone, ...limits }) => edit((now) => ({ timezone, limits: { ...now.limits, ...limits } })));
  return (
    <Section title={t("limits")} hint={t("limits.hint")}>
      <LimitsForm {...draft} onSave={save}>
        <SelectField label={t("limits.zone")} {...draft.field("timezone")}>
          {zones.map((zone) => (
            <option key={zone}>{zone}</option>
          ))}
        </SelectField>
      </LimitsForm>
      <Standing policy={policy} site="" limits={policy.limits} />
    </Section>
  );
}
