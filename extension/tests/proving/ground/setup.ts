// Provides the binary: the one that ERRAND_BINARY names, or else a build of the checkout.
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import buildHub from "../../rig/build-hub";

export default function setup(project: TestProject): () => void {
  if (!process.env.ERRAND_BINARY) return buildHub(project);
  const scratch = mkdtempSync(join(tmpdir(), "errand-proving-"));
  copyFileSync(process.env.ERRAND_BINARY, join(scratch, "errand"));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
