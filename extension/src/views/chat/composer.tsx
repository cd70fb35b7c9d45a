import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, useEffect, useState } from "react";
import { IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Textarea } from "../../components/field";
import type { Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { startTask, useComposing } from "../../state/chat";
import { ProposalDialog, type Proposed, propose } from "../schedules/proposal";
import { AttachButton, Attachments, attach } from "./attachments";
import { Choices, Missing, useChoices } from "./choices";

const GOAL_ID = "goal";

export function focusGoal(): void {
  document.getElementById(GOAL_ID)?.focus();
}

export function Composer({ ownBrowserId, running }: { ownBrowserId?: string; running?: Task }) {
  const { goal, files, conversationId } = useComposing();
  const choices = useChoices(ownBrowserId);
  const sending = useAction();
  const stopping = useAction();
  const attaching = useAction();
  const [proposed, setProposed] = useState<Proposed>();
  const ready = goal.trim() !== "" && choices.browser_id !== "" && !running && !attaching.busy;

  useEffect(() => {
    if (!conversationId) focusGoal();
  }, [conversationId]);

  async function send() {
    if (!ready) return;
    const schedule = files.length > 0 ? undefined : await propose(goal, choices);
    if (schedule) setProposed(schedule);
    else await start();
  }

  async function start() {
    const attached = files.map(({ name }) => t("chat.attached", { name }));
    await startTask({ ...choices, goal: [goal.trim(), ...attached].join("\n") });
    // Only now is it safe to clear, and only what was sent.
    useComposing.setState((now) => ({
      goal: now.goal.replace(goal, ""),
      files: now.files.filter((file) => !files.includes(file)),
    }));
    focusGoal();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) sending.submit(send)(event);
  }

  return (
    <>
      <form onSubmit={sending.submit(send)} className="mx-auto w-full max-w-3xl space-y-2 p-3 pt-1 md:px-6 md:pb-6">
        <Missing />
        <Alert>{sending.error ?? stopping.error ?? attaching.error}</Alert>
        <div className="rounded-2xl border border-input bg-card shadow-xs has-[textarea:focus]:border-primary has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-primary/15">
          <Attachments />
          <Textarea
            id={GOAL_ID}
            aria-label={t("chat.goal")}
            placeholder={t(conversationId ? "chat.followUp" : "chat.placeholder")}
            value={goal}
            onChange={(event) => useComposing.setState({ goal: event.target.value })}
            onKeyDown={onKeyDown}
            className="max-h-48 min-h-12 border-0 bg-transparent px-3 pt-3 outline-none"
          />
          <div className="flex items-end gap-1 p-1.5">
            <AttachButton busy={attaching.busy} onFiles={(chosen) => attaching.run(() => attach(chosen))} />
            <Choices choices={choices} withBrowser={!ownBrowserId} />
            {running ? (
              <IconButton
                key="stop"
                label={t("chat.stop")}
                icon={Square}
                busy={stopping.busy}
                onClick={() => stopping.run(() => api("POST", `/tasks/${running.id}/stop`).then(focusGoal))}
                className="rounded-full bg-foreground text-background *:size-3.5 hover:bg-foreground/80 hover:text-background [&>.lucide-square]:fill-current"
              />
            ) : (
              <IconButton
                type="submit"
                variant="primary"
                label={t("chat.send")}
                icon={ArrowUp}
                busy={sending.busy}
                disabled={!ready}
                className="rounded-full"
              />
            )}
          </div>
        </div>
      </form>
      {proposed && (
        <ProposalDialog
          proposed={proposed}
          onSaved={() => useComposing.setState({ goal: "" })}
          onRunNow={() => sending.run(start)}
          onClose={() => setProposed(undefined)}
        />
      )}
    </>
  );
}
