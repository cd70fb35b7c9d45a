import { Undo2 } from "lucide-react";
import { useState } from "react";
import { Button } from "../../../components/button";
import { Alert } from "../../../components/feedback";
import { TextField } from "../../../components/field";
import { Card } from "../../../components/layout";
import type { Workflow } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { ApiError, messageOf } from "../../../lib/api";
import { useAction } from "../../../lib/use-action";
import { paramLabel } from "../params";
import { type Editing, type Mistake, type Shown, ShownContext } from "./context";
import { knownAt, paramsOf, type Seen, withoutOrphans } from "./known";
import { firstGap, tidied } from "./mistakes";
import { StepList } from "./step-list";
import { everyStep, stepAt } from "./tree";
import { useHistory } from "./use-history";
import { ValueText } from "./value-text";

interface Props extends Shown {
  edited: Workflow;
  onEdited: (edited: Workflow) => void;
  onSave: (edited: Workflow) => Promise<void>;
  onCancel: () => void;
}

export function EditorForm({ edited, onEdited, onSave, onCancel, ...shown }: Props) {
  const { workflow, seen } = shown;
  const history = useHistory(edited, onEdited);
  const [open, setOpen] = useState<string>();
  const [note, setNote] = useState<string>();
  const [mistake, setMistake] = useState<Mistake>();
  const [pointedAt, setPointedAt] = useState<Seen>({});
  const saving = useAction();
  const aside = useAction();
  const formerNames = [workflow, ...history.past].flatMap(({ steps }) =>
    everyStep(steps).flatMap(({ name }) => name ?? []),
  );
  const params = withoutOrphans({ ...edited, params: paramsOf(edited, formerNames) }, workflow);
  const current = { ...edited, params };

  function change(fields: Partial<Workflow>, run?: string) {
    history.change({ ...edited, ...fields }, run);
    setNote(undefined);
    setMistake(undefined);
    saving.reset();
    aside.reset();
  }
  const editing: Editing = {
    open,
    mistake,
    setOpen,
    type: (number, steps) => change({ steps }, number),
    reshape(steps, more = {}) {
      // A recorded parameter may take the name of one whose step was removed.
      const added = more.params ?? [];
      const others = edited.params.filter(({ name }) => !added.some((param) => param.name === name));
      change({ steps, params: [...others, ...added] });
      setOpen(more.open);
      setNote(more.note);
    },
    attempt: aside.run,
    pointedAt,
    see: (more) => setPointedAt({ ...pointedAt, ...more }),
  };
  function undo() {
    history.undo();
    setOpen(undefined);
    setNote(undefined);
    setMistake(undefined);
  }
  function blame(number: string, message: string) {
    setMistake({ number, message });
    setOpen(number);
  }
  async function save() {
    if (edited.steps.length === 0) throw new Error(t("flow.gap.empty"));
    const unfinished = firstGap(edited.steps);
    if (unfinished) return blame(unfinished.number, t(`flow.gap.${unfinished.gap}`));
    await onSave({ ...current, steps: tidied(edited.steps) }).catch((error) => {
      if (!(error instanceof ApiError && error.step && stepAt(edited.steps, error.step))) throw error;
      blame(error.step, messageOf(error));
    });
  }

  return (
    <Card aria-label={t("flow.steps")} className="px-3 pb-0 md:px-4">
      <ShownContext value={{ ...shown, workflow: current, seen: { ...seen, ...pointedAt }, editing }}>
        <form className="space-y-3" onSubmit={saving.submit(save)}>
          {edited.version !== workflow.version && <Alert tone="warning">{t("flow.editsOutdated")}</Alert>}
          <TextField
            label={t("name")}
            required
            maxLength={120}
            value={edited.name}
            onValue={(name) => change({ name }, "name")}
          />
          <ValueText
            label={t("flow.start")}
            required
            known={knownAt(current, "1")}
            value={edited.start_url}
            onValue={(start_url) => change({ start_url }, "start")}
          />
          {params.map((param, at) => (
            <TextField
              key={param.name}
              label={t("flow.default", { name: paramLabel(param.name) })}
              value={param.default}
              onValue={(text) => change({ params: params.with(at, { ...param, default: text }) }, `of ${param.name}`)}
            />
          ))}
          <h2 className="pt-1 font-medium">{t("flow.steps")}</h2>
          <StepList steps={edited.steps} prefix="" />
          <div className="sticky bottom-0 z-5 space-y-2 border-t bg-card py-3">
            <Alert>{saving.error ?? aside.error}</Alert>
            <p role="status" className="text-xs text-muted-foreground empty:hidden">
              {mistake ? t("flow.notSaved", { number: mistake.number }) : note}
            </p>
            <div className="flex flex-wrap justify-end gap-2">
              <Button variant="ghost" className="mr-auto px-2" icon={Undo2} disabled={!history.canUndo} onClick={undo}>
                {t("flow.undo")}
              </Button>
              <Button onClick={onCancel}>{t("cancel")}</Button>
              <Button type="submit" variant="primary" busy={saving.busy}>
                {t("save")}
              </Button>
            </div>
          </div>
        </form>
      </ShownContext>
    </Card>
  );
}
