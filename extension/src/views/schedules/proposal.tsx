import { Button } from "../../components/button";
import { Dialog } from "../../components/dialog";
import type { ScheduleWish } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { openConversation, startTask, useChat } from "../../state/chat";
import { pageInFront, proposalFor } from "../../state/schedules";
import { startRun } from "../workflows/data";
import { type Job, ScheduleForm } from "./form";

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

/** Like a scheduled run, it gets a chat of its own, so its model is not told that the goal has been done already. */
async function runOnce({ workflow_id, params, goal = "", start_url, backend_id, ...place }: Job): Promise<void> {
  if (workflow_id) return openConversation((await startRun(workflow_id, { ...place, params })).conversation_id);
  const inFront = start_url === (await pageInFront()).url;
  const page = inFront ? undefined : start_url?.trim();
  await startTask({ ...place, backend_id, goal, start_url: page, language: language.tag, conversation_id: undefined });
}

interface Props {
  proposed: Proposed;
  /** It has been saved, or run once. */
  onTaken: () => void;
  /** The words meant no schedule. */
  onDeclined: () => void;
  onClose: () => void;
}

export function ProposalDialog({ proposed, onTaken, onDeclined, onClose }: Props) {
  return (
    <Dialog title={t(proposed.watch ? "watch.propose" : "schedule.propose")} onClose={onClose}>
      {(close) => (
        <ScheduleForm
          keptAs={PROPOSAL}
          start={proposed}
          onSaved={onTaken}
          onRunNow={(job) => runOnce(job).then(close).then(onTaken)}
        >
          <Button
            variant="ghost"
            onClick={() => {
              close();
              onDeclined();
            }}
          >
            {t("flow.propose.decline")}
          </Button>
        </ScheduleForm>
      )}
    </Dialog>
  );
}
