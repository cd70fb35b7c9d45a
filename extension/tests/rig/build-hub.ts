// Builds the errand binary once for all browser tests. It embeds dist, so run `npm run build` after a change.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** Holds the binary and whatever the tests make, and is removed afterwards. */
    scratch: string;
  }
}

export default function setup(project: TestProject): () => void {
  const scratch = mkdtempSync(join(tmpdir(), "errand-ui-"));
  execFileSync("go", ["build", "-o", join(scratch, "errand"), "./cmd/errand"], { cwd: "..", stdio: "inherit" });
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
