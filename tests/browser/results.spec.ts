import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./playground.ts";

const FAULT = 'pass: on "p" / "turn;" -> Free';
const many = (count: number, item: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index)).join("\n");

/** Replaces an editor's text. A browser takes minutes to insert thousands of lines as if typed. */
async function paste(editor: Locator, text: string): Promise<void> {
  await editor.press("ControlOrMeta+a");
  await editor.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function expectAccessible(page: Page, part = "#panel"): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).include(part).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

test("the first screen shows what went wrong and where to look", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  const failing = page.locator(".test", { hasText: "an intruder sets off one beep" });
  await expect(failing.locator(".lifelines .term")).toHaveText(["Tester", "Model"]);
  await expect(failing.getByRole("button", { name: /^passes (send|expect)/ })).toHaveCount(4);
  await expect(failing.getByRole("button", { name: /^fails expect/ })).toBeInViewport();
  await expect(failing.getByRole("definition")).toHaveText([/level = 0/, "nothing"]);
  await expect(failing.getByText("Where to look")).toBeInViewport();
  await failing.getByRole("button", { name: "Why there?" }).click();
  await expect(playground.selectedRow).toContainText("it has a repair");
});

test("each added test has a name of its own", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await page.getByRole("button", { name: "Add test" }).dblclick();
  await expect(playground.status).toContainText("2 of 7 tests fail");
  await expect(page.locator(".test .name").filter({ hasText: "new" })).toHaveText([
    "new test",
    "new test 2",
  ]);
});

test("a long suite opens at its failure, and draws only a part", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const checks = many(1000, (index) => `check ${index} <> 700`);
  const body = (index: number) => (index === 600 ? `run ${checks}` : "check true");
  await paste(
    playground.suite,
    many(1000, (index) => `test "t${index}" { ${body(index)} }`),
  );
  await expect(playground.status).toContainText("1 of 1000 tests fail");
  await page.getByRole("checkbox", { name: "Hide passing" }).check();
  await expect(page.locator(".test")).toHaveCount(1);
  await expect(page.getByRole("button", { name: "fails check 700 <> 700" })).toBeVisible();
  await page.getByRole("button", { name: "First messages" }).click();
  await expect(playground.panel).toContainText("1–25 of 1,001 messages");
  await page.getByRole("button", { name: "Next problem" }).click();
  await page.getByRole("button", { name: "fails check 700 <> 700" }).click();
  await page.getByRole("checkbox", { name: "Hide passing" }).uncheck();
  await expect(playground.panel).toContainText("601–650 of 1,000 tests");
  await expectAccessible(page);

  await playground.show("Coverage");
  await expect(page.getByRole("columnheader", { name: "t600" })).toBeInViewport();
  expect(await page.getByRole("columnheader").count()).toBeLessThan(25);
});

test("coverage is filtered, and says why", async ({ page, playground }) => {
  await playground.open("fsm/vending-machine");
  await playground.show("Coverage");
  const rows = page.getByRole("rowheader");
  await page.getByRole("checkbox", { name: /^\d+ covered/ }).uncheck();
  await expect(rows).toHaveCount(3);
  await page.getByRole("combobox", { name: "Class" }).selectOption("State");
  await expect(playground.panel).toContainText("Nothing fits the filter");
  await page.getByRole("radio", { name: "Branches" }).check();
  await rows.filter({ hasText: 'on "x" -> Empty' }).click();
  await expect(playground.panel).toContainText("No test takes it");
  expect(await playground.selectedText(playground.model)).toContain('on "x" -> Empty');
  await expectAccessible(page);
});

test("a ranking shows its working, its tests and every formula", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.show("Ranking");
  await page.getByRole("combobox", { name: "Formula" }).selectOption("dstar");
  await expect(page.locator(".working")).toContainText("= 2² / (0 + 0)= ∞");

  const row = page.getByRole("row", { name: FAULT });
  await page.getByRole("radio", { name: "By test" }).check();
  await expect(page.getByRole("columnheader", { name: /fails/ })).toHaveCount(2);
  await expect(row.getByRole("img", { name: "covered", exact: true })).toHaveCount(2);
  await expectAccessible(page);

  await page.keyboard.press("ArrowRight");
  await expect(row.getByTitle("Rank 1, score ∞")).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Barinel" }).click();
  await expect(page.getByRole("combobox", { name: "Formula" })).toHaveValue("barinel");
});

test("a reason links to its rule, and the rules can be left out", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  await playground.show("Coverage");
  const condition = page.getByRole("row", { name: /^11 ?button1 == 1/ });
  await condition.click();
  await expect(playground.panel).toContainText("it is the condition of a covered If");
  await page.getByRole("button", { name: /^arduino.cov, line/ }).click();
  expect(await playground.selectedText(playground.other)).toContain("covers condition");

  await page.getByRole("combobox", { name: "Coverage rules" }).selectOption("none");
  await expect(page.getByRole("radio", { name: "Branches" })).toBeHidden();
  await expect(page.getByRole("row", { name: "lamp = 1" })).toBeVisible();
  await expect(condition).toBeHidden();
});

test("a formula is checked, saved, changed and deleted", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.show("Ranking");
  const menu = page.getByRole("combobox", { name: "Formula" });
  const expression = page.getByRole("textbox", { name: "Expression" });
  await playground.press("New formula");
  await page.getByRole("textbox", { name: "Name" }).fill("d.3");
  await expression.fill("ncf^3 - ncx");
  await expression.press("Enter");
  await expect(page.locator("form mark")).toHaveText("ncx");
  await expectAccessible(page);
  await expression.fill("ncf^3 - ncs");
  await expression.press("Enter");
  await expect(menu).toHaveValue("d.3");
  await expect(page.locator(".working")).toContainText("= 2^3 - 0= 8.0000");

  await playground.press("Edit formula");
  await expression.fill("ncf^4");
  await playground.press("Save");
  await expect(page.getByRole("row", { name: FAULT })).toContainText("16.0000");
  await playground.press("Edit formula");
  await playground.press("Delete");
  await expect(menu.getByRole("option", { name: "d.3" })).toHaveCount(0);
  await expect(page.getByRole("row").nth(1)).toContainText(FAULT);
});

test("the HTML report stands alone, and keeps markup as text", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const name = "</title><img src=x onerror=alert(1)>";
  await playground.write(playground.suite, `test "${name}" { run check "${name}" = "" }`);
  await expect(playground.status).toContainText("1 of 1 tests fail");
  const path = await playground.download("Reports and other files", "Full report (HTML)");
  await page.goto(pathToFileURL(path).href);
  await expect(page.locator("summary")).toContainText(name);
  await expect(page.locator("img, script")).toHaveCount(0);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page, "html");
  }
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});
