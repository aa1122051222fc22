import { defineConfig } from "@playwright/test";
import { testLaunchOptions } from "./tests/support/chromium";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  // Requests that a service worker answers cannot be counted or routed. offline.spec.ts allows it.
  use: {
    launchOptions: testLaunchOptions,
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    serviceWorkers: "block",
  },
});
