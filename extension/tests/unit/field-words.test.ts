import { expect, test } from "vitest";
import { inPattern, isWritingOf, showsDates, whensIn } from "../../src/page/act/date-words";
import { itemsOf, mentions, quotes, stepsOf } from "../../src/page/act/option-words";

const LANGUAGES = ["en-US", "fr"];

test.each([
  ["2027-03-04", ["2027-03-04 "]],
  ["4 mars 2027", ["2027-03-04 "]],
  ["March 4, 2027 at 3:30 pm", ["2027-03-04 15:30"]],
  ["2027-03-04T09:05", ["2027-03-04 09:05"]],
  ["Thursday, the 4th of March 2027", ["2027-03-04 "]],
  ["9am", [" 09:00"]],
  ["2027-03-04 to 2027-04-09", ["2027-03-04 ", "2027-04-09 "]],
  ["24/12/2027 – 2 January 2028", ["2027-12-24 ", "2028-01-02 "]],
  ["2027-03-04/2027-04-09", ["2027-03-04 ", "2027-04-09 "]],
  ["2027-02-30", []],
  ["555-12-3456", []],
  ["10.0.12", []],
  ["Invoice 12 of March 2027", []],
  ["2027-03-04 to whenever", []],
])("%s is read as %j", (text, wanted) => {
  expect(whensIn(text, LANGUAGES).map(({ date, time }) => `${date} ${time}`)).toEqual(wanted);
});

test.each([
  ["MM/DD/YYYY", "03/04/2027"],
  ["TT.MM.JJJJ", "04.03.2027"],
  ["Date (jj/mm/aaaa)", "04/03/2027"],
  ["dd-mm-yy", "04-03-27"],
  ["Select date", undefined],
])("the placeholder %s asks for %s", (placeholder, wanted) => {
  expect(inPattern("2027-03-04", placeholder)).toBe(wanted);
});

test.each([
  ["Mar 4 – 9, 2027", true],
  ["04/03/27 - 09/03/27", true],
  ["2027-03-04", false],
  ["2027-04-04 to 2027-04-09", false],
  ["2026-03-04 to 2026-03-09", false],
])("whether %s shows 4 to 9 March 2027", (text, wanted) => {
  expect(showsDates(text, ["2027-03-04", "2027-03-09"], LANGUAGES)).toBe(wanted);
});

test("an option is not shown by a longer one that holds its name", () => {
  const rivals = ["Cherry", "Cherry plum"];
  expect(mentions("Cherry plum", "Cherry", rivals)).toBe(false);
  expect(mentions("Cherry plum, Cherry", "Cherry", rivals)).toBe(true);
  expect(mentions("Stop 12", "Stop 1")).toBe(false);
  expect(mentions("C++", "C")).toBe(false);
});

test("a list's word on a search is told from an option", () => {
  expect(quotes("No results for “Cherry”", "cherry")).toBe(true);
  expect(quotes("Ada's cherry", "cherry")).toBe(false);
});

test("commas and slashes part a value, but not an option's own name", () => {
  expect(itemsOf("Lyon, France, Porto,", ["Lyon, France"])).toEqual(["Lyon, France", "Porto"]);
  expect(stepsOf("Audio/Video > Cables")).toEqual(["Audio/Video", "Cables"]);
  expect(stepsOf("Portugal/North")).toEqual(["Portugal", "North"]);
});

test.each([
  ["2027-03-05 15:30", "2027-03-05 15:30:00", true],
  ["2027-03-05 15:30", "Mar 5, 2027, 3:30 PM", true],
  ["2027-03-05 15:30", "05/03/27 15h30", true],
  ["2027-03-05 15:30", "2027-03-05T15:30:00.000+01:00", true],
  ["2027-03-05", "05.03.2027 12:00", true],
  ["2027-03-04 to 2027-03-09", "Mar 4 – 9, 2027", true],
  ["3:30 pm", "15:30:00", true],
  ["3:30 pm", "03:30:00", false],
  ["2027-03-05 15:30", "0002-01-01 00:00:00027-03-05 15:30", false],
  ["2027-03-05 15:30", "2027-03-05 3:30 AM", false],
  ["2027-03-05 15:30", "2027-03-05", false],
  ["2027-03-05", "05/03/26", false],
])("whether %s is written as %s", (value, text, wanted) => {
  expect(isWritingOf(text, whensIn(value, LANGUAGES), LANGUAGES)).toBe(wanted);
});
