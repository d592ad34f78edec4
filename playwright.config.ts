import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/browser-tests",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  workers: 2,
  // These only end a test that hangs. Speed is for benchmarks to judge.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: {
      ...(process.env.CHROMIUM ? { executablePath: process.env.CHROMIUM } : {}),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--no-first-run",
      ],
    },
    screenshot: "only-on-failure",
    serviceWorkers: "block",
    viewport: { width: 1280, height: 800 },
  },
});
