import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../../components/button";
import { Textarea } from "../../components/field";
import type { PlanStep } from "../../gen/api/types.gen";
import { t } from "../../i18n";

const MAX_STEPS = 12;

/** A step keeps its first number while the plan is edited, so that dependencies still name it. */
export type NumberedStep = PlanStep & { number: number };

export function numbered(steps: PlanStep[]): NumberedStep[] {
  return steps.map((step, index) => ({ ...step, number: index + 1 }));
}

/** Counts from 1 again, and drops dependencies on steps that were removed. */
export function renumbered(steps: NumberedStep[]): PlanStep[] {
  const placeOf = (wanted: number) => steps.findIndex(({ number }) => number === wanted) + 1;
  return steps.map(({ number: _, ...step }) => ({
    ...step,
    depends_on: step.depends_on?.map(placeOf).filter(Boolean),
  }));
}

export function PlanEditor({ steps, onChange }: { steps: NumberedStep[]; onChange: (steps: NumberedStep[]) => void }) {
  const added = { number: (steps.at(-1)?.number ?? 0) + 1, text: "", reversible: true };
  return (
    <div className="space-y-1.5">
      {steps.map((step, index) => (
        <div key={step.number} className="flex items-center gap-1">
          <Textarea
            aria-label={t("plan.step", { number: index + 1 })}
            required
            maxLength={200}
            value={step.text}
            onChange={(event) => onChange(steps.with(index, { ...step, text: event.target.value }))}
          />
          <IconButton
            label={t("plan.removeStep", { number: index + 1 })}
            icon={X}
            disabled={steps.length === 1}
            onClick={() => onChange(steps.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        variant="ghost"
        size="small"
        icon={Plus}
        disabled={steps.length >= MAX_STEPS}
        onClick={() => onChange([...steps, added])}
      >
        {t("plan.addStep")}
      </Button>
    </div>
  );
}
