import { useState } from "react";
import { Checkbox, Field, SelectField, Textarea, TextField } from "../../components/field";
import type { Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { isToggle } from "../../i18n/step";
import { everyStep } from "./editor/tree";

export const paramLabel = (name: string): string =>
  name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());

/** What the fields show: a value for each parameter that the workflow takes now, and for no other. */
export function shownValues({ params }: Workflow, values: Record<string, string> = {}): Record<string, string> {
  const given = new Map(Object.entries(values));
  return Object.fromEntries(params.map(({ name, default: usual }) => [name, given.get(name) ?? usual]));
}

interface Props {
  workflow: Workflow;
  /** Any other parameter shows its default. */
  values?: Record<string, string>;
  onValues: (values: Record<string, string>) => void;
}

/** A field for each parameter, of the kind that it fills on the page. */
export function ParamFields({ workflow, values, onValues }: Props) {
  const given = new Map(Object.entries(values ?? {}));
  const toggles = everyStep(workflow.steps).filter(isToggle);
  return workflow.params.map(({ name, default: usual, options }) => {
    const [label, value] = [paramLabel(name), given.get(name) ?? usual];
    const set = (text: string) => onValues({ ...values, [name]: text });
    if (/^(true|false)$/.test(value) && toggles.some((step) => step.value === `\${${name}}`)) {
      const on = value === "true";
      return <Checkbox key={name} label={label} checked={on} onChange={() => set(String(!on))} />;
    }
    if (options?.length) return <OptionField key={name} label={label} value={value} options={options} onValue={set} />;
    return <ValueField key={name} label={label} value={value} lines={usual.includes("\n")} onValue={set} />;
  });
}

interface ValueProps {
  label: string;
  value: string;
  /** A one-line field would drop the line breaks at the first keystroke. */
  lines?: boolean;
  onValue: (value: string) => void;
}

const OTHER = -1;

/** The options that the select had when it was recorded. The site may have more by now, so any text can be given too. */
function OptionField({ label, value, options, onValue }: ValueProps & { options: string[] }) {
  const [choseOther, setChoseOther] = useState(false);
  const typing = choseOther || !options.includes(value);
  function choose(place: string) {
    const option = options[Number(place)];
    setChoseOther(option === undefined);
    onValue(option ?? "");
  }
  // The field must stay when what is typed passes through an option.
  function type(text: string) {
    setChoseOther(true);
    onValue(text);
  }
  return (
    <>
      <SelectField label={label} value={String(typing ? OTHER : options.indexOf(value))} onValue={choose}>
        {[...options.entries()].map(([place, option]) => (
          <option key={place} value={place}>
            {option}
          </option>
        ))}
        <option value={OTHER}>{t("flow.option.other")}</option>
      </SelectField>
      {typing && <TextField label={t("flow.option.typed", { label })} value={value} onValue={type} />}
    </>
  );
}

export function ValueField({ label, value, lines, onValue }: ValueProps) {
  if (!lines) return <TextField label={label} value={value} onValue={onValue} />;
  return (
    <Field label={label}>
      {(ties) => (
        <Textarea {...ties} className="max-h-48" value={value} onChange={({ target }) => onValue(target.value)} />
      )}
    </Field>
  );
}
