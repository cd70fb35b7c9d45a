import { expect, test } from "vitest";
import { Background, isAwaited, kindOfRequest } from "../../src/engine/tab/background";

const T = 1_000_000;

/** Plays requests of one kind as [began, ended, latest input], and says which were awaited as they began. */
function awaited(...requests: [number, number, number][]): boolean[] {
  const background = new Background();
  return requests.map(([began, ended, input]) => {
    const request = background.begin({ kind: "GET /news", at: T + began, inputAt: T + input, ticked: false });
    background.end(request, T + ended);
    return isAwaited(request);
  });
}

test("a poll is known once it has gone on for a while", () => {
  expect(awaited([0, 500, 0], [510, 1000, 0], [1010, 1500, 0], [1510, 2000, 0])).toEqual([true, true, true, false]);
});

test("a long poll that a click makes the site answer is not awaited again", () => {
  expect(awaited([0, 2030, 0], [2035, 30_000, 2000])).toEqual([true, false]);
});

test("what each input asks for is no poll, however even its pace", () => {
  const clicks = [0, 700, 1400, 2100].map((at): [number, number, number] => [at + 300, at + 400, at]);
  expect(awaited(...clicks)).not.toContain(false);
});

test("a click that asks for what is also polled is awaited", () => {
  const polls: [number, number, number][] = [0, 1000, 2000].map((at) => [at, at + 100, -9000]);
  expect(awaited(...polls, [2510, 2600, 2500], [3000, 3100, 2500]).slice(2)).toEqual([false, true, false]);
});

test("a poll that has stopped is forgotten", () => {
  expect(awaited([0, 100, 0], [1000, 1100, 0], [2000, 2100, 0], [9300, 9400, 9000]).at(-1)).toBe(true);
});

test("values and random parts make no other kind, but the code that posts does", () => {
  const kind = (method: string, path: string, caller = "") => kindOfRequest(method, `https://a.test${path}`, caller);
  expect(kind("GET", "/feed/a81fk2?t=1", "first")).toBe(kind("GET", "/feed/x07bq9?t=2", "again"));
  expect(kind("GET", "/item/1")).not.toBe(kind("GET", "/item/2"));
  expect(kind("POST", "/graphql", "poll")).not.toBe(kind("POST", "/graphql", "search"));
});
