// biome-ignore-all lint/suspicious/noTemplateCurlyInString: workflows write their expressions so
import { describe, expect, test } from "vitest";
import type { Step } from "../../src/gen/api/types.gen";
import { stepKinds } from "../../src/gen/step-kinds";
import { GROUPS } from "../../src/views/workflows/editor/kinds";
import {
  columnsRenamed,
  knownAt,
  listsAround,
  paramsOf,
  renamed,
  withoutOrphans,
} from "../../src/views/workflows/editor/known";
import { firstGap, tidied } from "../../src/views/workflows/editor/mistakes";
import { newStep, readyFor } from "../../src/views/workflows/editor/new-step";
import { isFixedRow, pointedIn, rowModeOf, withRowMode } from "../../src/views/workflows/editor/rows";
import { moved, numbered, spliced, stepAt, unwrapped, wrapped } from "../../src/views/workflows/editor/tree";

const note = (value: string): Step => ({ do: "notify", value });
const steps: Step[] = [
  { do: "extract", name: "mails", effect: { columns: ["From", "Sent on"] } },
  {
    do: "for",
    name: "mail",
    value: "${mails}",
    steps: [
      {
        do: "if",
        value: '${holds(mail.From, "mail")}',
        steps: [{ do: "set", name: "mark", value: "x" }],
        else: [{ ...note("b"), on_error: "steps", recovery: [note("c")] }],
      },
    ],
  },
  note("d"),
];
const outline = { start_url: "http://shop.test/", params: [{ name: "who", default: "Ada" }], steps };
const seen = {
  mails: [
    { From: "Ana", "Sent on": "May 1" },
    { From: "News", "Sent on": "May 2" },
  ],
};
const numbers = (all: Step[]) => numbered(all).map(({ number }) => number);

describe("the tree", () => {
  test("is numbered as the hub numbers it", () => {
    expect(numbers(steps)).toEqual(["1", "2", "2.1", "2.1.1", "2.1.else.1", "2.1.else.1.error.1", "3"]);
  });

  test.each(["1", "4", "2.2", "2.1.1", "2.1.else.2", "2.1.else.1.error.1"])("takes a step at %s", (number) => {
    const added = spliced(steps, number, 0, note("new"));
    expect(stepAt(added, number)).toEqual(note("new"));
    expect(spliced(added, number, 1)).toEqual(steps);
  });

  test("moves a step through every place, and back", () => {
    const places = [];
    let last = { steps, number: "3" };
    for (let next = moved(steps, "3", -1); next; next = moved(next.steps, next.number, -1)) {
      expect(moved(next.steps, next.number, 1)?.number).toBe(last.number);
      expect(spliced(next.steps, next.number, 1)).toEqual(steps.slice(0, 2));
      places.push(next.number);
      last = next;
    }
    const inner = ["else.2", "else.1.error.2", "else.1.error.1", "else.1", "2", "1"].map((end) => `2.1.${end}`);
    expect(places).toEqual(["2.2", ...inner, "2.1", "2", "1"]);
    expect(moved(steps, "3", 1)).toBeUndefined();
  });

  test("moves a loop with its steps, and never into itself", () => {
    expect(moved(steps, "2", 1)?.steps).toEqual([steps[0], steps[2], steps[1]]);
  });

  test("wraps steps, and gives them back", () => {
    const inside = wrapped(steps, "2", 2, { do: "if", value: "${true}" });
    expect(inside[1]?.steps).toEqual(steps.slice(1));
    expect(unwrapped(inside, "2")).toEqual(steps);
    expect(numbers(unwrapped(steps, "2.1"))).toEqual(["1", "2", "2.1", "2.2", "2.2.error.1", "3"]);
  });
});

describe("values", () => {
  const columns = ["mail.From", 'mail["Sent on"]'];

  test.each([
    ["1", ["who"]],
    ["2.1", [...columns, "mails", "who"]],
    ["2.1.2", ["mark", ...columns, "mails", "who"]],
    ["2.1.else.1", [...columns, "mails", "who"]],
    ["3", ["mark", "mails", "who"]],
  ])("known at %s are %j", (number, sources) => {
    expect(knownAt(outline, number).map(({ source }) => source)).toEqual(sources);
  });

  test("of a list that was never pointed at are learnt from a run", () => {
    const bare = { ...outline, steps: steps.with(0, { do: "extract", name: "mails" }) };
    expect(knownAt(bare, "2.1", seen)[1]).toMatchObject({ source: columns[1], example: "May 1" });
  });

  test("are renamed with their uses, and nothing else is", () => {
    const after = renamed([...steps, note('mail ${mails.mail} ${mail["From"]}')], "mail", "letter");
    expect(stepAt(after, "2")).toMatchObject({ name: "letter", value: "${mails}" });
    expect(stepAt(after, "2.1")?.value).toBe('${holds(letter.From, "mail")}');
    expect(stepAt(after, "4")?.value).toBe('mail ${mails.mail} ${letter["From"]}');
  });

  test("become parameters only if no step has or had their name", () => {
    const written = { ...outline, steps: [...steps, note("${mark} ${total} ${city} ${1} ${who}")] };
    expect(paramsOf(written, ["total"]).map(({ name }) => name)).toEqual(["who", "city"]);
  });

  test("take their parameter along when their last use is removed", () => {
    const params = ["who", "city", "idle"].map((name) => ({ name, default: "" }));
    const saved = { ...outline, params, steps: [note("${who}"), note("${upper(city)}")] };
    const edited = { ...saved, steps: [note('who ${lower(city) + "who"} ${city.who}')] };
    expect(withoutOrphans(edited, saved).map(({ name }) => name)).toEqual(["city", "idle"]);
  });
});

