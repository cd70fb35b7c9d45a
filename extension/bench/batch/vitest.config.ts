import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["bench/batch/compare.ts"],
    globalSetup: "tests/proving/ground/setup.ts",
    testTimeout: 60 * 60_000,
    disableConsoleIntercept: true,
  },
});
