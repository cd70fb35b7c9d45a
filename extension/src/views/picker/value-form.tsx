import { useState } from "react";
import { Alert } from "../../components/feedback";
import { SelectField, TextField } from "../../components/field";
import type { RecordedAction } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import type { PickedValue } from "../../shared/picking";
import { asName, checkName, nameFrom } from "./names";
import { DialogButtons } from "./pointing";

export type Finding = Pick<RecordedAction, "label" | "place" | "elements">;

interface Props {
  value: PickedValue;
  /** Without it, the value needs no name. */
  taken?: string[];
  onDone: (finding: Finding, name: string) => Promise<void>;
  onCancel: () => void;
}

function waysTo({ label, element, place }: PickedValue): [words: string, finding: Finding][] {
  const ways: [string, Finding][] = [];
  if (label) ways.push([t("pick.by.label", { label }), { label }]);
  if (element?.name) ways.push([t("pick.by.field", { name: element.name }), { elements: [element] }]);
  if (place) ways.push([t("pick.by.place"), { place }]);
  return ways;
}

export function ValueForm({ value, taken, onDone, onCancel }: Props) {
  const words = value.label ?? value.element?.name ?? value.hint;
  const [name, setName] = useState(nameFrom(words.toLowerCase(), value.hint, taken ?? []));
  const [way, setWay] = useState("0");
  const action = useAction();
  const ways = waysTo(value);
  const finding = value.secret ? undefined : ways[Number(way)]?.[1];

  async function done() {
    if (taken) checkName(name, taken);
    if (finding) await onDone(finding, name);
  }
  if (!finding) {
    return (
      <div className="space-y-4">
        <Alert tone="warning">{t(value.secret ? "pick.secret" : "pick.unfindable")}</Alert>
        <DialogButtons onCancel={onCancel} />
      </div>
    );
  }
  return (
    <form className="space-y-4" onSubmit={action.submit(done)}>
      <blockquote className="line-clamp-6 border-l-2 border-primary pl-3 whitespace-pre-line wrap-anywhere">
        {value.text || <span className="text-muted-foreground">{t("pick.empty")}</span>}
      </blockquote>
      {taken && (
        <TextField
          label={t("name")}
          hint={t("pick.value.name.hint")}
          required
          autoFocus
          maxLength={40}
          value={name}
          onValue={(typed) => setName(asName(typed))}
        />
      )}
      <SelectField label={t("pick.by")} value={way} onValue={setWay}>
        {ways.map(([words], at) => (
          <option key={words} value={at}>
            {words}
          </option>
        ))}
      </SelectField>
      <Alert>{action.error}</Alert>
      <DialogButtons label={t(taken ? "pick.value.done" : "pick.part.done")} busy={action.busy} onCancel={onCancel} />
    </form>
  );
}
