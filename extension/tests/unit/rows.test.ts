import { expect, test } from "vitest";
import type { Action, Approval, Event, Message, Task } from "../../src/gen/api/types.gen";
import { applyEvent, applyToDrafts, mayGoOn, type Rows, stepsOf } from "../../src/state/rows";

const empty: Rows = { id: "chat", seq: 10, tasks: [], messages: [], actions: [], approvals: [], remarks: [] };
const after = (...events: Event[]) => events.reduce(applyEvent, empty);
const task = (fields: Partial<Task>) => ({ id: "t1", conversation_id: "chat", status: "running", ...fields }) as Task;
const step = <Row>(id: string, fields: Partial<Row> = {}) => ({ id, task_id: "t1", ...fields }) as Row;

test("a row replaces its earlier self", () => {
  const rows = after(
    { seq: 11, action: step<Action>("a", { state: "running" }) },
    { seq: 12, action: step<Action>("a", { state: "done" }) },
  );
  expect(rows.actions).toMatchObject([{ state: "done" }]);
});

test("an event that the transcript already holds does not undo it", () => {
  expect(after({ seq: 10, task: task({}) })).toBe(empty);
});

test("tasks keep their order, whichever changed last", () => {
  const rows = after({ seq: 11, task: task({ id: "t2" }) }, { seq: 12, task: task({ id: "t1" }) });
  expect(rows.tasks.map(({ id }) => id)).toEqual(["t1", "t2"]);
});

test("a step that comes before its task is kept, unless the task is another conversation's", () => {
  const early: Event = { seq: 11, action: step("a") };
  expect(after(early, { seq: 12, task: task({}) }).actions).toHaveLength(1);
  expect(after(early, { seq: 12, task: task({ conversation_id: "other" }) })).toEqual({ ...empty, seq: 12 });
});

test("steps are in order of time in any zone, and a question stands for its call", () => {
  const rows = after(
    { seq: 11, action: step<Action>("ask", { created_at: "2026-01-01T10:00:02Z" }) },
    { seq: 12, approval: step<Approval>("ask", { kind: "question", created_at: "2026-01-01T10:00:03Z" }) },
    { seq: 13, message: step<Message>("turn", { created_at: "2026-01-01T11:00:01+01:00" }) },
  );
  expect(stepsOf(rows, "t1")).toMatchObject([{ id: "turn" }, { kind: "question" }]);
});

test("a draft replaces the one before, and goes with its message, an empty draft or its task's end", () => {
  const draft = (text: string): Event => ({ draft: { task_id: "t1", text, thinking: "" } });
  const drafts = [draft("He"), draft("Hello"), { task: task({}) }].reduce(applyToDrafts, {});
  expect(drafts).toMatchObject({ t1: { text: "Hello" } });
  for (const end of [{ message: step<Message>("m") }, draft(""), { task: task({ status: "stopped" }) }]) {
    expect(applyToDrafts(drafts, end)).toEqual({});
  }
});

test.each<[string, Partial<Task>, Action["risk"], boolean]>([
  ["only read", {}, "safe", true],
  ["acted", {}, "medium", false],
  ["took up its goal", { goal: "Add two" }, "safe", false],
  ["is under way", { status: "running" }, "safe", false],
  ["was stopped too", { status: "stopped" }, "safe", false],
])("after a follow-up that %s, Go on is offered only if nothing can be done twice", (_, fields, risk, offered) => {
  const stopped = task({ goal: "Add two", status: "stopped" });
  const tasks = [stopped, task({ id: "t2", goal: "What now?", status: "done", ...fields })];
  const actions = [step<Action>("a", { risk: "medium" }), step<Action>("b", { task_id: "t2", risk })];
  expect(mayGoOn({ ...empty, tasks, actions }, stopped)).toBe(offered);
});

test("the look at an empty tab is left out, and another that failed is not", () => {
  const look = (id: string, url: string) =>
    step<Action>(id, { tool: "read_page", state: "failed", page: { url, title: "" } });
  const rows = after(
    { seq: 11, action: look("empty", "about:blank") },
    { seq: 12, action: look("closed", "chrome://version") },
  );
  expect(stepsOf(rows, "t1")).toMatchObject([{ id: "closed" }]);
});
