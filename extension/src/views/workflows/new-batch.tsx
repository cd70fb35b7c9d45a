import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Checkbox, SelectField } from "../../components/field";
import type { Sheet, NewBatch as Wish, Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { useKept } from "../../state/kept";
import { ConsentNote, useConsent } from "./consent";
import { paramLabel } from "./params";
import { DryRunOffer } from "./runs/dry-run";
import { WorkflowSecrets } from "./secrets";
import { ReadingOptions, SheetPreview, SourceForm, useTableSource } from "./table-source";

interface Props {
  /** The key under which its opener keeps that it is open. */
  keptAs: string;
  workflow: Workflow;
  browserId: string;
  /** Those that may share the rows. A browser's own panel commands no other. */
  otherBrowsers: { id: string; name: string }[];
  /** The values of the parameters that no column fills. */
  usual: Record<string, string>;
  onClose: () => void;
}

const TABS = [1, 2, 4, 8];

export function NewBatch(props: Props) {
  const table = useTableSource(props.workflow.id, props.keptAs);
  const { sheet } = table;
  return (
    <Dialog title={t("flow.batch")} onClose={props.onClose}>
      {(close) => (
        <>
          {!sheet && <SourceForm table={table} />}
          <Alert>{table.error}</Alert>
          <ReadingOptions table={table} />
          {sheet && <SheetPreview sheet={sheet} />}
          {sheet && !table.busy && <Mapping {...props} sheet={sheet} onClose={close} />}
        </>
      )}
    </Dialog>
  );
}

function Mapping({ keptAs, workflow, browserId, otherBrowsers, usual, sheet, onClose }: Props & { sheet: Sheet }) {
  const [mapping, setMapping] = useKept(`${keptAs}/sheet/mapping`, new Map(Object.entries(sheet.mapping)));
  const { reply: consent, error } = useConsent(workflow.id);
  const [tabs, setTabs] = useKept(`${keptAs}/tabs`, "1");
  const [sharing, setSharing] = useKept<string[]>(`${keptAs}/sharing`, []);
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
      other_browser_ids: sharing,
      try_first,
      tabs: Number(tabs),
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
      {sheet.rows.length > 2 && (
        <SelectField
          label={t("flow.batch.tabs")}
          hint={tabs === "1" ? undefined : t("flow.batch.tabs.hint")}
          value={tabs}
          onValue={setTabs}
        >
          {TABS.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </SelectField>
      )}
      {otherBrowsers.map(({ id, name }) => (
        <Checkbox
          key={id}
          label={t("flow.batch.alsoIn", { name })}
          checked={sharing.includes(id)}
          onChange={({ target }) =>
            setSharing(target.checked ? [...sharing, id] : sharing.filter((other) => other !== id))
          }
        />
      ))}
      <WorkflowSecrets workflowId={workflow.id} runs={sheet.rows.map(valuesOf)} onlyMissing />
      {consent?.offer_dry_run && (
        <DryRunOffer workflowId={workflow.id} wish={{ browser_id: browserId, params: first }} />
      )}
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
