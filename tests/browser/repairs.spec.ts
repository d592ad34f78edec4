import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const MACHINE = `machine M {
  initial A
  state A { on "a" / "x" -> B }
  state B { on "a" / "y" -> C }
  state C { on "a" / "z" -> C }
}
`;
const SUITE = `test "two" { set unprocessedString = "aa" run check producedString = "xy" }
test "three" { set unprocessedString = "aaa" run check producedString = "xyx" }
`;

test("the alarm's fault is first and alone, and a click mends it", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  await expect(playground.status).toHaveText(/most suspicious: line 16, alarm = 1$/);
  await playground.show("Ranking");
  const repairs = page.getByRole("region", { name: "Repairs" });
  await expect(repairs.locator(".added").first()).toContainText("alarm = 0");
  await expect(repairs.getByRole("progressbar")).toBeHidden();
  await expect(page.getByRole("row").nth(1)).toContainText("it has a repair");

  await repairs
    .getByRole("button", { name: /^Apply/ })
    .first()
    .click();
  await expect(playground.status).toContainText("All 4 tests pass");
  await expect(playground.model).toContainText("// An intruder then");
  await playground.model.press("ControlOrMeta+z");
  await expect(playground.status).toContainText("2 of 4 tests fail");
});

test("a formula has no repairs, and stale ones cannot be applied", async ({ page, playground }) => {
  await playground.open("fsm/bit-shifter");
  await playground.show("Ranking");
  const apply = page.getByRole("button", { name: "Apply the repair" });
  const formula = page.getByRole("combobox", { name: "Formula" });
  await formula.selectOption("ochiai");
  await expect(apply).toBeHidden();
  await formula.selectOption("");
  await expect(apply).toBeEnabled();
  await playground.model.press("ControlOrMeta+Home");
  await page.keyboard.type("oops ");
  await expect(playground.status).toContainText("to fix");
  await expect(apply).toBeDisabled();
});

test("a test decides between repairs", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.write(playground.model, MACHINE);
  await playground.write(playground.suite, SUITE);
  await playground.show("Ranking");
  await page.getByText(/other repairs?, and how to tell which is right/).click();
  await expect(page.getByRole("button", { name: "Apply repair 2" })).toBeVisible();
  expect((await new AxeBuilder({ page }).include("#panel").analyze()).violations).toEqual([]);
  await page.getByRole("button", { name: "Add to the suite" }).first().click();
  await expect(playground.suite).toContainText("which repair is right");
  await expect(playground.status).toContainText("of 3 tests fail");
  await page.getByRole("button", { name: "Apply the repair" }).click();
  await expect(playground.status).toContainText("All 3 tests pass");
});
