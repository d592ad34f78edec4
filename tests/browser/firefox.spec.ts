// The main path in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.

import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { test } from "./playground.ts";

test("in Firefox, the fault is seen, mended by keyboard, kept and shared", async ({ site }) => {
  const executablePath = process.env.FIREFOX ?? "";
  test.skip(!executablePath && !process.env.CI, "Firefox is not installed");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const shows = (selector: string, words: string) =>
      expect
        .poll(() => page.$$eval(selector, (all) => all.map((it) => it.textContent).join()))
        .toContain(words);
    const tab = (name: string) => page.click(`#tab-${name}`);
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(site);
    await shows("[role=status]", "most suspicious: line 16, alarm = 1");
    for (const [name, words] of [
      ["Trace", "alarmPin"],
      ["Coverage", "covered"],
      ["Ranking", "alarm = 1"],
    ] as const) {
      await tab(name);
      await shows("#panel", words);
    }
    await tab("Diagram");
    await shows("#side svg", "irSensor");
    await tab("Model");

    await page.click("[role=status] button");
    await page.focus("[aria-label=Model]");
    await page.keyboard.type("alarm = 0");
    await shows("[role=status]", "All 4 tests pass");
    await page.reload();
    await shows("[role=status]", "All 4 tests pass");

    await page.click("button::-p-text(Share)");
    await shows(".shared", "characters");
    await page.reload();
    await shows("[role=note]", "reproduced");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
