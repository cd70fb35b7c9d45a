import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/widgets/widgets.test.ts"],
    globalSetup: "tests/proving/ground/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    disableConsoleIntercept: true,
  },
});
