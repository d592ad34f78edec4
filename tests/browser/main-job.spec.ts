import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const FAULT = 'pass: on "p" / "turn;" -> Free';

test("it opens on a faulty example that has already run", async ({ page, playground }) => {
  await page.goto(playground.site);
  await expect(playground.status).toHaveText(/\d+ of \d+ tests fail.*most suspicious: line \d+/);
});

test("a fault is seen, ranked first and repaired by typing", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await expect(playground.status).toHaveText(
    `2 of 5 tests fail · coverage 100 % · most suspicious: line 12, ${FAULT}`,
  );
  const failing = page.locator(".test", { hasText: "it locks behind a visitor" });
  await expect(failing.getByRole("definition")).toHaveText([/Locked/, /Free/]);
  await expect(page.locator(".marks .icon.fail")).not.toHaveCount(0);
  await expect(playground.model.locator(".suspect")).toHaveText(FAULT);

  await playground.show("Ranking");
  await expect(page.getByRole("row").nth(1)).toContainText(FAULT);

  await playground.line(playground.model, FAULT).click();
  await page.keyboard.press("End");
  for (const _ of "Free") await page.keyboard.press("Backspace");
  await page.keyboard.type("Locked");
  await expect(playground.status).toContainText("All 5 tests pass");
  await expect(playground.panel).toContainText("No test fails");
  await expect(playground.model.locator(".suspect")).toHaveCount(0);
});

test("errors show as one types, and the last results stay", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.line(playground.model, "initial Locked").click();
  await page.keyboard.press("End");
  await page.keyboard.type("d\n\n");
  await expect(playground.model.locator(".cm-lintRange-error")).toHaveText("Lockedd");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/Lockedd.*line 4/);
  await expect(playground.status).toHaveText(/1 error to fix.*stale: 2 of 5 tests fail/);

  await playground.show("Ranking");
  await page.getByRole("row", { name: FAULT }).click();
  expect(await playground.selectedText(playground.model)).toBe(FAULT);
  await playground.show("Trace");
  await expect(page.getByRole("grid")).toContainText("currentState");

  await page.getByRole("button", { name: "model, line 4" }).click();
  await page.keyboard.type("Locked");
  await expect(playground.status).toHaveText(/^2 of 5 tests fail.*line 14/);
  await expect(page.getByText("Stale", { exact: true })).toBeHidden();
});

test("rows and the text share one selection", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await page.getByRole("button", { name: "currentState = Locked" }).click();
  expect(await playground.selectedText(playground.suite)).toBe("check currentState = Locked");

  await playground.show("Trace");
  await page.getByRole("row", { name: /Transition pass/ }).click();
  await expect(playground.selectedRow).toContainText(FAULT);
  expect(await playground.selectedText(playground.model)).toBe(FAULT);
  await playground.show("Coverage");
  await expect(playground.selectedRow).toContainText(FAULT);

  await playground.line(playground.model, "block:").click();
  await expect(playground.selectedRow).toContainText("block:");
  await playground.show("Ranking");
  await expect(playground.selectedRow).toContainText("block:");
});

test("coverage shows what no test tries", async ({ page, playground }) => {
  await playground.open("fsm/vending-machine");
  await playground.show("Coverage");
  const total = (text: string) => page.getByRole("row", { name: text }).getByRole("img").first();
  await expect(total('on "5" -> Five')).toHaveAccessibleName("covered");
  await expect(total('on "x" -> Empty')).toHaveAccessibleName("not covered");
  await expect(page.locator(".marks .not-covered")).toHaveCount(3);
});

test("another formula gives other scores", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.show("Ranking");
  const formula = page.getByRole("combobox", { name: "Formula" });
  await expect(formula.getByRole("option")).toHaveCount(19);
  await formula.selectOption("ochiai");
  await expect(page.getByRole("row", { name: FAULT })).toContainText("1.0000");
  await formula.selectOption("dstar");
  await expect(page.getByRole("row", { name: FAULT })).toContainText("∞");
});
