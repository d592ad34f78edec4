import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { test } from "./playground.ts";

const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

async function show(page: Page, name: string, words: string): Promise<void> {
  await tab(page, name).click();
  await expect(page.locator("#panel .explanation")).toContainText(words);
  const { violations } = await new AxeBuilder({ page }).include("#panel").analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

test("a faulty transformation is explained, shared and mended", async ({ page, playground }) => {
  test.slow();
  const module = page.getByRole("textbox", { name: "Transformation", exact: true });
  const first = playground.panel.locator(".row.first code");
  await playground.open("atl/uml2er-faulty");
  await expect(playground.status).toHaveText(/^6 of 12 contracts fail.*line 8, t : ER!Element$/);
  await expect(module.locator(".cm-line.suspect")).toHaveText(/to t : ER!Element/);
  await expect(module.locator(".token-keyword").first()).toHaveText("module");

  await show(page, "Contracts", "For the Package Library, this is false");
  await show(page, "Models", "The rule Package makes ERModel from Package Library");
  await page.getByRole("grid", { name: "Source model" }).getByText("chapters").click();
  await expect(playground.selectedRow.last()).toHaveText("StrongReference");
  await show(page, "Graph", "OCL1 fails on all 100 inputs");
  await show(page, "Rules", "StrongReferences fires on");
  await show(page, "Matching", "OCL1 and StrongReferences");
  await page.getByRole("row", { name: "Package" }).getByRole("gridcell").first().click();
  await expect(playground.panel).toContainText("Both (4)");
  await show(page, "Ranking", "By its score alone it has rank 1–2");
  await page.getByRole("combobox", { name: "Break ties by" }).selectOption("rc");
  await expect(first).toContainText("NamedElement");

  await playground.press("Share");
  await expect(page).toHaveURL(/#w=/);
  await page.reload();
  await expect(page.getByRole("note")).toContainText("reproduced");
  await expect(tab(page, "Ranking")).toHaveAttribute("aria-selected", "true");
  await expect(first).toContainText("NamedElement");

  await playground.write(module, readFileSync("languages/atl/examples/uml2er/uml2er.atl", "utf8"));
  await expect(playground.status).toHaveText("All 12 contracts hold · 100 inputs transformed");
  const report = await playground.download(
    "Reports and other files",
    "Verdicts, matching and rankings (JSON)",
  );
  expect(JSON.parse(readFileSync(report, "utf8")).contracts).toHaveLength(12);
});

test("a matrix from another tool is ranked, with its EXAM", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const file = (name: string, text: string) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await page
    .locator("#files")
    .setInputFiles([
      file("spectra.csv", "name\nA#f:1\nA#f:2\nA#g:7\n<b>B</b>\n"),
      file("matrix.txt", "1 1 0 0 -\n1 0 1 0 +\n"),
    ]);
  await expect(playground.status).toHaveText(/^1 of 2 tests fail · 4 elements.*A#f:2$/);
  await page.getByRole("searchbox", { name: "Faulty element" }).fill("<b>");
  await show(page, "Ranking", "EXAM is 0.8750 on average, 0.7500 at best and 1.0000 at worst");

  await playground.menu.selectOption("example=fsm/turnstile");
  await expect(playground.suite).toContainText("test ");
  await expect(tab(page, "Trace")).toBeVisible();
});
