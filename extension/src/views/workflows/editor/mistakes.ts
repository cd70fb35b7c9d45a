// What is plainly unfinished in a step, found before the hub is asked. The hub has the last word.
import type { Step } from "../../../gen/api/types.gen";
import { isOpen, readCondition } from "./conditions";
import { infoOf } from "./kinds";
import { mapSteps, numbered } from "./tree";

export type Gap = "target" | "value" | "comparison" | "steps" | "recovery" | "label" | "pair" | "options";

function gapOf(step: Step): Gap | undefined {
  const info = infoOf(step.do);
  const decides = info.value_is === "condition";
  if ((info.target === "required" && !step.target) || (info.to === "required" && !step.to)) return "target";
  if (info.value === "required" && !step.value) return "value";
  if (decides && readCondition(step.value ?? "")?.tests.some(isOpen)) return "comparison";
  if (info.holds && !step.steps?.length && !step.else?.length) return "steps";
  if (step.on_error === "steps" && !step.recovery?.length) return "recovery";
  if (step.do === "capture" && !step.target && !step.label) return "label";
  if (step.with?.some(({ name }) => !name.trim())) return "pair";
  if (step.do === "classify" && (step.options?.filter(Boolean).length ?? 0) < 2) return "options";
  return undefined;
}

export function firstGap(steps: Step[]): { number: string; gap: Gap } | undefined {
  return numbered(steps).flatMap(({ number, step }) => {
    const gap = gapOf(step);
    return gap ? [{ number, gap }] : [];
  })[0];
}

/** Drops the lines that were added to a list of texts and left empty. */
export function tidied(steps: Step[]): Step[] {
  const filled = (texts?: string[]) => texts?.filter((text) => text.trim());
  return mapSteps(steps, ({ options, target, effect, ...rest }) => ({
    ...rest,
    options: filled(options),
    target: target && { ...target, row: filled(target.row), row_has: filled(target.row_has) },
    effect: effect && { ...effect, shows: filled(effect.shows) },
  }));
}
