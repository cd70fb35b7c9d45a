import { type ComponentProps, type ReactNode, useId } from "react";
import { twMerge } from "tailwind-merge";

/** Phones zoom in on a field whose text is under 16 px. */
const control =
  "h-9 w-full min-w-0 rounded-lg border border-input bg-card px-2.5 placeholder:text-muted-foreground pointer-coarse:text-base";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input autoComplete="off" spellCheck={false} className={twMerge(control, className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea
      className={twMerge(control, "field-sizing-content block h-auto resize-none py-2", className)}
      {...props}
    />
  );
}

export function Select({ className, ...props }: ComponentProps<"select">) {
  return <select className={twMerge(control, "truncate px-2", className)} {...props} />;
}

export function NamedOptions({ items }: { items: { id: string; name: string }[] }) {
  return items.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}

export function Checkbox({ label, ...props }: ComponentProps<"input"> & { label: string }) {
  return (
    <label className="flex w-fit items-center gap-2 text-muted-foreground">
      <input type="checkbox" className="size-4 shrink-0" {...props} />
      {label}
    </label>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  /** Spread the ties onto the control, which joins it to the label and the hint. */
  children: (ties: { id: string; "aria-describedby"?: string }) => ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted-foreground">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = ComponentProps<"input"> & { label: string; hint?: string; onValue: (value: string) => void };

export function TextField({ label, hint, onValue, ...props }: TextFieldProps) {
  return (
    <Field label={label} hint={hint}>
      {(ties) => <Input {...ties} onChange={(event) => onValue(event.target.value)} {...props} />}
    </Field>
  );
}

type SelectFieldProps<Value> = Omit<ComponentProps<"select">, "value"> & {
  label: string;
  hint?: string;
  value: Value;
  onValue: (value: Value) => void;
};

export function SelectField<Value extends string>({ label, hint, onValue, ...props }: SelectFieldProps<Value>) {
  return (
    <Field label={label} hint={hint}>
      {(ties) => <Select {...ties} onChange={(event) => onValue(event.target.value as Value)} {...props} />}
    </Field>
  );
}
