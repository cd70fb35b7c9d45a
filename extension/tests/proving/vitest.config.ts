import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/proving/*.test.ts"],
    globalSetup: "tests/proving/ground/setup.ts",
    maxConcurrency: Number(process.env.LANES || 5),
    testTimeout: 2 * 60 * 60_000,
    disableConsoleIntercept: true,
  },
});
