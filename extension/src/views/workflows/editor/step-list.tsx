import type { Step } from "../../../gen/api/types.gen";
import { t } from "../../../i18n";
import { AddButton } from "./add-step";
import { useShown } from "./context";
import { StepRow } from "./step-row";
import { type Branch, branchesOf, numberAt, prefixOf } from "./tree";

export function StepList({ steps, prefix, addLabel }: { steps: Step[]; prefix: string; addLabel?: string }) {
  const { editing } = useShown();
  return (
    <>
      <ol className="space-y-1.5 empty:hidden">
        {steps.map((step, at) => {
          const number = numberAt(prefix, at);
          return (
            <li key={number} className="space-y-1.5">
              <StepRow step={step} number={number} />
              {branchesOf(step).map((branch) => (
                <BranchList key={branch} steps={step[branch] ?? []} number={number} branch={branch} />
              ))}
            </li>
          );
        })}
      </ol>
      {editing && <AddButton number={numberAt(prefix, steps.length)} label={addLabel} />}
    </>
  );
}

function BranchList({ steps, number, branch }: { steps: Step[]; number: string; branch: Branch }) {
  const { editing } = useShown();
  if (!editing && steps.length === 0) return null;
  return (
    <div className="ml-1 space-y-1.5 border-l-2 pl-2 md:pl-4">
      {branch !== "steps" && <p className="font-medium text-muted-foreground">{t(`flow.branch.${branch}`)}</p>}
      <StepList steps={steps} prefix={prefixOf(number, branch)} addLabel={t(`flow.add.${branch}`, { number })} />
    </div>
  );
}
