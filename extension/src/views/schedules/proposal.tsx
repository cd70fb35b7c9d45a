import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import type { ScheduleWish } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useChat } from "../../state/chat";
import { pageInFront, proposalFor } from "../../state/schedules";
import { ScheduleForm } from "./form";

export type Proposed = Partial<ScheduleWish>;

/** The key under which a proposal is kept, with the edits to it. */
export const PROPOSAL = "proposed schedule";

/** The schedule that the user's words ask for, if any. "Do this every day" means the chat's last task. */
export async function propose(words: string, choices: Proposed): Promise<Proposed | undefined> {
  const proposal = await proposalFor(words);
  if (!proposal) return undefined;
  const { watch, condition, goal, start_url, ...rule } = proposal;
  const front = await pageInFront();
  if (watch)
    return {
      ...choices,
      ...rule,
      watch: { condition },
      start_url: start_url ?? front.url,
      name: start_url ? "" : (front.title ?? ""),
    };
  if (goal) return { ...choices, ...rule, goal, start_url: /https?:\/\//.test(goal) ? undefined : front.url };
  const rows = useChat.getState().rows;
  const last = rows?.tasks.at(-1);
  const began = rows?.actions.find(({ task_id, page }) => task_id === last?.id && page)?.page?.url ?? "";
  return {
    ...choices,
    ...rule,
    goal: last?.goal,
    workflow_id: last?.workflow_id || undefined,
    params: last?.replay?.params,
    start_url: last?.start_url ?? (/^https?:/.test(began) ? began : undefined),
  };
}

export function ProposalDialog(props: {
  proposed: Proposed;
  onSaved: () => void;
  onRunNow: () => void;
  onClose: () => void;
}) {
  return (
    <Dialog title={t(props.proposed.watch ? "watch.propose" : "schedule.propose")} onClose={props.onClose}>
      {(close) => (
        <ScheduleForm keptAs={PROPOSAL} start={props.proposed} onSaved={props.onSaved}>
          <Button
            onClick={() => {
              close();
              props.onRunNow();
            }}
          >
            {t("schedule.justNow")}
          </Button>
        </ScheduleForm>
      )}
    </Dialog>
  );
}
