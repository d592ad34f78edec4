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

test("a Java method recurses 3,000 deep", async ({ playground }) => {
  await playground.open("minijava/factorial");
  await playground.write(
    playground.model,
    "class Factorial { static int sum(int n) { if (n == 0) return 0; return n + sum(n - 1); } }",
  );
  await playground.write(
    playground.suite,
    'test "deep" {\n  call Factorial.sum(3000)\n  check result = 4501500\n}\n' +
      'test "shallow" {\n  call Factorial.sum(3)\n  check result = 6\n}',
  );
  await expect(playground.status).toHaveText(/^All 2 tests pass/);
});
