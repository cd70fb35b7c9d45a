import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { covers, hostOf } from "../../src/shared/site";

const table = new URL("../../../internal/site/testdata/addresses.json", import.meta.url);
const cases: { address: string; host: string; listed?: boolean }[] = JSON.parse(readFileSync(table, "utf8"));

test.each(cases)("$address is read as the hub reads it", ({ address, host, listed = false }) => {
  expect(hostOf(address)).toBe(host);
  expect(covers("example.com", hostOf(address))).toBe(listed);
});
