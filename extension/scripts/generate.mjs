// Generates src/gen from the hub's Go types.
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { createClient } from "@hey-api/openapi-ts";

const plugins = {
  link: ["@hey-api/typescript", "zod"],
  api: ["@hey-api/typescript"],
};

function typegen(name) {
  const options = { cwd: "..", encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
  return JSON.parse(execFileSync("go", ["run", "./hub/typegen", name], options));
}

for (const name of Object.keys(plugins)) {
  await createClient({
    input: typegen(name),
    output: { path: `src/gen/${name}`, entryFile: false },
    plugins: plugins[name],
    logs: { level: "silent", file: false },
  });
}

function writeConstant(file, name, value) {
  const heading = "// Generated from the hub's Go by `make generate`.";
  return writeFile(
    `src/gen/${file}`,
    `${heading}\nexport const ${name} = ${JSON.stringify(value, null, 2)} as const;\n`,
  );
}

await writeConstant("failures.ts", "failures", typegen("failures"));
await writeConstant("step-kinds.ts", "stepKinds", typegen("steps"));
