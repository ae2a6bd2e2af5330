import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../test-results",
  workers: 1,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
});
