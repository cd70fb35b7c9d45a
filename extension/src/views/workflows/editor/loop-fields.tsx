import { useState } from "react";
import { SelectField } from "../../../components/field";
import { t } from "../../../i18n";
import { reference } from "../../../shared/formula";
import { type FieldsProps, useEditing } from "./context";
import { itemValues, type Known } from "./known";
import { KnownOptions } from "./known-options";
import { ValueText } from "./value-text";

const OTHER = "?";

export function ListField({ step, known, change }: FieldsProps) {
  const lists = known.filter(({ kind }) => kind === "list");
  return (
    <ValueChoice
      label={t("flow.for.list")}
      hint={lists.length === 0 ? t("flow.for.noList") : undefined}
      none={t("flow.batch.choose")}
      offered={lists}
      known={known}
      value={step.value}
      onValue={(value) => change({ value })}
    />
  );
}

export function KeyField({ step, known, change }: FieldsProps) {
  const { workflow, seen } = useEditing();
  const columns = itemValues(step, workflow.steps, seen);
  return (
    <ValueChoice
      label={t("flow.for.key")}
      hint={t(step.key ? "flow.for.key.hint" : "flow.for.key.none.hint")}
      none={t("flow.for.key.none")}
      offered={columns}
      known={[...columns, ...known]}
      value={step.key}
      onValue={(key) => change({ key })}
    />
  );
}

interface Props {
  label: string;
  hint?: string;
  /** The words for no value. */
  none: string;
  offered: Known[];
  known: Known[];
  value?: string;
  onValue: (value?: string) => void;
}

/** One of a few values, or any text. */
function ValueChoice({ label, hint, none, offered, known, value = "", onValue }: Props) {
  const [typing, setTyping] = useState(false);
  const chosen = value ? (offered.find(({ source }) => reference(source) === value)?.source ?? OTHER) : "";
  function choose(source: string) {
    setTyping(source === OTHER);
    if (source !== OTHER) onValue(source ? reference(source) : undefined);
  }
  return (
    <>
      <SelectField label={label} hint={hint} value={typing ? OTHER : chosen} onValue={choose}>
        <option value="">{none}</option>
        <KnownOptions known={offered} />
        <option value={OTHER}>{t("flow.option.other")}</option>
      </SelectField>
      {(typing || chosen === OTHER) && (
        <ValueText label={t("flow.for.written", { label })} known={known} value={value} onValue={onValue} />
      )}
    </>
  );
}
