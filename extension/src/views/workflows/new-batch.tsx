import { useState } from "react";
import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Field, Input, SelectField, Textarea } from "../../components/field";
import type { Sheet, NewBatch as Wish, Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { ConsentNote, useConsent } from "./consent";
import { sendFile } from "./data";
import { paramLabel } from "./params";
import { WorkflowSecrets } from "./secrets";

interface Props {
  workflow: Workflow;
  browserId: string;
  /** The values of the parameters that no column fills. */
  usual: Record<string, string>;
  onClose: () => void;
}

export function NewBatch(props: Props) {
  const [pasted, setPasted] = useState("");
  const reading = useAction<Sheet>();
  const read = (body: Blob) => sendFile<Sheet>(`/workflows/${props.workflow.id}/sheet`, body);
  return (
    <Dialog title={t("flow.batch")} onClose={props.onClose}>
      {(close) =>
        reading.result ? (
          <Mapping {...props} sheet={reading.result} onClose={close} />
        ) : (
          <form className="space-y-3" onSubmit={reading.submit(() => read(new Blob([pasted])))}>
            <Field label={t("flow.batch.file")}>
              {(ties) => (
                <Input
                  {...ties}
                  type="file"
                  accept=".csv,.tsv,.txt"
                  className="py-1.5"
                  onChange={({ target }) => {
                    const file = target.files?.[0];
                    // Emptied, the field takes the same file again once it has been corrected.
                    if (file) void reading.run(() => read(file).finally(() => (target.value = "")));
                  }}
                />
              )}
            </Field>
            <Field label={t("flow.batch.paste")} hint={t("flow.batch.paste.hint")}>
              {(ties) => (
                <Textarea
                  {...ties}
                  required
                  className="max-h-48 min-h-24"
                  value={pasted}
                  onChange={({ target }) => setPasted(target.value)}
                />
              )}
            </Field>
            <Alert>{reading.error}</Alert>
            <Button type="submit" variant="primary" busy={reading.busy}>
              {t("flow.batch.read")}
            </Button>
          </form>
        )
      }
    </Dialog>
  );
}

function Mapping({ workflow, browserId, usual, sheet, onClose }: Props & { sheet: Sheet }) {
  const [mapping, setMapping] = useState(new Map(Object.entries(sheet.mapping)));
  const { reply: consent, error } = useConsent(workflow.id);
  const starting = useAction();
  const valuesOf = (cells: string[]) =>
    Object.fromEntries(workflow.params.map(({ name }) => [name, cells[mapping.get(name) ?? -1] ?? usual[name] ?? ""]));
  const first = valuesOf(sheet.rows[0] ?? []);
  // A heading that matched nothing must not quietly give every row the recorded value.
  const unmatched = workflow.params.filter(({ name }) => !mapping.has(name));
  const ready = consent && unmatched.length === 0 && [...mapping.values()].some((column) => column >= 0);

  function start(try_first: boolean) {
    const body: Wish = {
      browser_id: browserId,
      rows: sheet.rows.map(valuesOf),
      try_first,
      repeats: "skip",
      consent: consent?.digest,
    };
    void starting.run(() => api("POST", `/workflows/${workflow.id}/batches`, { body }).then(onClose));
  }
  return (
    <>
      {workflow.params.map(({ name }) => (
        <SelectField
          key={name}
          label={paramLabel(name)}
          hint={mapping.has(name) ? t("flow.batch.first", { value: first[name] ?? "" }) : undefined}
          value={String(mapping.get(name) ?? "")}
          onValue={(column) => setMapping(new Map(mapping).set(name, Number(column)))}
        >
          {!mapping.has(name) && <option value="">{t("flow.batch.choose")}</option>}
          <option value={-1}>{t("flow.batch.same")}</option>
          {[...sheet.columns.entries()].map(([column, heading]) => (
            <option key={column} value={column}>
              {heading || column + 1}
            </option>
          ))}
        </SelectField>
      ))}
      <Alert tone="warning">
        {unmatched.length > 0 &&
          t("flow.batch.unmatched", { names: unmatched.map(({ name }) => paramLabel(name)).join(", ") })}
      </Alert>
      <WorkflowSecrets workflowId={workflow.id} runs={sheet.rows.map(valuesOf)} onlyMissing />
      {consent && <ConsentNote consent={consent} />}
      <Alert>{error ?? starting.error}</Alert>
      <div className="flex flex-wrap justify-end gap-2">
        <Button disabled={!ready} onClick={() => start(true)}>
          {t("flow.batch.try")}
        </Button>
        <Button variant="primary" disabled={!ready} busy={starting.busy} onClick={() => start(false)}>
          {t("flow.batch.all", { count: sheet.rows.length })}
        </Button>
      </div>
    </>
  );
}
