import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type SyntheticEvent, useEffect } from "react";
import { IconButton } from "../../components/button";
import { Alert } from "../../components/feedback";
import { Textarea } from "../../components/field";
import type { Fit, Task } from "../../gen/api/types.gen";
import { language, t } from "../../i18n";
import { api } from "../../lib/api";
import { useAction } from "../../lib/use-action";
import { startTask, useChat, useComposing } from "../../state/chat";
import { useKept } from "../../state/kept";
import { dropSelection, useSelection } from "../../state/selection";
import { AddressOffer, type PastedAddress, pastedAddress } from "../backends/new-address";
import { PROPOSAL, ProposalDialog, type Proposed, propose } from "../schedules/proposal";
import { ComposedSelection } from "../selection";
import { WorkflowProposal, workflowFor } from "../workflows/proposal";
import { decide } from "./approval";
import { AttachButton, Attachments, attach } from "./attachments";
import { Choices, Missing, useChoices } from "./choices";
import { DictateButton, DictationNotices, useDictation } from "./dictation";

const GOAL_ID = "goal";

export function focusGoal(): void {
  document.getElementById(GOAL_ID)?.focus();
}

/** What is typed starts a task. While one is under way, it answers that task's question, or adds to its goal. */
export function Composer({ ownBrowserId, running }: { ownBrowserId?: string; running?: Task }) {
  const { goal, files, conversationId } = useComposing();
  const questionId = useChat(
    (chat) =>
      chat.rows?.approvals.find(
        (one) => one.task_id === running?.id && one.kind === "question" && one.state === "pending",
      )?.id,
  );
  const { selection } = useSelection();
  const choices = useChoices(ownBrowserId);
  const sending = useAction();
  const stopping = useAction();
  const attaching = useAction();
  const dictation = useDictation();
  const [proposed, setProposed] = useKept<Proposed>(PROPOSAL);
  const [fit, setFit] = useKept<Fit>("fit");
  const [pasted, setPasted] = useKept<PastedAddress>("pasted address");
  const ready = goal.trim() !== "" && choices.browser_id !== "" && !running?.replay && !attaching.busy;
  const placeholder =
    running && !running.replay ? "chat.addWord" : conversationId ? "chat.followUp" : "chat.placeholder";

  // On a phone, the keyboard would cover a conversation that was opened to be read.
  useEffect(() => {
    if (!conversationId || !matchMedia("(pointer: coarse)").matches) focusGoal();
  }, [conversationId]);

  async function send() {
    if (!ready) return;
    dictation.stop();
    const address = await pastedAddress(goal, choices.backend_id, running);
    if (address) return setPasted(address);
    if (running || selection || files.length > 0) return deliver();
    const [schedule, workflow] = await Promise.all([propose(goal, choices), workflowFor(goal)]);
    if (schedule) setProposed(schedule);
    else if (workflow && choices.mode !== "assistive") setFit(workflow);
    else await deliver();
  }

  async function deliver() {
    const text = [goal.trim(), ...files.map(({ name }) => t("chat.attached", { name }))].join("\n");
    if (questionId) await decide(questionId, { approve: true, answer: text });
    else if (running) await api("POST", `/tasks/${running.id}/remarks`, { body: { text } });
    else await startTask({ ...choices, goal: text, selection, language: language.tag }).then(dropSelection);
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

  function onType(goal: string) {
    dictation.stop();
    useComposing.setState({ goal });
  }

  function takeFiles(event: SyntheticEvent, { files, types }: DataTransfer) {
    // Cells copied from a spreadsheet come as text and as a picture of themselves.
    if (files.length === 0 || (event.type === "paste" && types.includes("text/html"))) return;
    event.preventDefault();
    const chosen = [...files];
    void attaching.run(() => attach(chosen));
  }

  return (
    <div className="mx-auto w-full max-w-3xl space-y-2 p-3 pt-1 md:px-6 md:pb-6">
      <Missing />
      <Alert>{sending.error ?? stopping.error ?? attaching.error}</Alert>
      <DictationNotices dictation={dictation} />
      <form
        onSubmit={sending.submit(send)}
        onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
        onDrop={(event) => takeFiles(event, event.dataTransfer)}
        onPaste={(event) => takeFiles(event, event.clipboardData)}
        className="mb-0 rounded-2xl border border-input bg-card shadow-xs has-[textarea:focus]:border-primary has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-primary/15"
      >
        <ComposedSelection onRemoved={focusGoal} />
        <Attachments />
        <Textarea
          id={GOAL_ID}
          aria-label={t("chat.goal")}
          placeholder={t(dictation.listening ? "dictate.listening" : questionId ? "chat.answerIt" : placeholder)}
          value={goal}
          onChange={(event) => onType(event.target.value)}
          onKeyDown={onKeyDown}
          className="max-h-48 min-h-12 border-0 bg-transparent px-3 pt-3 outline-none"
        />
        <div className="flex items-end gap-0.5 p-1.5">
          <AttachButton busy={attaching.busy} onFiles={(chosen) => attaching.run(() => attach(chosen))} />
          {running ? <div className="flex-1" /> : <Choices choices={choices} withBrowser={!ownBrowserId} />}
          <DictateButton dictation={dictation} />
          {(!running || ready) && (
            <IconButton
              type="submit"
              variant="primary"
              label={t(running ? "chat.tell" : "chat.send")}
              icon={ArrowUp}
              busy={sending.busy}
              disabled={!ready}
              className="rounded-full"
            />
          )}
          {running && (
            <IconButton
              label={t("chat.stop")}
              icon={Square}
              busy={stopping.busy}
              onClick={() => stopping.run(() => api("POST", `/tasks/${running.id}/stop`).then(focusGoal))}
              className="ml-0.5 rounded-full bg-foreground text-background *:size-3.5 hover:bg-foreground/80 hover:text-background [&>.lucide-square]:fill-current"
            />
          )}
        </div>
      </form>
      {pasted && (
        <AddressOffer
          {...pasted}
          onTaken={() => useComposing.setState({ goal: "" })}
          onDeclined={() => sending.run(deliver)}
          onClose={() => setPasted(undefined)}
        />
      )}
      {fit && (
        <WorkflowProposal
          fit={fit}
          place={choices}
          onStarted={() => useComposing.setState({ goal: "" })}
          onDeclined={() => sending.run(deliver)}
          onClose={() => setFit(undefined)}
        />
      )}
      {proposed && (
        <ProposalDialog
          proposed={proposed}
          onTaken={() => {
            useComposing.setState({ goal: "" });
            setProposed(undefined);
          }}
          onDeclined={() => sending.run(deliver)}
          onClose={() => setProposed(undefined)}
        />
      )}
    </div>
  );
}