test("a recorded target is tied to the loop's row by the columns that it was recorded with", () => {
  const columns = knownAt(outline, "2.1", seen).filter(({ kind }) => kind === "column");
  const recorded = { role: "link", name: "News", row: ["May 2"], marks: { href: "/mail/2" } };
  const bound = withRowMode(recorded, "loop", columns);
  expect(bound).toEqual({ role: "link", name: "${mail.From}", row: ['${mail["Sent on"]}'] });
  const lists = listsAround(outline, "2.1", seen);
  expect([isFixedRow(recorded, lists), isFixedRow(bound, lists)]).toEqual([true, false]);
  expect([rowModeOf(recorded, columns), rowModeOf(bound, columns)]).toEqual(["texts", "loop"]);
});

test("only a row of the loop's own list is a fixed row", () => {
  const link = { role: "link", name: "Inbox", row: ["12 unread"] };
  const [pointedAt, unseen] = [listsAround(outline, "2.1", seen), listsAround(outline, "2.1", {})];
  expect(isFixedRow({ ...link, row: ["May 2"] }, pointedAt)).toBe(true);
  expect(isFixedRow(link, pointedAt)).toBe(false);
  expect(isFixedRow({ ...link, shape: "a<td1<tr<tbody<table" }, unseen)).toBe(true);
  expect(isFixedRow({ ...link, shape: "a<li<ul<div<body" }, unseen)).toBe(false);
  expect(isFixedRow({ ...link, shape: "a<td0<tr<tbody<table<nav" }, unseen)).toBe(false);
  expect(isFixedRow({ ...link, section: "(nav)" }, unseen)).toBe(false);
});

describe("a renamed column", () => {
  const names = new Map([
    ["From", "Sent by"],
    ["Sent on", "Day"],
  ]);

  test.each([
    ["From ${mail.From}, ${mail['Sent on']}", 'From ${mail["Sent by"]}, ${mail.Day}'],
    ['${mail.sent_on} ${mail?.From ?? "mail.From"}', '${mail.Day} ${mail?.["Sent by"] ?? "mail.From"}'],
    ['${mails[0].From} ${first(mails)["Sent on"]}', '${mails[0]["Sent by"]} ${first(mails).Day}'],
    ['${count(mails, .From in ["From"])}', '${count(mails, #["Sent by"] in ["From"])}'],
    ["${count(others, .From == mail.From)} ${who.From}", '${count(others, .From == mail["Sent by"])} ${who.From}'],
  ])("turns %s into %s", (before, after) => {
    const renamed = columnsRenamed(spliced(steps, "2.1.else.1", 1, note(before)), "mails", names);
    expect(stepAt(renamed, "2.1.else.1")?.value).toBe(after);
  });

  test("follows a list into the values made of it, and not into a loop over another list", () => {
    const loop = (value: string): Step => ({ do: "for", name: "one", value, key: '${one["Sent on"]}', steps: [] });
    const made: Step = { do: "set", name: "few", value: "${take(mails, 2)}" };
    const after = columnsRenamed([...steps, made, loop("${few}"), loop("${others}")], "mails", names);
    expect(after.slice(-2).map(({ key }) => key)).toEqual(["${one.Day}", '${one["Sent on"]}']);
  });
});

test("a control that is pointed at follows the loop only in the loop's own list", () => {
  const columns = knownAt(outline, "2.1").filter(({ kind }) => kind === "column");
  const target = { role: "button", name: "Bin", row: ["Bo"] };
  expect(pointedIn(columns, target, { from: "Bo" }).row).toEqual(["${mail.From}"]);
  expect(pointedIn(columns, target, { Folder: "Bo" })).toBe(target);
});

test("every kind of step can be added", () => {
  expect(Object.values(GROUPS).flat().toSorted()).toEqual(stepKinds.map(({ kind }) => kind).toSorted());
});

test("a new step is filled in from its place", () => {
  expect(newStep("for", knownAt(outline, "2"), ["row"])).toEqual({ do: "for", name: "row2", value: "${mails}" });
  expect(newStep("append", knownAt(outline, "2.1"), []).with?.[0]).toEqual({ name: "From", value: "${mail.From}" });
});

test("a recorded extraction gets a name when a loop is added below it", () => {
  const recorded = { ...outline, steps: [{ do: "extract" } as const] };
  expect(readyFor(recorded, "for", "2").steps).toEqual([{ do: "extract", name: "rows" }]);
  expect(readyFor(recorded, "for", "1")).toBe(recorded);
});

test("a comparison that was left open is a mistake, since it would hold for every row", () => {
  const condition = { ...newStep("if", knownAt(outline, "2.1"), []), steps: [note("a")] };
  expect(firstGap(steps)).toBeUndefined();
  expect(firstGap(spliced(steps, "2.2", 0, condition))).toEqual({ number: "2.2", gap: "comparison" });
});

test("saving changes no step that was left alone, since a consent compares them", () => {
  expect(JSON.parse(JSON.stringify(tidied(steps)))).toEqual(steps);
});
