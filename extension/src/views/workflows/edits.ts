// What the editor does to a list of steps. Each function returns a new list.
import type { Parameter, Step, Workflow } from "../../gen/api/types.gen";
import { REFERENCE } from "../../i18n/step";
import { everyStep } from "./words";

export const moved = (steps: Step[], at: number, by: -1 | 1): Step[] =>
  steps.toSpliced(at, 1).toSpliced(at + by, 0, ...steps.slice(at, at + 1));

/** A repeat that is removed leaves its steps. */
export const removed = (steps: Step[], at: number): Step[] => steps.toSpliced(at, 1, ...(steps[at]?.steps ?? []));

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

export const inserted = (steps: Step[], at: number, verb: Step["do"]): Step[] =>
  steps.toSpliced(at + 1, 0, { do: verb, limit: verb === "wait" ? 2 : undefined });

/** Writing a new reference in the start address or in a step's value adds its parameter. */
export function paramsOf({ start_url, params, steps }: Pick<Workflow, "start_url" | "params" | "steps">): Parameter[] {
  const written = [start_url, ...everyStep(steps).map(({ value }) => value)].join("\n");
  const names = new Set([...written.matchAll(REFERENCE)].map(([, name = ""]) => name));
  for (const { name } of params) names.delete(name);
  return [...params, ...[...names].map((name) => ({ name, default: "" }))];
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
export function listAddress({ start_url, steps }: Workflow, each: Step): string | undefined {
  const all = everyStep(steps);
  const before = all.slice(0, all.indexOf(each));
  const looks = ({ do: verb, skip }: Step) => skip || ["pages", "wait", "read", "extract", "scroll"].includes(verb);
  return before.every(looks) ? start_url : undefined;
}
