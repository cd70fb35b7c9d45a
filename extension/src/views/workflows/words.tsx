import { Badge } from "../../components/feedback";
import type { Parameter, Step, Target } from "../../gen/api/types.gen";
import { t } from "../../i18n";

export const REFERENCE = /\$\{([\p{L}\p{N}_]+)\}/gu;

export const isToggle = ({ do: verb, target }: Step): boolean =>
  verb === "fill" && /checkbox|switch/.test(target?.role ?? "");

/** Shows each reference as its parameter's default, or else its name. */
function filledIn(text: string, params: Parameter[]): string {
  return text.replace(REFERENCE, (_, name) => {
    return params.find((param) => param.name === name)?.default || `‹${name}›`;
  });
}

function aimWords(aim: Target | undefined, params: Parameter[]): string {
  if (!aim) return "";
  const around = [...(aim.row ?? []).slice(0, 2), ...(aim.row_has ?? []), aim.section].filter(Boolean).join(", ");
  return filledIn(`“${aim.name || aim.role}”${around && ` (${around})`}`, params);
}

export function stepWords(step: Step, params: Parameter[] = []): string {
  const [written, target] = [filledIn(step.value ?? "", params), aimWords(step.target, params)];
  if (isToggle(step) && (written === "true" || written === "false")) return t(`step.toggle.${written}`, { target });
  const value = step.secret ? t("flow.theSecret", { name: step.secret }) : `“${written}”`;
  return t(`step.${step.do}`, { value, target, to: aimWords(step.to, params) });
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
