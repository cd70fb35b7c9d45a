import { CircleDot, Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "../../../components/button";
import { Dialog } from "../../../components/dialog";
import { Disclosure } from "../../../components/layout";
import { t } from "../../../i18n";
import { canPick, recordMore } from "../../picker/pick";
import { useEditing } from "./context";
import { GROUPS, infoOf, type Kind } from "./kinds";
import { examplesAt, knownAt, namesIn } from "./known";
import { newStep, readyFor } from "./new-step";
import { spliced } from "./tree";

/** `number` is the one that the new step will have. */
export function AddButton({ number, label = t("flow.add") }: { number: string; label?: string }) {
  const [adding, setAdding] = useState(false);
  return (
    <div>
      <Button
        variant="ghost"
        size="small"
        icon={Plus}
        className="h-auto min-h-8 shrink justify-start px-1.5 text-left whitespace-normal"
        onClick={() => setAdding(true)}
      >
        {label}
      </Button>
      {adding && <AddStep number={number} onClose={() => setAdding(false)} />}
    </div>
  );
}

export function AddStep({ number, onClose }: { number: string; onClose: () => void }) {
  const { workflow, seen, reshape, attempt } = useEditing();
  const taken = namesIn(workflow);
  const isLast = number === String(workflow.steps.length + 1);

  function add(kind: Kind) {
    const ready = readyFor(workflow, kind, number);
    const step = newStep(kind, knownAt(ready, number, seen), namesIn(ready));
    reshape(spliced(ready.steps, number, 0, step), { open: number });
  }
  async function record() {
    const recorded = await recordMore({ params: workflow.params, taken, values: examplesAt(workflow, number, seen) });
    if (recorded) reshape(spliced(workflow.steps, number, 0, ...recorded.steps), { params: recorded.params });
  }
  return (
    <Dialog title={t("flow.add.title", { number })} onClose={onClose}>
      {(close) => {
        const choose = (work: () => unknown) => () => {
          close();
          work();
        };
        const buttons = (kinds: readonly Kind[]) => (
          <div className="grid grid-cols-2 gap-1.5 pt-1">
            {kinds
              .filter((kind) => isLast || !infoOf(kind).last)
              .map((kind) => (
                <Button
                  key={kind}
                  size="small"
                  className="h-auto min-h-8 justify-start py-1 text-left font-normal whitespace-normal"
                  onClick={choose(() => add(kind))}
                >
                  {t(`flow.kind.${kind}`)}
                </Button>
              ))}
          </div>
        );
        return (
          <>
            {canPick() && (
              <Button className="w-full" icon={CircleDot} onClick={choose(() => attempt(record))}>
                {t("flow.add.record")}
              </Button>
            )}
            {(["page", "read", "steer", "result", "model"] as const).map((group) => (
              <section key={group}>
                <h3 className="text-xs font-medium text-muted-foreground">{t(`flow.group.${group}`)}</h3>
                {buttons(GROUPS[group])}
              </section>
            ))}
            <Disclosure summary={t("flow.group.other")}>{buttons(GROUPS.other)}</Disclosure>
          </>
        );
      }}
    </Dialog>
  );
}
