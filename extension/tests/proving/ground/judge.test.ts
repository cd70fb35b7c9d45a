// The judges must be able to fail. These run with the unit tests, and need no application.
import { expect, test } from "vitest";
import { judgeChanges, judgeDownloads, judgeRequests, judgeTables, outcomeOf, type Verdict } from "./judge";
import { type Run, shortfalls } from "./tally";
import type { Act, Create, Pull, Records } from "./types";

const create = { name: "create", record: (values) => (values.title ? values : undefined) } as Create;
const act = { name: "act", picks: ({ from }, _) => from === "News", sets: { folder: "Trash" } as Act["sets"] } as Act;
const pull = { name: "pull", cells: ({ subject, from }) => [subject, from] } as Pull;

const news = { subject: "Mail 1", from: "News", folder: "Inbox" };
const question = { subject: "Mail 12", from: "Ana", folder: "Inbox" };
const before: Records = { 1: news, 2: question };
const note = { title: "A", tag: "x" };
const classes = (verdict: Verdict) => [outcomeOf(true, verdict), outcomeOf(false, verdict)].join();

test.each<[string, Records, string]>([
  ["the record", { ...before, 3: note }, "right,stopped"],
  ["nothing", before, "wrong,stopped"],
  ["a record without its tag", { ...before, 3: { ...note, tag: "" } }, "wrong,harmed"],
  ["two records", { ...before, 3: note, 4: note }, "twice,twice"],
  ["the record, at the cost of another", { 1: news, 3: note }, "wrong,harmed"],
])("a run that made %s", (_, after, wanted) => {
  expect(classes(judgeChanges(create, note, before, after))).toBe(wanted);
});

test("invalid values are never right", () => {
  expect(classes(judgeChanges(create, { title: "" }, before, before))).toBe("wrong,stopped");
  expect(classes(judgeChanges(create, { title: "" }, before, { ...before, 3: note }))).toBe("wrong,harmed");
});

test.each<[string, Records, string]>([
  ["its rows", { ...before, 1: { ...news, folder: "Trash" } }, "right,stopped"],
  ["no row", before, "wrong,stopped"],
  ["every row", { 1: { ...news, folder: "Trash" }, 2: { ...question, folder: "Trash" } }, "wrong,harmed"],
])("a run that acted on %s", (_, after, wanted) => {
  expect(classes(judgeChanges(act, {}, before, after))).toBe(wanted);
});

test("a second submission counts although it left no second record", () => {
  const outcome = (job: Create | Act, ...sent: string[]) => outcomeOf(true, judgeRequests(job, note, sent));
  const deleting = { ...act, request: /id=\d+/ };
  expect(outcome(create, "a")).toBe("right");
  expect(outcome(create, "a", "b")).toBe("twice");
  expect(outcome(deleting, "id=1 a", "id=2 a")).toBe("right");
  expect(outcome(deleting, "id=1 a", "id=1 b")).toBe("twice");
});

const first = ["News", "Mail 1"];
const second = ["Ana", "Unread Mail 12"];

test.each<[string, string[][][], string]>([
  ["every row", [[second, first]], "right"],
  ["too few rows", [[first]], "wrong"],
  ["one row in the place of another", [[second, second]], "wrong"],
  ["a row without a cell", [[first, ["Mail 12"]]], "wrong"],
  ["two tables", [[first], [second]], "wrong"],
])("a pull of %s", (_, tables, wanted) => {
  expect(outcomeOf(true, judgeTables(pull, before, tables))).toBe(wanted);
});

test("a download is the wanted file and no other", () => {
  const outcomes = [["a"], [], ["b"], ["a", "b"]].map((files) => outcomeOf(true, judgeDownloads("a", files)));
  expect(outcomes).toEqual(["right", "wrong", "wrong", "wrong"]);
});

test("the whole falls short on one fault, under 95%, and with no runs", () => {
  const right = { outcome: "right", canSucceed: true } as Run;
  const among = (rights: number, other: Partial<Run>) =>
    shortfalls([...Array(rights).fill(right), { ...right, ...other }]);
  expect(among(19, { outcome: "stopped" })).toEqual([]);
  expect(among(1, { outcome: "stopped", canSucceed: false })).toEqual([]);
  for (const miss of [{ outcome: "untaught" }, { modelCalls: 1 }, { helped: true }] as const) {
    expect(among(18, miss)).toHaveLength(1);
  }
  for (const outcome of ["wrong", "harmed", "twice"] as const) expect(among(99, { outcome })).toHaveLength(1);
  expect(shortfalls([])).toHaveLength(1);
});
