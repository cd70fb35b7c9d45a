// The licences of the packages whose code or styles end up in the bundles.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

const BUILD_TOOLS_THAT_ADD_THEIR_OWN = ["node_modules/tailwindcss"];

async function licencesOf(folder) {
  const files = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = files
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name))
    .filter(
      (path) => /[\\/](licen[cs]e|notice)[^\\/]*$|[\\/]licenses[\\/]/i.test(path) && !/\.(m?js|map|ts)$/.test(path),
    );
  if (paths.length === 0) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  return Promise.all(paths.sort().map((path) => readFile(path, "utf8")));
}

export async function notices() {
  const { packages } = JSON.parse(await readFile("package-lock.json", "utf8"));
  const parts = [`Errand\n\n${await readFile("../LICENSE", "utf8")}`];
  for (const [folder, { dev, devOptional, version }] of Object.entries(packages)) {
    if (!folder || ((dev || devOptional) && !BUILD_TOOLS_THAT_ADD_THEIR_OWN.includes(folder))) continue;
    parts.push([`${folder.replace("node_modules/", "")} ${version}`, ...(await licencesOf(folder))].join("\n\n"));
  }
  return parts.join(`\n${"-".repeat(80)}\n`).replaceAll("\r\n", "\n");
}
