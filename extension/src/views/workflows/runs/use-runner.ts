import { useState } from "react";
import type { NewRun, Workflow } from "../../../gen/api/types.gen";
import { useAction } from "../../../lib/use-action";
import { useHub } from "../../../state/hub";
import { useKept } from "../../../state/kept";
import { showChat } from "../../history";
import { useConsent } from "../consent";
import { startRun } from "../data";
import { shownValues } from "../params";

type Manner = Pick<NewRun, "from" | "stepwise">;
export type Runner = ReturnType<typeof useRunner>;

/** The browser and the values that a workflow's page runs it with, however the run is begun. */
export function useRunner(workflow: Workflow, ownBrowserId?: string) {
  const { browsers = [] } = useHub();
  const { reply: consent } = useConsent(workflow.id);
  const [chosen, setBrowserId] = useKept<string>(`browser of ${workflow.id}`);
  const [values, setValues] = useKept<Record<string, string>>(`values of ${workflow.id}`, {});
  /** A run that waits while a dry run is offered. */
  const [held, setHeld] = useState<Manner>();
  const action = useAction();
  const browser_id = ownBrowserId ?? chosen ?? (browsers.find(({ online }) => online) ?? browsers[0])?.id ?? "";
  const params = shownValues(workflow, values);
  const wish = { browser_id, params };

  const runNow = (manner: Manner) =>
    action.run(async () => {
      showChat((await startRun(workflow.id, { ...wish, ...manner })).conversation_id);
      setValues(undefined);
    });
  function run(manner: Manner = {}) {
    if (consent?.offer_dry_run && !manner.stepwise) setHeld(manner);
    else void runNow(manner);
  }
  return { wish, values, setValues, setBrowserId, held, setHeld, run, runNow, busy: action.busy, error: action.error };
}
