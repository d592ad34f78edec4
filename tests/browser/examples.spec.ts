import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("every example in the menu opens and runs", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const menu = page.getByRole("combobox", { name: "Example" });
  const options = await menu.getByRole("option").all();
  expect(options.length).toBeGreaterThanOrEqual(3);
  for (const option of options) {
    const [id] = await menu.selectOption(await option.getAttribute("value"));
    await expect(page).toHaveURL(`${playground.site}#example=${id}`);
    await playground.settled();
    await expect(playground.status).toHaveText(/^(\d+ of \d+ tests fail|All \d+ tests pass)/);
    await expect(page.getByRole("list", { name: "Problems" })).toHaveCount(0);
    await expect(playground.model.locator(".token-keyword")).not.toHaveCount(0);
  }
});

test("edits outlast a change of example, until they are reset", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.model.press("ControlOrMeta+Home");
  await page.keyboard.type("// mine\n");
  const menu = page.getByRole("combobox", { name: "Example" });
  await menu.selectOption("fsm/bit-shifter");
  await expect(playground.model).toContainText("BitShifter");
  await menu.selectOption({ label: "Turnstile (edited)" });
  await expect(playground.model).toContainText("// mine");

  await page.getByRole("button", { name: "Reset" }).click();
  await expect(playground.model).not.toContainText("// mine");
  await playground.model.press("ControlOrMeta+z");
  await expect(playground.model).toContainText("// mine");
});

test("a link to an unknown example says so", async ({ page, playground }) => {
  await playground.open("fsm/nothing");
  await expect(page.getByRole("alert")).toContainText("There is no example fsm/nothing");
});

test("an example opens where it goes wrong", async ({ playground }) => {
  await playground.open("fsm/bit-shifter");
  await expect(playground.suite.locator(".failing").first()).toBeInViewport();
});
