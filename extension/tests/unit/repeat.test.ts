import { expect, test } from "vitest";
import { repeatOf, ruleOf } from "../../src/views/schedules/repeat";

test.each([
  ["daily", { cron: "5 8 * * *" }],
  ["weekly", { cron: "0 18 * * 0,6" }],
  ["monthly", { cron: "30 0 L * *" }],
  ["cron", { cron: "0 8 1 * 1" }],
  ["cron", { cron: "*/15 9-17 * * mon" }],
  ["interval", { every: "90m" }],
  ["interval", { every: "14d", at: "2027-06-02T08:00:00.000Z" }],
  ["once", { at: "2027-06-02T08:00:00.000Z" }],
])("the form shows a rule as %s, and gives %o back", (kind, written) => {
  const rule = { ...written, timezone: "Europe/Lisbon" };
  expect(repeatOf(rule).kind).toBe(kind);
  expect(ruleOf(repeatOf(rule))).toEqual(rule);
});
