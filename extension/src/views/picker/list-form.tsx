import { useState } from "react";
import { Alert } from "../../components/feedback";
import { Input, TextField } from "../../components/field";
import type { Field, Step } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import type { PickedList } from "../../shared/picking";
import { asName, checkName, nameFrom } from "./names";
import { DialogButtons } from "./pointing";

const SAMPLES = 3;

interface Column {
  heading: string;
  name: string;
  samples: string[];
  kept: boolean;
}

/** What few cards have, such as a badge, is offered and not ticked. */
function columnsOf({ table }: PickedList, chosen: Field[]): Column[] {
  const earlier = table.columns.map((heading) => chosen.find(({ value }) => value === heading)?.name);
  const names = earlier.flatMap((name) => name ?? []);
  const isKnown = names.length > 0;
  return table.columns.map((heading, x) => {
    const filled = table.rows.map((row) => row[x] ?? "").filter(Boolean);
    const name = earlier[x] ?? nameFrom(heading, "column", names);
    names.push(name);
    const kept = isKnown ? earlier[x] !== undefined : !table.keys || filled.length * 2 >= table.rows.length;
    return { heading, name, samples: filled.slice(0, SAMPLES), kept };
  });
}

interface Props {
  list: PickedList;
  before?: Step;
  taken: string[];
  onDone: (name: string, columns: Field[]) => Promise<void>;
  onCancel: () => void;
}

export function ListForm({ list, before, taken, onDone, onCancel }: Props) {
  const [name, setName] = useState(before?.name ?? nameFrom(t("flow.stem.rows"), "rows", taken));
  const [columns, setColumns] = useState(() => columnsOf(list, before?.with ?? []));
  const action = useAction();
  const change = (at: number, changes: Partial<Column>) =>
    setColumns(columns.map((column, x) => (x === at ? { ...column, ...changes } : column)));

  async function done() {
    const kept = columns
      .filter((column) => column.kept)
      .map((column) => ({ name: column.name, value: column.heading }));
    if (kept.length === 0) throw new Error(t("pick.list.noColumn"));
    checkName(name, taken);
    const names = kept.map((column) => column.name);
    for (const [at, own] of names.entries()) checkName(own, names.slice(0, at));
    await onDone(name, kept);
  }
  return (
    <form className="space-y-4" onSubmit={action.submit(done)}>
      <Alert tone="warning">{list.outranked && t("pick.list.outranked")}</Alert>
      <TextField
        label={t("name")}
        hint={t(list.goesOn ? "pick.list.rows.more" : "pick.list.rows", { count: list.count })}
        required
        autoFocus
        maxLength={40}
        value={name}
        onValue={(typed) => setName(asName(typed))}
      />
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">{t("pick.list.columns")}</legend>
        <ul className="divide-y rounded-lg border">
          {columns.map(({ heading, name: own, samples, kept }, at) => (
            <li key={heading} className="grid grid-cols-[auto_minmax(0,2fr)_minmax(0,3fr)] items-center gap-2 p-2">
              <input
                type="checkbox"
                className="size-4"
                aria-label={t("pick.list.keep", { heading })}
                checked={kept}
                onChange={(event) => change(at, { kept: event.target.checked })}
              />
              <Input
                aria-label={t("pick.list.rename", { heading })}
                className="h-8 disabled:opacity-45"
                maxLength={40}
                disabled={!kept}
                value={own}
                onChange={(event) => change(at, { name: asName(event.target.value) })}
              />
              <div className="text-xs text-muted-foreground">
                {[...new Set(samples)].map((sample) => (
                  <p key={sample} title={sample} className="truncate">
                    {sample.replace(/^https?:\/\/[^/]+/, "…")}
                  </p>
                ))}
              </div>
            </li>
          ))}
        </ul>
      </fieldset>
      <Alert>{action.error}</Alert>
      <DialogButtons label={t("pick.list.done")} busy={action.busy} onCancel={onCancel} />
    </form>
  );
}
