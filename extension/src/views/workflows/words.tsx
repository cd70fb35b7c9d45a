import { Badge } from "../../components/feedback";
import type { Parameter, Step } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { filledIn, sayStep } from "../../i18n/step";

export function stepWords(step: Step, params: Parameter[] = []): string {
  return sayStep(step, params, language) ?? step.do;
}

export function StepLine({ step, params }: { step: Step; params?: Parameter[] }) {
  const expected = step.effect?.address ?? step.effect?.shows?.[0];
  return (
    <span className="block min-w-0 flex-1 wrap-anywhere">
      <span className={step.skip ? "text-muted-foreground line-through" : ""}>{stepWords(step, params)}</span>{" "}
      {step.do === "model" && <Badge tone="accent">{t("flow.usesModel")}</Badge>}
      {step.concerns?.length ? <Badge tone="warning">{t("flow.risky")}</Badge> : null}
      {expected && (
        <span className="block text-xs text-muted-foreground">
          {t("flow.expects", { what: filledIn(expected, params ?? []) })}
        </span>
      )}
    </span>
  );
}

export const everyStep = (steps: Step[]): Step[] => steps.flatMap((step) => [step, ...everyStep(step.steps ?? [])]);
