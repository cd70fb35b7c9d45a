import { Checkbox, Field, NamedOptions, SelectField, Textarea, TextField } from "../../../components/field";
import type { Webhook, Workflow } from "../../../gen/api/types.gen";
import { t, tryText } from "../../../i18n";
import { isToggle } from "../../../i18n/step";
import { useList } from "../../../lib/use-list";
import { useLive } from "../../../state/live";
import { workflowsChanged } from "../data";
import { paramLabel } from "../params";
import { ConditionFields } from "./condition-fields";
import { type FieldsProps, useEditing } from "./context";
import { infoOf } from "./kinds";
import { ListField } from "./loop-fields";
import { ValueText } from "./value-text";

/** A step's value, in the form that its kind takes. */
export function ValueFields(props: FieldsProps) {
  const { step, known, change } = props;
  const { value, secret } = step;
  const onValue = (value: string) => change({ value });
  if (secret !== undefined) {
    return (
      <TextField
        label={t("flow.secretName")}
        hint={t("flow.secretName.hint")}
        required
        value={secret}
        onValue={(secret) => change({ secret })}
      />
    );
  }
  if (isToggle(step) && /^(true|false|)$/.test(value ?? "")) {
    return (
      <Checkbox
        label={t("flow.ticked")}
        checked={value === "true"}
        onChange={() => onValue(String(value !== "true"))}
      />
    );
  }
  switch (infoOf(step.do).value_is) {
    case "condition":
      return <ConditionFields known={known} value={value} onValue={onValue} />;
    case "list":
      return <ListField {...props} />;
    case "workflow":
      return <CallFields {...props} />;
    case "webhook":
      return <WebhookField {...props} />;
  }
  return (
    <ValueText
      label={tryText(`flow.value.${step.do}`) ?? t("flow.value")}
      hint={tryText(`flow.value.${step.do}.hint`)}
      lines={/^(fill|set|notify|classify|pick_fields|model)$/.test(step.do)}
      known={known}
      value={value}
      onValue={onValue}
    />
  );
}

function CallFields({ step, known, change }: FieldsProps) {
  const { workflow } = useEditing();
  const { reply, error } = useLive<{ items: Workflow[] }>("/workflows?kind=kept&limit=500", workflowsChanged);
  const others = reply?.items.filter(({ id }) => id !== workflow.id) ?? [];
  const called = others.find(({ id }) => id === step.value);
  const given = step.with ?? [];
  function give(name: string, value: string) {
    change({ with: [...given.filter((field) => field.name !== name), ...(value ? [{ name, value }] : [])] });
  }
  return (
    <>
      <SelectField
        label={t("flow.call")}
        hint={error}
        value={called?.id ?? ""}
        onValue={(value) => change({ value, label: others.find(({ id }) => id === value)?.name, with: undefined })}
      >
        {!called && <option value="">{t("flow.batch.choose")}</option>}
        <NamedOptions items={others} />
      </SelectField>
      {called?.params.map(({ name, default: usual }) => (
        <ValueText
          key={name}
          label={paramLabel(name)}
          hint={usual ? t("flow.call.default", { value: usual }) : undefined}
          lines
          known={known}
          value={given.find((field) => field.name === name)?.value}
          onValue={(value) => give(name, value)}
        />
      ))}
    </>
  );
}

function WebhookField({ step: { value = "" }, change }: FieldsProps) {
  const { items = [], error } = useList<Webhook>("/webhooks");
  const offered = items.map(({ id, name, host }) => ({ id: name || id, name: name || host }));
  return (
    <SelectField
      label={t("flow.webhook")}
      hint={error ?? t("flow.webhook.hint")}
      value={value}
      onValue={(value) => change({ value })}
    >
      {!offered.some(({ id }) => id === value) && <option value={value}>{value || t("flow.batch.choose")}</option>}
      <NamedOptions items={offered} />
    </SelectField>
  );
}

export function OptionsField({ step, change }: FieldsProps) {
  return (
    <Field label={t("flow.options")}>
      {(ties) => (
        <Textarea
          {...ties}
          value={step.options?.join("\n") ?? ""}
          onChange={({ target }) => change({ options: target.value.split("\n") })}
        />
      )}
    </Field>
  );
}
