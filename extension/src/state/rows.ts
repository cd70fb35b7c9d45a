// What a chat shows, and how each event changes it.
import type { Action, Approval, Event, Message, PartialReply, Remark, Task } from "../gen/api/types.gen";

export interface Rows {
  /** The conversation's. */
  id: string;
  /** Events up to here are already in the rows. */
  seq: number;
  tasks: Task[];
  messages: Message[];
  actions: Action[];
  approvals: Approval[];
  /** No event carries one: the transcript is read again. */
  remarks: Remark[];
}

export type Drafts = Record<string, PartialReply>;

export function hasEnded({ status }: Task): boolean {
  return status === "done" || status === "error" || status === "stopped";
}

/** A task that has not finished can go on until a later one has taken up its goal, has acted, or has not finished either. */
export function mayGoOn({ tasks, actions }: Rows, task: Task): boolean {
  const acted = (later: Task) => actions.some(({ task_id, risk }) => task_id === later.id && risk !== "safe");
  return tasks
    .filter(({ id }) => id > task.id)
    .every((later) => later.status === "done" && later.goal !== task.goal && !acted(later));
}

export function upsert<Row extends { id: string }>(rows: Row[], row: Row): Row[] {
  const at = rows.findIndex(({ id }) => id === row.id);
  return at < 0 ? [...rows, row] : rows.with(at, row);
}

/** A step may arrive before its task, so it is kept until its task turns out to be another conversation's. */
export function applyEvent(rows: Rows, { seq = 0, task, message, action, approval }: Event): Rows {
  if (seq <= rows.seq) return rows;
  if (task?.conversation_id === rows.id) {
    return { ...rows, seq, tasks: upsert(rows.tasks, task).toSorted((a, b) => (a.id < b.id ? -1 : 1)) };
  }
  if (task) {
    const kept = <Row extends { task_id: string }>(steps: Row[]) => steps.filter((step) => step.task_id !== task.id);
    return {
      ...rows,
      seq,
      messages: kept(rows.messages),
      actions: kept(rows.actions),
      approvals: kept(rows.approvals),
    };
  }
  if (message) return { ...rows, seq, messages: upsert(rows.messages, message) };
  if (action?.task_id) return { ...rows, seq, actions: upsert(rows.actions, action) };
  if (approval) return { ...rows, seq, approvals: upsert(rows.approvals, approval) };
  return rows;
}

export function applyToDrafts(drafts: Drafts, { draft, message, task }: Event): Drafts {
  if (draft?.text || draft?.thinking) return { ...drafts, [draft.task_id]: draft };
  const over = draft?.task_id ?? message?.task_id ?? (task && hasEnded(task) ? task.id : "");
  if (!drafts[over]) return drafts;
  const { [over]: _, ...others } = drafts;
  return others;
}

export type Step = Message | Action | Approval | Remark;

/** A task that is given an empty tab looks at it first, and that is no failure to show. */
const sawEmptyTab = ({ tool, state, page }: Action) =>
  tool === "read_page" && state === "failed" && page?.url === "about:blank";

/** A task's steps in the order in which they began. An approval stands for the call that asked it. */
export function stepsOf(rows: Rows, taskId: string): Step[] {
  const asked = new Set(
    rows.approvals.filter(({ kind }) => kind === "question" || kind === "handover").map(({ id }) => id),
  );
  const actions = rows.actions.filter((action) => !asked.has(action.id) && !sawEmptyTab(action));
  return [...rows.messages, ...actions, ...rows.approvals, ...rows.remarks]
    .filter((step) => step.task_id === taskId)
    .sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
}
