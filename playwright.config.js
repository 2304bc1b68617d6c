import { defineConfig } from "@playwright/test";
import { launchOptions } from "./crates/server/e2e/support/launch.js";

export default defineConfig({
  testDir: "crates/server/e2e",
  // Searches share the cores with the browser, and the limits below leave room for a loaded machine.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions, viewport: { width: 1280, height: 800 }, screenshot: "only-on-failure" },
});
