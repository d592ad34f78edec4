import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("every example in the menu opens and runs", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const options = await playground.menu.getByRole("option").all();
  expect(options.length).toBeGreaterThanOrEqual(15);
  for (const option of options) {
    const [route] = await playground.menu.selectOption(await option.getAttribute("value"));
    await expect(page).toHaveURL(`${playground.site}#${route}`);
    await playground.settled();
    await expect(playground.status).toHaveText(/^(\d+ of|All) \d+ (tests|contracts|relations?) /);
    await expect(page.getByRole("list", { name: "Problems" })).toHaveCount(0);
    await expect(page.locator(".token-keyword")).not.toHaveCount(0);
  }
});

test("a link to an unknown example says so", async ({ page, playground }) => {
  await playground.open("fsm/nothing");
  await expect(page.getByRole("alert")).toContainText("There is no example fsm/nothing");
});

test("an example opens where it goes wrong", async ({ playground }) => {
  await playground.open("fsm/bit-shifter");
  await expect(playground.suite.locator(".failing").first()).toBeInViewport();
});
