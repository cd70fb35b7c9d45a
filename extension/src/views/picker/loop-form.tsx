import { useState } from "react";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import { Segments } from "../../components/segments";
import type { RecordedAction } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useAction } from "../../lib/use-action";
import { ConditionFields } from "../workflows/editor/condition-fields";
import { isOpen, newTest, readCondition, writeCondition } from "../workflows/editor/conditions";
import { itemValues } from "../workflows/editor/known";
import { ask } from "./asking";
import { rowsOf } from "./deeds";
import { DialogButtons } from "./pointing";

interface Loop {
  /** What a row must meet, unless it is for every row. */
  condition?: string;
}

function LoopForm({ list, item, answer }: { list: RecordedAction; item: string; answer: (loop?: Loop) => void }) {
  const known = itemValues({ do: "for", name: item }, [], { [item]: rowsOf(list)[0] ?? {} });
  const [which, setWhich] = useState<"all" | "some">("all");
  const [condition, setCondition] = useState(() => writeCondition({ join: "and", tests: [newTest(known)] }));
  const action = useAction();

  async function begin() {
    if (which === "some" && readCondition(condition)?.tests.some(isOpen)) throw new Error(t("pick.loop.open"));
    answer(which === "some" ? { condition } : {});
  }
  return (
    <Dialog title={t("pick.loop")} onClose={() => answer()}>
      {() => (
        <form className="space-y-4" onSubmit={action.submit(begin)}>
          <Segments
            label={t("pick.loop.rows")}
            options={[
              ["all", t("pick.loop.all")],
              ["some", t("pick.loop.some")],
            ]}
            value={which}
            onValue={setWhich}
          />
          {which === "some" && <ConditionFields known={known} value={condition} onValue={setCondition} />}
          <p className="text-muted-foreground">{t("pick.loop.once")}</p>
          <Alert>{action.error}</Alert>
          <DialogButtons label={t("pick.loop.begin")} onCancel={() => answer()} />
        </form>
      )}
    </Dialog>
  );
}

export function askForLoop(list: RecordedAction, item: string): Promise<Loop | undefined> {
  return ask((answer) => <LoopForm list={list} item={item} answer={answer} />);
}
