import { defineConfig } from "@playwright/test";

import { LAUNCH_OPTIONS } from "./web/tests/support/chromium.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  projects: [
    { name: "extension", testDir: "extension/tests" },
    { name: "web", testDir: "web/tests" },
  ],
  outputDir: "target/playwright",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Only a failure waits this long, so a loaded machine does not cause one.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: LAUNCH_OPTIONS },
});
