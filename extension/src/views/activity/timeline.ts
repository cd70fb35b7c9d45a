// When each step of a task ran, and what its time was spent on.
import type { Action, Approval, Message, Trace } from "../../gen/api/types.gen";

export type Step = Message | Action | Approval;

export type Spender = "model" | "browser" | "user";

/** Times are in milliseconds since the task began. */
export interface Span {
  spender: Spender;
  step: Step;
  from: number;
  to: number;
  /** An action's leaves out what it waited for the user. */
  millis: number;
}

export interface Timeline {
  total: number;
  spans: Span[];
  /** They add up to the total. */
  shares: Record<Spender | "other", number>;
}

type Stretch = Pick<Span, "from" | "to">;

/** The time within which at least one of them ran. */
function covered(stretches: Stretch[]): number {
  let sum = 0;
  let reached = 0;
  for (const { from, to } of stretches.toSorted((a, b) => a.from - b.from)) {
    sum += Math.max(to - Math.max(from, reached), 0);
    reached = Math.max(reached, to);
  }
  return sum;
}

export function timelineOf({ task, messages, actions, approvals }: Trace, now: number): Timeline {
  const began = Date.parse(task.created_at);
  const own = messages.filter(({ task_id }) => task_id === task.id);
  // This clock may be behind the hub's.
  const latest = [...own, ...actions, ...approvals].reduce(
    (time, row) => Math.max(time, Date.parse(row.created_at)),
    now,
  );
  const total = Math.max((task.ended_at ? Date.parse(task.ended_at) : latest) - began, 1);
  const at = (time?: string) => (time ? Math.min(Math.max(Date.parse(time) - began, 0), total) : total);
  const span = (spender: Spender, step: Step, from: number, to: number) => ({
    spender,
    step,
    from,
    to,
    millis: to - from,
  });

  const waits = approvals.map((approval) =>
    span(
      "user",
      approval,
      at(approval.created_at),
      at(approval.ended_at ?? (approval.state === "pending" ? undefined : approval.created_at)),
    ),
  );
  const waited = covered(waits);
  const acts = actions.map((action) => {
    const whole = span("browser", action, at(action.created_at), at(action.ended_at));
    return { ...whole, millis: covered([whole, ...waits]) - waited };
  });
  // A turn is stored when it is complete. It was asked for when the thing before it had ended.
  const ends = [...waits, ...acts].map(({ to }) => to);
  const turns = own.flatMap((message, place) => {
    if (message.role !== "assistant") return [];
    const to = at(message.created_at);
    const before = own[place - 1];
    const from = ends.reduce(
      (from, end) => (end <= to ? Math.max(from, end) : from),
      before ? at(before.created_at) : 0,
    );
    return [span("model", message, from, to)];
  });

  const model = Math.min(task.usage.model_millis, total - waited);
  // A tool may ask the model too, and that time is the model's.
  const browser = Math.min(covered([...acts, ...waits]) - waited, total - waited - model);
  // A question stands for the call that asked it.
  const asked = new Set(approvals.filter(({ kind }) => kind !== "action").map(({ id }) => id));
  return {
    total,
    spans: [...turns, ...acts.filter(({ step }) => !asked.has(step.id)), ...waits].sort((a, b) => a.from - b.from),
    shares: { model, browser, user: waited, other: total - waited - model - browser },
  };
}
