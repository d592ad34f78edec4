import { expect } from "@playwright/test";
import { expectAccessible, TABS, test } from "./playground.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open("fsm/turnstile");
    for (const tab of TABS) {
      await playground.show(tab);
      if (tab !== "Tests") await page.getByRole("row").nth(2).click();
      await expectAccessible(page);
    }
    await playground.write(playground.model, "machine {{");
    await expect(playground.status).toContainText("to fix");
    await expectAccessible(page);
  });
}

test("tabs, rows, terms and dividers work by keyboard", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await page.getByRole("tab", { name: "Tests" }).press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Ranking", selected: true })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("tooltip")).toContainText("fault localization");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();

  await page.getByRole("grid").press("ArrowDown");
  await expect(playground.selectedRow).toContainText("pass:");

  const width = async () => (await playground.panel.boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Width of the editors" }).press("ArrowLeft");
  await expect.poll(width).toBeGreaterThan(before);
});

test("the panes stack on a phone, and no tab is wider than it", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.open("fsm/turnstile");
  for (const tab of TABS) {
    await playground.show(tab);
    expect((await playground.panel.boundingBox())?.width).toBe(360);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
