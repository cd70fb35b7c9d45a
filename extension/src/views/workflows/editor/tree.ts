// A workflow's steps as a tree. A step is found by its number, such as "3.else.1". Each edit returns new steps.
import type { Step } from "../../../gen/api/types.gen";
import { infoOf } from "./kinds";

export type Branch = "steps" | "else" | "recovery";

const INFIXES: Record<Branch, string> = { steps: ".", else: ".else.", recovery: ".error." };

/** What the numbers of a branch's steps begin with. That of the outermost steps is empty. */
export const prefixOf = (number: string, branch: Branch): string => number + INFIXES[branch];

/** The branches that a step has, be they empty. */
export function branchesOf(step: Step): Branch[] {
  const has = { steps: infoOf(step.do).holds, else: infoOf(step.do).else, recovery: step.on_error === "steps" };
  return (["steps", "else", "recovery"] as const).filter((branch) => has[branch]);
}

export function placeOf(number: string): { prefix: string; at: number } {
  const prefix = number.replace(/\d+$/, "");
  return { prefix, at: Number(number.slice(prefix.length)) - 1 };
}

export const numberAt = (prefix: string, at: number): string => `${prefix}${at + 1}`;

/** Every step, each before the steps that it holds. */
export function numbered(steps: Step[], prefix = ""): { number: string; step: Step }[] {
  return steps.flatMap((step, at) => {
    const number = numberAt(prefix, at);
    const inner = branchesOf(step).flatMap((branch) => numbered(step[branch] ?? [], prefixOf(number, branch)));
    return [{ number, step }, ...inner];
  });
}

export const everyStep = (steps: Step[]): Step[] => numbered(steps).map(({ step }) => step);

export const stepAt = (steps: Step[], number: string): Step | undefined =>
  numbered(steps).find((one) => one.number === number)?.step;

export const inLoop = (steps: Step[], number: string): boolean =>
  numbered(steps).some((one) => infoOf(one.step.do).repeats && number.startsWith(`${one.number}.`));

/** The steps of one list. */
export const listAt = (steps: Step[], prefix: string): Step[] =>
  numbered(steps).flatMap(({ number, step }) => (placeOf(number).prefix === prefix ? [step] : []));

export function withList(steps: Step[], prefix: string, change: (list: Step[]) => Step[]): Step[] {
  const [, place, word, rest = ""] = /^(\d+)\.(?:(else|error)\.)?(.*)$/.exec(prefix) ?? [];
  if (!place) return change(steps);
  const branch = word === "else" ? "else" : word ? "recovery" : "steps";
  return steps.map((step, at) =>
    at === Number(place) - 1 ? { ...step, [branch]: withList(step[branch] ?? [], rest, change) } : step,
  );
}

/** Puts steps in the place of `count` others, from a number on. */
export function spliced(steps: Step[], number: string, count: number, ...others: Step[]): Step[] {
  const { prefix, at } = placeOf(number);
  return withList(steps, prefix, (list) => list.toSpliced(at, count, ...others));
}

/** Puts `count` steps, from a number on, into a loop or a condition. */
export function wrapped(steps: Step[], number: string, count: number, around: Step): Step[] {
  const { prefix, at } = placeOf(number);
  return spliced(steps, number, count, { ...around, steps: listAt(steps, prefix).slice(at, at + count) });
}

/** Removes a loop or a condition, and leaves its steps. */
export function unwrapped(steps: Step[], number: string): Step[] {
  const step = stepAt(steps, number);
  return spliced(steps, number, 1, ...(step?.steps ?? []), ...(step?.else ?? []));
}

/** The numbers that a new step could get, from top to bottom. */
function gaps(steps: Step[], prefix = ""): string[] {
  const before = steps.flatMap((step, at) => {
    const number = numberAt(prefix, at);
    return [number, ...branchesOf(step).flatMap((branch) => gaps(step[branch] ?? [], prefixOf(number, branch)))];
  });
  return [...before, numberAt(prefix, steps.length)];
}

/** Moves a step by one place as the eye sees it, so also into and out of others. At either end there is no answer. */
export function moved(steps: Step[], number: string, by: -1 | 1): { steps: Step[]; number: string } | undefined {
  const step = stepAt(steps, number);
  const others = spliced(steps, number, 1);
  const places = gaps(others);
  const to = places[places.indexOf(number) + by];
  return step && to ? { steps: spliced(others, to, 0, step), number: to } : undefined;
}

export function mapSteps(steps: Step[], change: (step: Step) => Step): Step[] {
  return steps.map((step) => {
    const changed = { ...change(step) };
    for (const branch of branchesOf(step)) changed[branch] = step[branch] && mapSteps(step[branch], change);
    return changed;
  });
}
