import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import manifest from "../../public/manifest.json";

test("the privacy statement explains each permission, and no other", () => {
  const explained = [...readFileSync("../docs/privacy.md", "utf8").matchAll(/^\| `(.+?)` \|/gm)].map((row) => row[1]);
  expect(explained.sort()).toEqual([...manifest.permissions, ...manifest.host_permissions].sort());
});

test.each(Object.entries(manifest.icons))("the icon for %s px has that size", (size, path) => {
  const png = readFileSync(`public/${path}`);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([Number(size), Number(size)]);
});

test("the manifest, the worker and the hub have one version", () => {
  expect(manifest.version).toBe(version);
  expect(readFileSync("../hub/api/api.go", "utf8")).toContain(`const Version = "${version}"`);
});
