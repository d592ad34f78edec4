import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible, TABS, test } from "./playground.ts";

/** Presses Tab until the target has the focus. Escape first lets Tab leave an editor. */
async function tabTo(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  const isFocused = () => target.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 60 && !(await isFocused()); presses++) {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme });
    await playground.open("fsm/turnstile");
    for (const tab of TABS) {
      await playground.show(tab);
      if (tab !== "Tests") await page.getByRole("row").nth(2).click();
      await expectAccessible(page);
    }
    for (const [side, tab] of [
      ["Diagram", "Play"],
      ["Language", "Mutants"],
    ] as const) {
      await playground.show(side);
      await playground.show(tab);
      await expect(page.locator("#side :is(svg, .cm-line):visible").first()).toBeVisible();
      await expectAccessible(page);
    }
    await playground.show("Model");
    await playground.write(playground.model, "machine {{");
    await expect(playground.status).toContainText("to fix");
    await expectAccessible(page);
  });
}

test("tabs, rows, terms and dividers work by keyboard", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await page.getByRole("tab", { name: "Tests" }).press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Ranking", selected: true })).toBeFocused();
  await tabTo(page, playground.panel.locator(".term").first());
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

test("the fault is found, mended and shared by keyboard alone", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  await tabTo(page, page.getByRole("tab", { name: "Tests" }));
  for (const name of ["Trace", "Play", "Coverage", "Ranking"]) {
    await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("tab", { name, selected: true })).toBeFocused();
  }
  await tabTo(page, page.getByRole("button", { name: "Apply the repair" }));
  await page.keyboard.press("Enter");
  await expect(playground.status).toContainText("All 4 tests pass");
  await tabTo(page, page.getByRole("button", { name: "Share" }));
  await page.keyboard.press("Enter");
  await expect(page.locator(".shared")).toContainText("characters");
});

test("the panes stack on a phone, and no tab is wider than it", async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.open("fsm/turnstile");
  for (const tab of [...TABS, "Play", "Mutants"] as const) {
    await playground.show(tab);
    expect((await playground.panel.boundingBox())?.width).toBe(360);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
