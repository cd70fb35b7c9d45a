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

await writeFile(
  "src/gen/failures.ts",
  `// Generated from the hub's failure.Define calls by \`make generate\`.
export const failures = ${JSON.stringify(typegen("failures"), null, 2)} as const;
`,
);
