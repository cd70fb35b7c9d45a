import { Brain } from "lucide-react";
import { Disclosure } from "../../components/layout";
import { Markdown } from "../../components/markdown";
import type { Remark, Task } from "../../gen/api/types.gen";
import { t } from "../../i18n";
import { useChat } from "../../state/chat";
import { hasEnded, mayGoOn, type Rows, type Step, stepsOf } from "../../state/rows";
import { ActionRow } from "../action-row";
import { answerText } from "../hub-words";
import { PreferenceChanges } from "../memory/changes";
import { MemoriesUsed } from "../memory/used";
import { StepApproval } from "../safety/step-approval";
import { Quote } from "../selection";
import { WorkflowLink } from "../workflows/task-link";
import { ApprovalCard } from "./approval";
import { TaskFooter } from "./footer";
import { PlanApproval, PlanProgress } from "./plan";
import { TaskFlags, TaskStatus } from "./status";

const bubble = "ml-auto w-fit max-w-[88%] whitespace-pre-wrap rounded-2xl rounded-br-md bg-accent px-3.5 py-2";

/** A goal and all that came of it. */
export function TaskView({ task, rows, last }: { task: Task; rows: Rows; last: boolean }) {
  const steps = stepsOf(rows, task.id);
  const proposal = rows.approvals.find(({ task_id, kind }) => task_id === task.id && kind === "plan");
  const lastWords = rows.messages.findLast(({ task_id }) => task_id === task.id)?.content;
  return (
    <article className="space-y-1.5">
      {task.selection && !task.continues_id && <Quote selection={task.selection} className="ml-auto max-w-[88%]" />}
      {task.continues_id ? (
        <p className="flex items-center gap-3 text-xs text-muted-foreground before:flex-1 before:border-t before:border-border after:flex-1 after:border-t after:border-border">
          {t("task.wentOn")}
        </p>
      ) : (
        <p className={`mb-3 ${bubble}`}>{task.goal}</p>
      )}
      {proposal?.plan && proposal.state === "pending" ? (
        <PlanApproval id={proposal.id} proposed={proposal.plan} />
      ) : (
        task.plan && <PlanProgress plan={task.plan} task={task} verdict={proposal?.state} />
      )}
      <MemoriesUsed memories={task.memories} />
      {steps.map((step) => (
        <StepView key={"kind" in step ? `asked ${step.id}` : step.id} step={step} task={task} rows={rows} />
      ))}
      {task.status === "running" && <LiveReply taskId={task.id} stored={lastWords} />}
      {task.answer !== lastWords && <Reply text={answerText(task.answer, task.phrases)} />}
      {task.unfinished_reply && <Reply {...task.unfinished_reply} />}
      <TaskFlags task={task} />
      {task.preferences && <PreferenceChanges changes={task.preferences} />}
      <TaskStatus task={task} mayGoOn={mayGoOn(rows, task)} />
      <WorkflowLink task={task} />
      <TaskFooter task={task} last={last} />
    </article>
  );
}

function StepView({ step, task, rows }: { step: Step; task: Task; rows: Rows }) {
  if ("role" in step) return <Reply text={answerText(step.content, task.phrases)} thinking={step.thinking} />;
  if ("tool" in step) return <ActionRow action={step} />;
  if ("text" in step) return <RemarkView remark={step} task={task} rows={rows} />;
  if (step.action) return <StepApproval approval={step} step={step.action} />;
  return step.kind === "plan" ? null : <ApprovalCard approval={step} />;
}

function RemarkView({ remark, task, rows }: { remark: Remark; task: Task; rows: Rows }) {
  const answered = rows.messages.some(({ created_at }) => Date.parse(created_at) >= Date.parse(remark.created_at));
  const note = hasEnded(task) ? t("chat.remark.unread") : task.status !== "running" && t("chat.remark.waits");
  return (
    <div className="space-y-1 py-1.5">
      <p className={bubble}>{remark.text}</p>
      {!answered && note && <p className="text-right text-xs text-muted-foreground">{note}</p>}
    </div>
  );
}

/** A reply's last draft may arrive just after the stored reply, and is then not shown again. */
function LiveReply({ taskId, stored }: { taskId: string; stored?: string }) {
  const draft = useChat((chat) => chat.drafts[taskId]);
  return draft && (!stored || draft.text !== stored) && <Reply text={draft.text} thinking={draft.thinking} />;
}

function Reply({ text, thinking }: { text: string; thinking?: string }) {
  return (
    <>
      {thinking && (
        <Disclosure
          className="text-[13px] text-muted-foreground"
          summary={
            <>
              <Brain /> {t("chat.thinking")}
            </>
          }
        >
          <p className="ml-2 whitespace-pre-wrap border-l pl-4 text-[13px] text-muted-foreground">{thinking}</p>
        </Disclosure>
      )}
      {text && (
        <div className="py-1">
          <Markdown text={text} />
        </div>
      )}
    </>
  );
}
