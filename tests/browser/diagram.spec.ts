// The Diagram tab.

import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./playground.ts";

const pane = (page: Page): Locator => page.locator("diagram-viewport");
const figure = (page: Page, name: string | RegExp): Locator =>
  pane(page).getByRole("option", { name });
const menu = (page: Page, name: string): Locator =>
  page.getByRole("combobox", { name, exact: true });

async function width(page: Page): Promise<number> {
  return (await pane(page).getByRole("listbox").boundingBox())?.width ?? 0;
}

test("a state diagram shares the selection, zooms, and follows a trace", async ({
  playground,
  page,
}) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await playground.open("fsm/turnstile");
  await playground.show("Ranking");
  await playground.show("Diagram");

  await figure(page, /turn;.*rank 1/)
    .getByText("p / turn;", { exact: true })
    .click();
  await expect(playground.selectedRow).toContainText("turn;");
  await playground.panel.getByRole("row", { name: /unlock;/ }).click();
  await expect(figure(page, "unlock;")).toHaveAttribute("aria-selected", "true");
  await pane(page).getByRole("listbox").press("End");
  await expect(figure(page, "refund;")).toHaveAttribute("aria-selected", "true");
  await menu(page, "Colours").selectOption("Coverage");
  await expect(figure(page, "State: Locked, covered")).toBeVisible();

  const fitted = await width(page);
  for (const _ of [1, 2, 3]) await pane(page).press("+");
  expect(await width(page)).toBeGreaterThan(fitted * 1.9);
  const scrolled = () => pane(page).evaluate((element) => element.scrollLeft);
  const before = await scrolled();
  await pane(page).dragTo(pane(page), {
    sourcePosition: { x: 200, y: 100 },
    targetPosition: { x: 100, y: 100 },
  });
  expect(await scrolled()).toBeCloseTo(before + 100, -1);
  await pane(page).press("0");
  expect(await width(page)).toBeCloseTo(fitted);

  const outline = figure(page, "State: Free").locator(".f-outline");
  const place = await outline.getAttribute("d");
  await playground.show("Trace");
  await playground.panel.getByRole("slider").press("End");
  await expect(figure(page, /State: Free.*active/)).toBeVisible();
  await expect(figure(page, /FSM.*written: unlock;/)).toBeVisible();
  await expect(outline).toHaveAttribute("d", place ?? "");
  await playground.panel.getByRole("slider").press("Home");
  await expect(figure(page, /State: Free.*active/)).toHaveCount(0);
  expect(requests.filter((url) => url.includes("wokwi"))).toEqual([]);
});

test("the board's lamp follows its button, and is saved with its picture", async ({
  playground,
  page,
}) => {
  await playground.open("arduino/alarm");
  await playground.show("Diagram");
  const lamp = page.locator("wokwi-led");
  await expect(lamp).toHaveJSProperty("value", false);
  await page.getByRole("button", { name: "Press button1" }).press("Enter");
  await expect(lamp).toHaveJSProperty("value", true);
  await expect(figure(page, "LED: lamp, on")).toBeVisible();

  const { violations } = await new AxeBuilder({ page }).include(".diagram").analyze();
  expect(violations).toEqual([]);
  const svg = await readFile(await playground.download("Save SVG"), "utf8");
  expect(svg.match(/<image /g)).toHaveLength(5);

  await page.getByRole("button", { name: "Release button1" }).click();
  await expect(lamp).toHaveJSProperty("value", false);
});

test("a slider sets a sensor", async ({ playground, page }) => {
  await playground.open("arduino/night-light");
  await playground.show("Diagram");
  await page.getByRole("slider", { name: "daylight" }).fill("411");
  await expect(figure(page, "LED: lamp, 50")).toBeVisible();
});

test("a name stays text, and a huge model gets a message", async ({ playground, page }) => {
  const name = "<img src=x onerror=f()>";
  await playground.open("fsm/turnstile");
  await playground.write(playground.model, `machine M { initial A state A { on "${name}" -> A } }`);
  await playground.show("Diagram");
  await expect(pane(page).getByText(name, { exact: true })).toBeVisible();
  const svg = await readFile(await playground.download("Save SVG"), "utf8");
  expect(svg).toContain(">&lt;img src=x onerror=f()&gt;</text>");
  expect(svg).not.toContain("<img");

  await playground.show("Model");
  const states = Array.from({ length: 400 }, (_, index) => `state S${index} {}`);
  await playground.write(playground.model, `machine M { initial S0\n${states.join("\n")} }`);
  await playground.show("Diagram");
  await expect(page.locator(".diagram")).toContainText("more than 300 nodes");
  await menu(page, "Diagram").selectOption("Objects");
  await expect(page.locator(".diagram")).toContainText("Only the top 150 of 401 elements");
});
