import { defineConfig } from "vitest/config";

const PATIENCE_MS = 120_000;

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["tests/unit/*.test.{ts,tsx}", "tests/proving/ground/*.test.ts", "src/**/*.test.{ts,tsx}"],
        },
      },
      {
        test: {
          name: "browser",
          include: ["tests/browser/*.test.ts"],
          globalSetup: "tests/rig/build-hub.ts",
          testTimeout: PATIENCE_MS,
          hookTimeout: PATIENCE_MS,
          expect: { poll: { timeout: 30_000 } },
        },
      },
    ],
  },
});
