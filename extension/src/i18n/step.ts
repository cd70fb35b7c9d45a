// A workflow's step in words, for the panel and for the worker's notifications.
import type { Parameter, Step, Target } from "../gen/api/types.gen";
import { fill, type Language } from "./language";

export const REFERENCE = /\$\{([\p{L}\p{N}_]+)\}/gu;

export const isToggle = ({ do: verb, target }: Step): boolean =>
  verb === "fill" && /checkbox|switch/.test(target?.role ?? "");

/** Shows each reference as its parameter's default, or else its name. */
export function filledIn(text: string, params: Parameter[]): string {
  return text.replace(REFERENCE, (_, name) => {
    return params.find((param) => param.name === name)?.default || `‹${name}›`;
  });
}

function aimWords(aim: Target | undefined, params: Parameter[], rowTexts = 2): string {
  if (!aim) return "";
  const around = [...(aim.row ?? []).slice(0, rowTexts), ...(aim.row_has ?? []), aim.section]
    .filter(Boolean)
    .join(", ");
  return filledIn(`“${aim.name || aim.role}”${around && ` (${around})`}`, params);
}

/** Has no answer for a kind of step that a newer hub has added. */
export function sayStep(step: Step, params: Parameter[], language: Language): string | undefined {
  const written = filledIn(step.value ?? "", params);
  const toggles = isToggle(step) && (written === "true" || written === "false");
  const sentence = language.text(toggles ? `step.toggle.${written}` : `step.${step.do}`);
  const value = step.secret ? fill(language.text("step.secret") ?? "", { name: step.secret }) : `“${written}”`;
  // Every text of a repeat's row narrows its items, so none is left out.
  const target = aimWords(step.target, params, step.do === "each" ? Infinity : undefined);
  return sentence && fill(sentence, { value, target, to: aimWords(step.to, params) });
}
