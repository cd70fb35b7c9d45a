import { ChevronUp, Pencil, Play, StepForward } from "lucide-react";
import { useEffect, useRef } from "react";
import { Button, IconButton } from "../../../components/button";
import { Alert } from "../../../components/feedback";
import { Menu } from "../../../components/menu";
import type { Step } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { LastRun } from "../runs/last-run";
import { StepLine } from "../words";
import { useEditing, useShown } from "./context";
import { EachItems } from "./each-items";
import { knownAt, listsAround } from "./known";
import { isFixedRow, withRowMode } from "./rows";
import { StepFields } from "./step-fields";
import { StepMenu } from "./step-menu";
import { inLoop, spliced } from "./tree";

interface Props {
  step: Step;
  number: string;
}

export function StepRow(props: Props) {
  const { editing, workflow, ownBrowserId, onRun } = useShown();
  const { number } = props;
  if (editing) return <EditableRow {...props} />;
  return (
    <>
      <div className="flex items-start gap-1">
        <Sentence {...props} />
        {onRun && !inLoop(workflow.steps, number) && !number.includes("error") && (
          <Menu
            label={t("flow.moreEdits", { number })}
            items={[
              { label: t("flow.runFrom"), icon: Play, onChoose: () => onRun({ from: number }) },
              {
                label: t("flow.stepwise.from"),
                icon: StepForward,
                onChoose: () => onRun({ from: number, stepwise: true }),
              },
            ]}
          />
        )}
      </div>
      {props.step.do === "each" && <EachItems step={props.step} workflow={workflow} ownBrowserId={ownBrowserId} />}
    </>
  );
}

function Sentence({ step, number }: Props) {
  const { workflow } = useShown();
  return (
    <div className="min-w-0 flex-1 py-1">
      <StepLine step={step} params={workflow.params} number={number} />
      <LastRun step={step} number={number} />
    </div>
  );
}

function EditableRow({ step, number }: Props) {
  const { workflow, ownBrowserId, open, setOpen, mistake, type } = useEditing();
  const box = useRef<HTMLFieldSetElement>(null);
  const isOpen = open === number;
  const blamed = mistake?.number === number ? mistake : undefined;
  const onStep = (next: Step) => type(number, spliced(workflow.steps, number, 1, next));
  useEffect(() => {
    if (isOpen) box.current?.scrollIntoView({ block: blamed ? "start" : "nearest" });
  }, [isOpen, blamed]);
  const border = blamed ? "border-destructive" : isOpen ? "border-primary" : "";
  return (
    <fieldset
      ref={box}
      aria-label={t("flow.step", { number })}
      className={`min-w-0 scroll-mt-4 scroll-mb-24 rounded-lg border ${border}`}
    >
      <div className="flex items-start py-0.5 pr-0.5 pl-2">
        <Sentence step={step} number={number} />
        <IconButton
          label={t("flow.editStep", { number })}
          icon={isOpen ? ChevronUp : Pencil}
          aria-expanded={isOpen}
          className="w-7"
          onClick={() => setOpen(isOpen ? undefined : number)}
        />
        <StepMenu step={step} number={number} />
      </div>
      <div className="space-y-3 border-t p-2 empty:hidden md:p-3">
        <Alert>{blamed?.message}</Alert>
        <FixedRow step={step} number={number} onStep={onStep} />
        {isOpen && <StepFields step={step} number={number} onStep={onStep} />}
        {step.do === "each" && (
          <EachItems step={step} workflow={workflow} ownBrowserId={ownBrowserId} onStep={onStep} />
        )}
      </div>
    </fieldset>
  );
}

/** A step that was recorded in one row, and then put in a loop, would go to that row for every item. */
function FixedRow({ step, number, onStep }: Props & { onStep: (step: Step) => void }) {
  const { workflow, seen, pointedAt } = useEditing();
  const { target } = step;
  // A run shows only a list's first rows, which need not have the target's.
  if (!target || !isFixedRow(target, listsAround(workflow, number, pointedAt))) return null;
  const columns = knownAt(workflow, number, seen).filter(({ kind }) => kind === "column");
  if (columns.length === 0) return null;
  return (
    <Alert tone="warning" className="p-2">
      <p>{t("flow.inRow.fixed")}</p>
      <Button
        size="small"
        className="h-auto min-h-8 whitespace-normal"
        onClick={() => onStep({ ...step, target: withRowMode(target, "loop", columns) })}
      >
        {t("flow.inRow.bind")}
      </Button>
    </Alert>
  );
}
