import { Pencil } from "lucide-react";
import { Button } from "../../../components/button";
import { Card } from "../../../components/layout";
import type { Workflow } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { editWorkflow } from "../data";
import { outcomesIn, seenIn, useLastReport } from "../runs/report";
import { stepWords, Words } from "../words";
import { type Shown, ShownContext } from "./context";
import { EditorForm } from "./editor-form";
import { StepList } from "./step-list";
import { useUnsaved } from "./unsaved";

export function StepsCard({ workflow, ownBrowserId, onRun }: Pick<Shown, "workflow" | "ownBrowserId" | "onRun">) {
  const [edited, setEdited] = useUnsaved(workflow.id);
  const report = useLastReport(workflow.id);
  const shown = { workflow, ownBrowserId, onRun, report, seen: seenIn(report), outcomes: outcomesIn(report, workflow) };
  async function save({ id, name, version, start_url, params, steps }: Workflow) {
    await editWorkflow(id, { name, version, definition: { format: 2, start_url, params, steps } });
    setEdited(undefined);
  }
  if (edited) {
    return (
      <EditorForm {...shown} edited={edited} onEdited={setEdited} onSave={save} onCancel={() => setEdited(undefined)} />
    );
  }
  return (
    <Card aria-label={t("flow.steps")}>
      <div className="flex items-center justify-between">
        <h2 className="font-medium">{t("flow.steps")}</h2>
        <Button size="small" icon={Pencil} onClick={() => setEdited(workflow)}>
          {t("edit")}
        </Button>
      </div>
      <p className="text-muted-foreground wrap-anywhere">
        <Words text={stepWords({ do: "open", value: workflow.start_url })} />
      </p>
      <ShownContext value={shown}>
        <StepList steps={workflow.steps} prefix="" />
      </ShownContext>
    </Card>
  );
}
