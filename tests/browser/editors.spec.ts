// Completion, hover, definitions, editing comfort, marks on the text, and the reference.

import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./playground.ts";

const options = (page: Page) => page.locator(".cm-completionLabel");

/** CodeMirror ignores a key that comes right as its list opens, since it was not meant for that. */
async function accept(page: Page, label: string) {
  const chosen = page.locator(".cm-tooltip-autocomplete [aria-selected] .cm-completionLabel");
  await expect(chosen).toHaveText(label);
  await page.waitForTimeout(100);
  await page.keyboard.press("Enter");
}

const lines = (editor: Locator) => editor.locator(".cm-line").allTextContents();

test("a test is written from completions, with its brackets and indentation", async ({
  page,
  playground,
}) => {
  await playground.open("arduino/alarm");
  await playground.write(playground.suite, "// é😀\n");
  await page.keyboard.type('test "a" {\nsen');
  await accept(page, "send");
  await expect(options(page)).toContainText(["button_pressed", "IRSensor_detected"]);
  await page.keyboard.type("button_p");
  await accept(page, "button_pressed");
  await page.keyboard.press("Tab");
  await page.keyboard.type("\ncheck lampPin.le");
  await accept(page, "level");
  await page.keyboard.type(" = 1\nreset");
  await expect(options(page).first()).toHaveText("reset");
  await page.keyboard.type("\nx");
  await page.keyboard.press("ControlOrMeta+/");
  expect(await lines(playground.suite)).toEqual([
    "// é😀",
    'test "a" {',
    "  send button_pressed(button1)",
    "  check lampPin.level = 1",
    "  reset",
    "  // x",
    "}",
  ]);
  await expect(playground.status).toContainText("pass");
});

test("a model with errors offers the names in scope", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.write(playground.model, 'machine M {\n  stat X\n  state B\n  state A { on "é" ');
  await page.keyboard.type("-> ");
  await expect(options(page)).toHaveText(["B", "A"]);
  await accept(page, "B");
  await expect(playground.line(playground.model, "state A")).toHaveText(/-> B$/);
});

test("hover explains a word, and F12 and a click lead to its definition", async ({
  page,
  playground,
}) => {
  await playground.open("arduino/alarm");
  const suite = "test t {\n  send button_pressed(button1)\n  check lampPin.level = 1 }";
  await playground.write(playground.suite, suite);
  await playground.settled();
  for (const _ of "l = 1 }") await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ControlOrMeta+i");
  await expect(page.getByRole("tooltip")).toContainText("What changes as a sketch runs.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  for (const _ of "n.leve") await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F12");
  await expect(playground.model).toBeFocused();
  expect(await playground.selectedText(playground.model)).toBe("lampPin");

  const event = playground.suite.getByText("button_pressed", { exact: true }).first();
  await event.hover();
  await expect(page.getByRole("tooltip")).toContainText("(button: PushButton)");
  await event.click({ modifiers: ["ControlOrMeta"] });
  const file = page.getByRole("textbox", { name: "Language file" });
  await expect(file).toBeFocused();
  await page.keyboard.type("x");
  expect(await playground.selectedText(file)).toBe("button_pressed");
  await expect(file.locator(".token-keyword", { hasText: "accepted" }).first()).toBeVisible();
});

test("undo still works in a file that was left for another", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  await playground.model.press("ControlOrMeta+Home");
  await page.keyboard.insertText("// mine\n");
  await playground.settled();
  await page.evaluate(() => {
    location.hash = "#example=fsm/turnstile";
  });
  await expect(playground.model).toContainText("machine");
  await page.goBack();
  await expect(playground.model).toContainText("// mine");
  await playground.model.press("ControlOrMeta+z");
  await expect(playground.model).not.toContainText("// mine");
});

test("suspects, gaps and the selection are marked on their text", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.write(
    playground.model,
    'machine M { initial A\n  state A { on "é" -> A on "b" -> A }\n}',
  );
  await playground.write(
    playground.suite,
    'test t { set unprocessedString = "b" run check false }',
  );
  await playground.settled();
  const text = async (within: Locator, kind: string) =>
    (await within.locator(`.span-${kind}`).allTextContents()).join("");
  await expect.poll(() => text(playground.model, "uncovered")).toBe('on "é" -> A');
  expect(await text(playground.model, "suspect")).toContain('on "b" -> A');
  expect(await text(playground.suite, "failing")).toBe("check false");
  await playground.model.getByText('"é"').hover();
  await expect(page.getByRole("tooltip")).toContainText("No test covers this Transition.");
  await playground.model.getByText('"b"').click();
  await expect.poll(() => text(playground.model, "selected")).toBe('on "b" -> A');
  await expect(playground.suite.locator(".span-selected")).toHaveCount(0);
});

test("the reference inserts snippets, and works by keyboard", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  const button = page.getByRole("button", { name: "Reference" });
  const reference = page.getByRole("dialog", { name: "Reference" });
  await button.press("Enter");
  await expect(reference.locator("summary")).toContainText(["Model", "Events", "Keyboard"]);
  await reference.getByText("Model", { exact: true }).evaluate((it: HTMLElement) => it.click());
  const axe = await new AxeBuilder({ page }).include(".reference").analyze();
  expect(axe.violations).toEqual([]);
  await page.keyboard.press("Tab");
  await page.keyboard.type("test");
  await reference.getByRole("button", { name: /^Insert test/ }).click();
  await page.keyboard.type("mine");
  await page.keyboard.press("Tab");
  await reference.getByRole("searchbox").fill("released");
  await reference.getByRole("button", { name: /^Insert/ }).press("Enter");
  await expect(playground.suite).toBeFocused();
  const test = ['test "mine" {', "  send button_released(button1)", "}"];
  expect((await lines(playground.suite)).slice(-3)).toEqual(test);
  await expect(playground.status).toContainText("of 5 tests");
  await reference.getByRole("searchbox").press("Escape");
  await expect(reference).toHaveCount(0);
  await expect(button).toBeFocused();
});
