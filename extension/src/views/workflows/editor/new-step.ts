// A new step, filled in as far as its place suggests.
import type { Step } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { reference } from "../../../shared/formula";
import { newTest, writeCondition } from "./conditions";
import { isNamed, type Kind, STEMS } from "./kinds";
import { freeName, type Known, namesIn, type Outline, stepsBefore } from "./known";
import { spliced } from "./tree";

function defaultsOf(kind: Kind, known: Known[]): Partial<Step> {
  const list = known.find((one) => one.kind === "list");
  const columns = known.filter((one) => one.kind === "column");
  const pairs = columns.map(({ field = "", source }) => ({ name: field, value: reference(source) }));
  switch (kind) {
    case "wait":
      return { limit: 2 };
    case "if":
    case "check":
      return { value: writeCondition({ join: "and", tests: [newTest(known)] }) };
    case "for":
      return { value: list && reference(list.source) };
    case "append":
    case "webhook":
      return { with: pairs.length > 0 ? pairs : [{ name: "", value: "" }] };
    case "pick_fields":
      return { with: [{ name: "", value: "" }] };
    default:
      return {};
  }
}

export function newStep(kind: Kind, known: Known[], taken: string[]): Step {
  const name = isNamed(kind) ? freeName(t(`flow.stem.${STEMS[kind]}`), taken) : undefined;
  return { do: kind, name, ...defaultsOf(kind, known) };
}

/** Gets the steps ready for a new one: a loop can only go through an extraction that has a name. */
export function readyFor<Some extends Outline>(outline: Some, kind: Kind, number: string): Some {
  const table = stepsBefore(outline.steps, number).findLast(({ step }) => step.do === "extract");
  if (kind !== "for" || !table || table.step.name) return outline;
  const named = { ...table.step, name: freeName(t("flow.stem.rows"), namesIn(outline)) };
  return { ...outline, steps: spliced(outline.steps, table.number, 1, named) };
}
