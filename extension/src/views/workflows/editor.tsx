import { ArrowDown, ArrowUp, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Select, TextField } from "../../components/field";
import { Card } from "../../components/layout";
import type { Parameter, Step, Workflow } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { editWorkflow } from "./data";
import { type Counting, EachItems } from "./each-items";
import { inserted, moved, paramsOf, removed, repeatedForEach, repeatedForPages } from "./edits";
import { StepFields } from "./step-fields";
import { useUnsaved } from "./unsaved";
import { StepLine, stepWords } from "./words";

export function StepsCard({ workflow, ownBrowserId }: { workflow: Workflow; ownBrowserId?: string }) {
  const [edited, setEdited] = useUnsaved(workflow.id);
  const saving = useAction();
  if (!edited) {
    return (
      <Card aria-label={t("flow.steps")}>
        <div className="flex items-center justify-between">
          <h2 className="font-medium">{t("flow.steps")}</h2>
          <Button size="small" icon={Pencil} onClick={() => setEdited(workflow)}>
            {t("edit")}
          </Button>
        </div>
        <p className="text-muted-foreground wrap-anywhere">{stepWords({ do: "open", value: workflow.start_url })}</p>
        <StepList steps={workflow.steps} params={workflow.params} counting={{ workflow, ownBrowserId }} />
      </Card>
    );
  }
  const { id, name, version, start_url, steps } = edited;
  const params = paramsOf(edited);
  const change = (fields: Partial<Workflow>) => setEdited({ ...edited, ...fields });
  const save = () =>
    editWorkflow(id, { name, version, definition: { start_url, params, steps } }).then(() => setEdited(undefined));
  return (
    <Card aria-label={t("flow.steps")}>
      <form className="space-y-3" onSubmit={saving.submit(save)}>
        {version !== workflow.version && <Alert tone="warning">{t("flow.editsOutdated")}</Alert>}
        <TextField label={t("name")} required maxLength={120} value={name} onValue={(name) => change({ name })} />
        <TextField label={t("flow.start")} required value={start_url} onValue={(start_url) => change({ start_url })} />
        {params.map((param, at) => (
          <TextField
            key={param.name}
            label={t("flow.default", { name: `\${${param.name}}` })}
            value={param.default}
            onValue={(value) => change({ params: params.with(at, { ...param, default: value }) })}
          />
        ))}
        <StepList
          steps={steps}
          params={params}
          counting={{ workflow: { ...edited, params }, ownBrowserId }}
          onSteps={(steps) => change({ steps })}
        />
        <Alert>{saving.error}</Alert>
        <div className="flex justify-end gap-2">
          <Button onClick={() => setEdited(undefined)}>{t("cancel")}</Button>
          <Button type="submit" variant="primary" busy={saving.busy}>
            {t("save")}
          </Button>
        </div>
      </form>
    </Card>
  );
}

interface ListProps {
  steps: Step[];
  params: Parameter[];
  counting: Counting;
  /** Makes the list editable. */
  onSteps?: (steps: Step[]) => void;
}

function StepList({ steps, params, counting, onSteps }: ListProps) {
  const [open, setOpen] = useState<number>();
  const reshape = (next: Step[]) => {
    setOpen(undefined);
    onSteps?.(next);
  };
  return (
    <ol className="list-decimal space-y-2 pl-5 marker:text-muted-foreground">
      {[...steps.entries()].map(([at, step]) => (
        <li key={at} className="space-y-2">
          <StepLine step={step} params={params} />
          {onSteps && (
            <div className="flex flex-wrap items-center">
              <IconButton
                label={t("flow.editStep")}
                icon={Pencil}
                onClick={() => setOpen(open === at ? undefined : at)}
              />
              <IconButton
                label={t("flow.up")}
                icon={ArrowUp}
                disabled={at === 0}
                onClick={() => reshape(moved(steps, at, -1))}
              />
              <IconButton
                label={t("flow.down")}
                icon={ArrowDown}
                disabled={at === steps.length - 1}
                onClick={() => reshape(moved(steps, at, 1))}
              />
              <IconButton label={t("remove")} icon={Trash2} onClick={() => reshape(removed(steps, at))} />
              <MoreEdits steps={steps} at={at} onSteps={reshape} />
            </div>
          )}
          {onSteps && open === at && <StepFields step={step} onStep={(next) => onSteps(steps.with(at, next))} />}
          {step.do === "each" && (
            <EachItems step={step} {...counting} onStep={onSteps && ((next) => onSteps(steps.with(at, next)))} />
          )}
          {step.steps && (
            <StepList
              steps={step.steps}
              params={params}
              counting={counting}
              onSteps={onSteps && ((inner) => onSteps(steps.with(at, { ...step, steps: inner })))}
            />
          )}
        </li>
      ))}
    </ol>
  );
}

const ADDABLE = ["read", "extract", "screenshot", "wait", "accept"] as const;

function MoreEdits({ steps, at, onSteps }: { steps: Step[]; at: number; onSteps: (steps: Step[]) => void }) {
  const step = steps[at];
  const edits = new Map<string, () => Step[]>();
  if (step?.target && !step.steps) edits.set(t("flow.makeEach"), () => repeatedForEach(steps, at));
  if (step?.do === "click" && at > 0) edits.set(t("flow.makePages"), () => repeatedForPages(steps, at));
  for (const verb of step?.do === "model" ? [] : ADDABLE)
    edits.set(t("flow.addAfter", { step: stepWords({ do: verb }) }), () => inserted(steps, at, verb));
  return (
    edits.size > 0 && (
      <Select
        aria-label={t("flow.moreEdits")}
        className="h-8 w-24 border-0 text-xs text-muted-foreground"
        value=""
        onChange={({ target }) => onSteps(edits.get(target.value)?.() ?? steps)}
      >
        <option value="">{t("flow.moreEdits")}</option>
        {[...edits.keys()].map((label) => (
          <option key={label}>{label}</option>
        ))}
      </Select>
    )
  );
}
