import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { serve, test } from "./playground.ts";

test.use({ serviceWorkers: "allow" });

test("it works offline after one visit, and updates when asked", async ({ page, playground }) => {
  const folder = test.info().outputPath("site");
  cpSync("dist", folder, { recursive: true });
  const { site, close } = await serve(folder);
  await page.goto(site);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await playground.note("mine");

  const release = () => page.locator("body").getAttribute("data-offline");
  const old = (await release()) ?? "";
  const publish = (file: string) => {
    const path = `${folder}/${file}`;
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(old, "next"));
  };
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing;
      if (worker) await new Promise((done) => worker.addEventListener("statechange", done));
      return registration.waiting !== null;
    });
  publish("service-worker.js");
  expect(await update(), "half a release is not taken").toBe(false);
  publish("index.html");
  expect(await update()).toBe(true);
  await expect(page.getByRole("note")).toContainText("A new release");
  expect(await release()).toBe(old);

  close();
  await playground.press("Reload");
  await expect(page.locator("body")).toHaveAttribute("data-offline", "next");
  await expect(playground.model).toContainText("// mine");
  await playground.menu.selectOption("example=minijava/binary-search");
  await expect(playground.model).toContainText("class BinarySearch");
  await expect(playground.status).toContainText("tests fail");
});
