// How a version or a proposal differs from what was before it.

import type { Parameter, StepChange, ValueChange } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { paramLabel } from "./params";
import { StepLine } from "./words";

export function Difference(props: { changes: StepChange[]; valueChanges?: ValueChange[]; params: Parameter[] }) {
  // The steps inside a loop or a condition that was only changed are no news.
  const replaces = ({ number, step }: StepChange) =>
    props.changes.some((other) => !other.added && other.number === number && other.step.do === step.do);
  return (
    <>
      {props.valueChanges?.map(({ param, before, after }) => (
        <p key={param ?? ""} className="px-2 wrap-anywhere">
          {param ? paramLabel(param) : t("flow.start")}: <del className="bg-destructive/10">{before}</del> →{" "}
          <ins className="bg-success/10 no-underline">{after}</ins>
        </p>
      ))}
      {[...props.changes.entries()].map(([place, change]) => (
        <Change key={place} change={replaces(change) ? { ...change, held: [] } : change} params={props.params} />
      ))}
    </>
  );
}

function Change({ change: { added, number, step, held = [] }, params }: { change: StepChange; params: Parameter[] }) {
  const [Mark, sign, tint] = added
    ? (["ins", "+", "bg-success/10"] as const)
    : (["del", "−", "bg-destructive/10"] as const);
  return (
    <>
      <Mark className={`flex gap-2 rounded-md px-2 py-1 no-underline ${tint}`}>
        {sign} <StepLine step={step} params={params} number={number} />
      </Mark>
      {held.length > 0 && (
        <ul className="ml-5 space-y-1 border-l pl-2 text-xs text-muted-foreground">
          {[...held.entries()].map(([place, inner]) => (
            <li key={place}>
              <StepLine step={inner} params={params} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
