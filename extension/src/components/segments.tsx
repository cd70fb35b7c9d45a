/** A choice among a few, all in view. */
export function Segments<Value extends string | number>(props: {
  label: string;
  options: readonly (readonly [value: Value, name: string])[];
  value: Value;
  onValue: (value: Value) => void;
}) {
  return (
    <fieldset aria-label={props.label} className="flex w-fit min-w-0 max-w-full gap-0.5 rounded-lg bg-muted p-0.5">
      {props.options.map(([value, name]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onValue(value)}
          className="min-h-7 rounded-md px-2.5 text-[13px] font-medium text-muted-foreground hover:text-foreground aria-pressed:bg-card aria-pressed:text-foreground aria-pressed:shadow-xs aria-pressed:ring-1 aria-pressed:ring-input"
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
