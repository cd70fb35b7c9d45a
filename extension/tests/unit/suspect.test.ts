import { expect, test } from "vitest";
import { suspectOf } from "../../src/engine/hold/suspect";

const guard = { deletes: true, words: "(?:^| )(?:delete|place order)(?: |$)" };

function suspect(line: string, postData?: string, headers = {}) {
  const [method = "", path] = line.split(" ");
  return suspectOf({ method, url: `https://a.test${path}`, headers, postData }, guard);
}

test("a method override is the request's method", () => {
  const multipart = '--b\r\nContent-Disposition: form-data; name="_method"\r\n\r\ndelete\r\n--b--';
  for (const found of [
    suspect("DELETE /notes/7"),
    suspect("POST /notes/7", "_method=delete"),
    suspect("POST /notes/7", '{"_method": "DELETE"}'),
    suspect("POST /notes/7", multipart, { "Content-Type": "multipart/form-data; boundary=b" }),
    suspect("POST /notes/7", "", { "x-http-method-override": "DELETE" }),
    suspect("GET /notes/7?_method=DELETE"),
  ])
    expect(found?.method).toBe("DELETE");
});

test("words count in the address and in short fields, and only those fields go to the hub", () => {
  expect(suspect("POST /api/placeOrder")).toBeDefined();
  expect(suspect("POST /?action=delete")).toBeDefined();
  expect(suspect("GET /post.php?action=delete&_wpnonce=1")).toBeDefined();
  expect(suspect("POST /", "action=delete_selected&note=private&password=delete")?.fields).toEqual([
    { name: "action", value: "delete_selected" },
  ]);
  expect(suspect("POST /graphql", '[{"query": "mutation { deleteIssue(id: 1) { id } }"}]')).toBeDefined();
});

test("ordinary requests are no suspects", () => {
  expect(suspect("POST /notes/7", `text=${"please delete this ".repeat(9)}`)).toBeUndefined();
  expect(suspect("GET /notes/7/delete")).toBeUndefined();
  expect(suspect("OPTIONS /notes/7/delete")).toBeUndefined();
  expect(suspect("POST /%E0%A4%A", "{")).toBeUndefined();
  expect(suspectOf({ method: "DELETE", url: "https://a.test/delete", headers: {} }, {})).toBeUndefined();
});
