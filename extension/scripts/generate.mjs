// Generates src/gen from the hub's Go types.
import { execFileSync } from "node:child_process";
import { createClient } from "@hey-api/openapi-ts";

const plugins = {
  link: ["@hey-api/typescript", "zod"],
  api: ["@hey-api/typescript"],
};

for (const name of Object.keys(plugins)) {
  const document = execFileSync("go", ["run", "./hub/typegen", name], {
    cwd: "..",
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  await createClient({
    input: JSON.parse(document),
    output: { path: `src/gen/${name}`, entryFile: false },
    plugins: plugins[name],
    logs: { level: "silent", file: false },
  });
}
