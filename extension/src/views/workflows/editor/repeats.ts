// The repeats that go through controls on the page.
import type { Step } from "../../../gen/api/types.gen";
import type { Outline } from "./known";
import { everyStep } from "./tree";

/** Repeats the steps from one on, for each control like its target. The model's step stays last. */
export function repeatedForEach(steps: Step[], at: number): Step[] {
  const body = steps.slice(at).filter((step) => step.do !== "model");
  const { target, site, on_login } = body[0] ?? {};
  return steps.toSpliced(at, body.length, { do: "each", target, site, on_login, steps: body });
}

/** Repeats the step before a click, and that click, until there is nothing more to click. */
export function repeatedForPages(steps: Step[], at: number): Step[] {
  const { target, site, on_login } = steps[at] ?? {};
  const next = target && { ...target, row: undefined, marks: undefined };
  return steps.toSpliced(at - 1, 2, { do: "pages", target: next, site, on_login, steps: steps.slice(at - 1, at) });
}

export interface RowChoice {
  field: "row" | "row_has";
  text: string;
  on: boolean;
}

/** The texts that a repeat may ask of its items' rows: its own, and those that its first step was recorded with. */
export function rowChoices({ target, steps = [] }: Step): RowChoice[] {
  const recorded = steps.find((step) => step.target?.name === target?.name)?.target;
  return (["row", "row_has"] as const).flatMap((field) => {
    const own = target?.[field] ?? [];
    return [...new Set([...(recorded?.[field] ?? []), ...own])].map((text) => ({
      field,
      text,
      on: own.includes(text),
    }));
  });
}

/** Switches one of those texts on or off. */
export function withRowText(step: Step, { field, text, on }: RowChoice): Step {
  const others = (step.target?.[field] ?? []).filter((other) => other !== text);
  return { ...step, target: step.target && { ...step.target, [field]: on ? others : [...others, text] } };
}

/** The address that shows a repeat's list, unless it takes other steps to get there. */
export function listAddress({ start_url, steps }: Outline, each: Step): string | undefined {
  const all = everyStep(steps);
  const before = all.slice(0, all.indexOf(each));
  const looks = ({ do: verb, skip }: Step) => skip || ["pages", "wait", "read", "extract", "scroll"].includes(verb);
  return before.every(looks) ? start_url : undefined;
}
