import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible, test } from "./playground.ts";

test("follow-ups find the rival simulator's fault, and a link shows it", async ({
  page,
  playground,
}) => {
  const { status, panel } = playground;
  const seeded = "nodes += self.numBoards";
  const show = (name: string) => page.getByRole("tab", { name, exact: true }).click();
  await playground.open("datacentre/cloud-rival");
  await expect(status).toContainText("All 2 relations hold");

  await playground.press("Generate follow-ups");
  await expect(status).toContainText(/1 of 2 relations fail · MoreNodes fails .* for Rival/);
  await expect(playground.selectedRow).toContainText("failed");
  await expect(panel.locator(".diff .added")).toContainText("rack with 31 boards");
  await expectAccessible(page);

  await show("Compare");
  await expect(panel.getByRole("grid")).toContainText("They disagree on");
  await panel.getByRole("button", { name: "fails on" }).click();
  await expect(panel.locator(".scatter .violation")).not.toHaveCount(0);
  await expectAccessible(page);

  await show("Ranking");
  const row = page.getByRole("row", { name: seeded });
  await expect(row.locator(".rank")).toHaveText(/^[123]$/);
  await row.click();
  const other = page.getByRole("textbox", { name: "Other file" });
  await expect(other.locator(".cm-line.suspect")).toContainText(seeded);

  await playground.press("Share");
  await expect(page).toHaveURL(/#w=/);
  await page.reload();
  await expect(page.getByText("results are reproduced")).toBeVisible();
  await expect(playground.selectedRow).toContainText(seeded);
});

test("the blank CSV comes back as the outputs of another processor", async ({
  page,
  playground,
}) => {
  await playground.open("fsm/visits");
  await page.getByRole("tab", { name: "Processors" }).click();
  const blank = readFileSync(await playground.download("Save a blank CSV"), "utf8");
  const buffer = Buffer.from(blank.replace('one.xmi",""', 'one.xmi",7'));
  await page.locator("#outputs").setInputFiles({ name: "runs.csv", mimeType: "text/csv", buffer });
  await expect(playground.panel).toContainText("2 runs still needed");
  await page.getByRole("combobox", { name: "Processor" }).selectOption("MySimulator");
  await expect(page.getByRole("row", { name: /^one/ }).getByRole("gridcell")).toHaveText("7");
  await expectAccessible(page);
});
