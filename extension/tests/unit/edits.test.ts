import { expect, test } from "vitest";
import { differing, withEdits } from "../../src/lib/edits";
import { repeatOf, ruleOf } from "../../src/views/schedules/repeat";

test("an edit within an object leaves its other fields to follow what is stored", () => {
  const stored = { name: "Tea", watch: { part: "Price", condition: "under 5" } };
  const edits = differing({ ...stored, watch: { part: "Total", condition: "under 5" } }, stored);
  expect(edits).toEqual({ watch: { part: "Total" } });
  const later = { name: "Coffee", watch: { part: "Price", condition: "under 9" } };
  expect(withEdits(later, edits)).toEqual({ name: "Coffee", watch: { part: "Total", condition: "under 9" } });
});

test("a day that is unticked here, and a day and a time that are set elsewhere, all hold", () => {
  const stored = repeatOf({ cron: "0 8 * * 1-5" });
  const edits = differing({ ...stored, weekdays: { ...stored.weekdays, 5: false } }, stored);
  const later = repeatOf({ cron: "30 9 * * 1,2,3,4,5,6" });
  expect(ruleOf(withEdits(later, edits))?.cron).toBe("30 9 * * 1,2,3,4,6");
});

test("a field can be emptied, and a list is one field", () => {
  const stored: { limit?: number; sites: string[] } = { limit: 4, sites: ["a", "b"] };
  const edits = differing({ limit: undefined, sites: ["b"] }, stored);
  expect(withEdits(stored, edits)).toEqual({ sites: ["b"] });
  expect(differing({ sites: ["a", "b"] }, stored)).toEqual({});
});
