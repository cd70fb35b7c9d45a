import { Checkbox, Field, Textarea, TextField } from "../../components/field";
import type { Workflow } from "../../gen/api/types.gen";
import { isToggle } from "../../i18n/step";
import { everyStep } from "./words";

export const paramLabel = (name: string): string =>
  name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());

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
  return workflow.params.map(({ name, default: usual }) => {
    const [label, value] = [paramLabel(name), given.get(name) ?? usual];
    const set = (text: string) => onValues({ ...values, [name]: text });
    if (/^(true|false)$/.test(value) && toggles.some((step) => step.value === `\${${name}}`)) {
      const on = value === "true";
      return <Checkbox key={name} label={label} checked={on} onChange={() => set(String(!on))} />;
    }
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
