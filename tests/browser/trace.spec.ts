import { expect, type Page } from "@playwright/test";
import { test } from "./playground.ts";

/** The row of a value in the state. */
function value(page: Page, name: string) {
  const header = page.getByRole("rowheader", { name, exact: true });
  return page.getByRole("region", { name: "State" }).getByRole("row").filter({ has: header });
}

async function ask(page: Page, query: string): Promise<void> {
  await page.getByRole("textbox", { name: "Query at this step" }).fill(query);
  await page.keyboard.press("Enter");
}

test("a failing test opens at its failure, and leads back to the fault", async ({
  page,
  playground,
}) => {
  await playground.open("fsm/turnstile");
  await playground.show("Trace");
  await expect(playground.selectedRow).toContainText("expected State Locked, got State Free");
  await ask(page, "currentState.outgoingTransitions->size() + consumedString.size()");
  const console = page.getByRole("region", { name: "Console" });
  await expect(console.locator(".after")).toHaveText("4");

  await playground.press("Go to the last change of producedString");
  await expect(value(page, "producedString")).toContainText('"unlock;turn;"was "unlock;"');
  await page.keyboard.press("ArrowLeft");
  await expect(playground.selectedRow).toContainText("Transition pass");
  await expect(console.locator(".after")).toHaveText("3");
  await expect(page.getByRole("slider", { name: "Step" })).toHaveAttribute(
    "aria-valuetext",
    "Step 6 of 6",
  );
  expect(await playground.selectedText(playground.model)).toBe('pass: on "p" / "turn;" -> Free');

  await ask(page, "curentState");
  await expect(console).toContainText("did you mean currentState?");
  await page.getByRole("slider", { name: "Step" }).fill("0");
  await expect(value(page, "producedString")).toContainText("null");
  await playground.press("Play");
  await expect(playground.selectedRow).toContainText("initialize");
  await playground.press("Pause");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("a program is stepped both ways, with breakpoints and output", async ({
  page,
  playground,
}) => {
  await playground.open("minijava/factorial");
  await playground.show("Trace");
  await page.getByRole("combobox", { name: "Test to trace" }).selectOption("4");
  await expect(playground.selectedRow).toContainText("run");
  await playground.line(playground.model, "return 1;").click({ position: { x: 80, y: 8 } });
  await playground.press("Breakpoint");
  await expect(page.getByRole("list", { name: "Breakpoints" })).toContainText("return 1;");

  await page.keyboard.press("c");
  await expect(value(page, "n").locator(".value")).toContainText(["1", "2", "3", "3"]);
  await page.keyboard.press("c");
  await expect(value(page, "n")).toHaveCount(5);
  await page.keyboard.press("Shift+C");
  await expect(value(page, "n")).toHaveCount(4);
  await page.keyboard.press("Shift+U");
  await expect(playground.selectedRow).toContainText("if (n <= 1)");
  await page.keyboard.press("o");
  await expect(playground.selectedRow).toContainText("n++");

  await page.getByRole("button", { name: /^4! = 24 step \d+/ }).click();
  await expect(playground.selectedRow).toContainText("prints4! = 24");
  await expect(value(page, "n").locator(".value")).toHaveText("4");
});

test("any step of a long trace is reached", async ({ page, playground }) => {
  await playground.open("minijava/factorial");
  await playground.write(playground.suite, 'test "long" { run }');
  const loop = "int i = 0; while (i < 20000) { i++; }";
  await playground.write(playground.model, `class A { static void main(String[] a) { ${loop} } }`);
  await expect(playground.panel).toContainText("40,003 steps");
  await playground.show("Trace");
  const slider = page.getByRole("slider", { name: "Step" });
  for (const round of [19_000, 7]) {
    // Five entries come before the loop, and each round has two steps and a change.
    await slider.fill(String(6 + 3 * round));
    await expect(page.locator(".debugger")).toHaveAttribute("aria-busy", "false");
    await expect(value(page, "i").locator("code")).toHaveText(String(round));
    await expect(value(page, "i")).toBeInViewport();
    await expect(playground.selectedRow).toBeInViewport();
  }
  await page.getByRole("grid").evaluate((grid) => grid.scrollTo(0, 30 * (5 + 3 * 5000)));
  await expect(page.getByRole("grid")).toContainText("i:50005001");
});

test("a counter that only ALE declares is checked, shown and rewound", async ({
  page,
  playground,
}) => {
  await playground.open("bpmn/lending");
  await playground.write(playground.suite, 'test "twice" { run run check runs = 2 }');
  await expect(playground.status).toContainText("passes");
  await playground.show("Trace");
  await playground.press("Continue");
  const runs = value(page, "runs").locator(".value");
  await expect(runs).toHaveText("2");
  await playground.press("Go to the last change of runs");
  await expect(runs).toHaveText("2was 1");
  await playground.press("Step back");
  await expect(runs).toHaveText("1");
});
