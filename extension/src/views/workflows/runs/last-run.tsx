import type { Step, StepOutcome } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { plural } from "../../../lib/format";
import { loneFormula, print, valuesIn } from "../../../shared/formula";
import { useShown } from "../editor/context";
import { infoOf } from "../editor/kinds";
import { knownAt } from "../editor/known";
import { shortened, sourceWords } from "../editor/known-options";

const SHOWN_LENGTH = 80;

export const rowCount = (count: number): string => t(`flow.last.rows.${plural(count)}`, { count });

function outcomeWords(step: Step, { outcome, times, held = 0 }: StepOutcome): string {
  if (outcome !== "done") return t(`flow.last.${outcome}`);
  if (step.do === "if") return t("flow.last.held", { held, times });
  return times > 1 && !infoOf(step.do).repeats ? t("flow.last.times", { times }) : t("flow.last.done");
}

/** What came of a step in the last run, with the values that it used or gave. */
export function LastRun({ step, number }: { step: Step; number: string }) {
  const { workflow, seen, report, outcomes } = useShown();
  const outcome = outcomes?.get(step);
  const info = infoOf(step.do);

  function values(): string[] {
    const formula = loneFormula(step.value);
    if (info.value_is === "condition") {
      const used = formula ? valuesIn(formula).map((value) => print(value)) : [];
      return knownAt(workflow, number, seen)
        .filter(({ source, example, kind }) => used.includes(source) && example !== undefined && kind !== "param")
        .map(
          ({ source, example = "" }) =>
            `${sourceWords(source)} = ${t("quoted", { words: shortened(example, SHOWN_LENGTH) })}`,
        );
    }
    const listName = info.value_is === "list" ? formula && print(formula) : step.name;
    const count = report?.values.find(({ name }) => name === listName)?.rows;
    if (count !== undefined) return [rowCount(count)];
    const varies = step.name || step.value?.includes("${");
    return outcome?.value && varies && !info.holds
      ? [t("quoted", { words: shortened(outcome.value, SHOWN_LENGTH) })]
      : [];
  }
  const parts = [...(outcome ? [outcomeWords(step, outcome)] : []), ...values()];
  if (!report || parts.length === 0) return null;
  const troubled = outcome?.outcome === "failed" || outcome?.outcome === "unconfirmed";
  return (
    <p className={`mt-0.5 text-xs wrap-anywhere ${troubled ? "text-destructive" : "text-muted-foreground"}`}>
      {t(report.preview ? "flow.last.dry" : "flow.last", { what: parts.join(" · ") })}
    </p>
  );
}
