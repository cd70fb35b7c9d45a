import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["bench/panel.ts"], globalSetup: "tests/rig/build-hub.ts", testTimeout: 600_000 },
});
