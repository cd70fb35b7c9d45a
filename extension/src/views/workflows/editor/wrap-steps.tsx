import { useState } from "react";
import { Button } from "../../../components/button";
import { Dialog } from "../../../components/dialog";
import { Checkbox } from "../../../components/field";
import { t } from "../../../i18n";
import { stepWords } from "../words";
import { useEditing } from "./context";
import { infoOf } from "./kinds";
import { knownAt, namesIn } from "./known";
import { newStep, readyFor } from "./new-step";
import { listAt, numberAt, placeOf, wrapped } from "./tree";

/** Asks how many steps, from one on, go into a new loop or condition. */
export function WrapSteps({ kind, number, onClose }: { kind: "for" | "if"; number: string; onClose: () => void }) {
  const { workflow, seen, reshape } = useEditing();
  const { prefix, at } = placeOf(number);
  const offered = listAt(workflow.steps, prefix).filter((step, place) => place >= at && !infoOf(step.do).last);
  const [count, setCount] = useState(kind === "for" ? offered.length : 1);
  function wrap() {
    const ready = readyFor(workflow, kind, number);
    const around = newStep(kind, knownAt(ready, number, seen), namesIn(ready));
    reshape(wrapped(ready.steps, number, count, around), { open: number });
  }
  return (
    <Dialog title={t(`flow.wrap.${kind}`)} onClose={onClose}>
      {(close) => (
        <>
          <p>{t("flow.wrap.which")}</p>
          <div className="space-y-2 wrap-anywhere">
            {[...offered.entries()].map(([place, step]) => (
              <Checkbox
                key={place}
                label={`${numberAt(prefix, at + place)}. ${stepWords(step, workflow.params)}`}
                checked={place < count}
                disabled={place === 0}
                onChange={() => setCount(place < count ? place : place + 1)}
              />
            ))}
          </div>
          <div className="flex justify-end gap-2">
            <Button onClick={close}>{t("cancel")}</Button>
            <Button
              variant="primary"
              onClick={() => {
                close();
                wrap();
              }}
            >
              {t("flow.wrap.do")}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
