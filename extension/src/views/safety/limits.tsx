import { type ReactNode, useState } from "react";
import { Button } from "../../components/button";
import { Alert, Badge } from "../../components/feedback";
import { Checkbox, SelectField, TextField } from "../../components/field";
import type { Limits, Policy } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { formatTime } from "../../lib/format";
import { useAction } from "../../lib/use-action";
import { type EditPolicy, ownTimeZone } from "../../state/policy";
import { Section } from "./section";

/** `children` are further fields, which `onSave` saves too. */
export function LimitsForm(props: {
  saved: Limits;
  onSave: (limits: Limits) => Promise<unknown>;
  children: ReactNode;
}) {
  const [limits, setLimits] = useState(props.saved);
  const { busy, error, result, submit, reset } = useAction();
  const count = (name: "daily_actions" | "run_minutes") => ({
    type: "number",
    min: 0,
    value: limits[name] || "",
    onValue: (value: string) => setLimits({ ...limits, [name]: Number(value) }),
  });
  const hour = (name: "from" | "until") => ({
    type: "time",
    required: Boolean(limits.from || limits.until),
    value: limits[name] ?? "",
    onValue: (value: string) => setLimits({ ...limits, [name]: value || undefined }),
  });
  return (
    <form className="space-y-3" onChange={reset} onSubmit={submit(() => props.onSave(limits))}>
      <div className="grid grid-cols-2 items-end gap-3">
        <TextField label={t("limits.daily")} {...count("daily_actions")} />
        <TextField label={t("limits.run")} max={1440} {...count("run_minutes")} />
        <TextField label={t("limits.from")} {...hour("from")} />
        <TextField label={t("limits.until")} {...hour("until")} />
      </div>
      {props.children}
      <Checkbox
        label={t("limits.pacing")}
        checked={limits.pacing ?? false}
        onChange={(event) => setLimits({ ...limits, pacing: event.target.checked })}
      />
      <Alert>{error}</Alert>
      <Alert tone="success">{result !== undefined && t("saved")}</Alert>
      <Button type="submit" size="small" busy={busy}>
        {t("limits.save")}
      </Button>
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
  const [timezone, setTimezone] = useState(policy.timezone || ownTimeZone());
  const zones = [...new Set([timezone, ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <Section title={t("limits")} hint={t("limits.hint")}>
      <Standing policy={policy} site="" limits={policy.limits} />
      <LimitsForm saved={policy.limits} onSave={(limits) => edit({ limits, timezone })}>
        <SelectField label={t("limits.zone")} value={timezone} onValue={setTimezone}>
          {zones.map((zone) => (
            <option key={zone}>{zone}</option>
          ))}
        </SelectField>
      </LimitsForm>
    </Section>
  );
}
