import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config.ts";

export default defineConfig(tests, {
  testDir: ".",
  outputDir: "../../target/benchmarks",
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 120_000 },
});
