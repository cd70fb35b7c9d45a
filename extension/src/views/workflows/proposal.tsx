import { Play } from "lucide-react";
import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import { Alert } from "../../components/feedback";
import type { Fit, NewRun } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { captureHost } from "../../shared/sites";
import { openConversation } from "../../state/chat";
import { useKept } from "../../state/kept";
import { pageInFront } from "../../state/schedules";
import { startRun } from "./data";
import { ParamFields } from "./params";

/** The kept workflow that does what a goal says, if any. The hub asks no model. */
export async function workflowFor(goal: string): Promise<Fit | undefined> {
  const body = { goal, url: (await pageInFront()).url };
  return (await api<{ items: Fit[] }>("POST", "/workflows/propose", { body })).items[0];
}

interface Props {
  fit: Fit;
  place: Pick<NewRun, "browser_id" | "mode">;
  onStarted: () => void;
  onDeclined: () => void;
  onClose: () => void;
}

export function WorkflowProposal({ fit, place, onStarted, onDeclined, onClose }: Props) {
  const { workflow } = fit;
  const [params, setParams] = useKept("fit/params", fit.params);
  const { busy, error, submit } = useAction();

  async function run(close: () => void) {
    const task = await startRun(workflow.id, { browser_id: place.browser_id, mode: place.mode, params });
    close();
    onStarted();
    await openConversation(task.conversation_id);
  }

  return (
    <Dialog title={t("flow.propose")} onClose={onClose}>
      {(close) => (
        <form className="space-y-3" onSubmit={submit(() => run(close))}>
          <p className="font-medium">{workflow.name}</p>
          <p className="text-muted-foreground">{t("flow.propose.hint")}</p>
          <p className="text-xs text-muted-foreground">{captureHost(workflow.start_url)}</p>
          <ParamFields workflow={workflow} values={params} onValues={setParams} />
          <Alert>{error}</Alert>
          <div className="flex flex-wrap gap-2">
            <Button type="submit" variant="primary" icon={Play} busy={busy}>
              {t("flow.run")}
            </Button>
            <Button
              onClick={() => {
                close();
                onDeclined();
              }}
            >
              {t("flow.propose.decline")}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
