import { expect, test } from "vitest";
import type { ActivityEntry, Trace } from "../../src/gen/api/types.gen";
import { merged, unfiltered } from "../../src/views/activity/filter";
import { timelineOf } from "../../src/views/activity/timeline";

const at = (second: number) => new Date(Date.UTC(2026, 0, 1) + second * 1000).toISOString();
const row = (id: string, from: number, to?: number, more = {}) => ({
  id,
  task_id: "task",
  created_at: at(from),
  ended_at: to === undefined ? undefined : at(to),
  ...more,
});

function secondsOf(trace: object, now = 0) {
  const { total, spans, shares } = timelineOf(
    { messages: [], actions: [], approvals: [], ...trace } as unknown as Trace,
    Date.parse(at(now)),
  );
  return {
    total: total / 1000,
    spans: spans.map(({ spender, step, millis }) => `${spender} ${step.id} ${millis / 1000}`),
    shares: Object.values(shares).map((millis) => millis / 1000),
  };
}

test("a wait for the user is not the browser's time, and a redirect is not counted twice", () => {
  expect(
    secondsOf({
      task: row("task", 0, 40, { usage: { model_millis: 9000 } }),
      messages: [
        row("earlier", -50, undefined, { role: "assistant", task_id: "other" }),
        row("look", 3, undefined, { role: "user" }),
        row("turn", 8, undefined, { role: "assistant" }),
        row("result", 34, undefined, { role: "tool" }),
        row("answer", 38, undefined, { role: "assistant" }),
      ],
      actions: [row("read", 1, 3), row("click", 8, 34), row("redirect", 31, 34)],
      approvals: [row("allow", 9, 29, { kind: "action" })],
    }),
  ).toEqual({
    total: 40,
    spans: [
      "browser read 2",
      "model turn 5",
      "browser click 6",
      "user allow 20",
      "browser redirect 3",
      "model answer 4",
    ],
    shares: [9, 8, 20, 3],
  });
});

test("a tool's own request is the model's time, and an open question lasts until now", () => {
  expect(
    secondsOf(
      {
        task: row("task", 0, undefined, { usage: { model_millis: 9000 } }),
        actions: [row("summarise", 0, 10), row("ask", 10)],
        approvals: [row("ask", 10, undefined, { kind: "question", state: "pending" })],
      },
      25,
    ),
  ).toEqual({ total: 25, spans: ["browser summarise 10", "user ask 15"], shares: [9, 1, 15, 0] });
});

test("events join the pages that were read, unless they are stale, too old or filtered out", () => {
  const entry = (id: string, second: number, state: string) =>
    row(id, second, state === "running" ? undefined : second, { state }) as ActivityEntry;
  const read = [{ ...entry("c", 30, "running"), goal: "Tea" }, entry("b", 20, "done")];
  const live = [entry("d", 40, "running"), entry("c", 30, "done"), entry("b", 20, "running"), entry("a", 10, "done")];
  const shown = (...rest: [typeof unfiltered, boolean]) =>
    merged(read, live, ...rest).map(({ id, state }) => `${id} ${state}`);
  expect(shown(unfiltered, true)).toEqual(["d running", "c done", "b done"]);
  expect(shown({ ...unfiltered, state: "done" }, false)).toEqual(["c done", "b done", "a done"]);
  expect(merged(read, live, unfiltered)[1]?.goal).toBe("Tea");
});
