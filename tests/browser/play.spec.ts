import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("events are sent by hand, undone, and kept as a test", async ({ page, playground }) => {
  await playground.open("arduino/alarm");
  await playground.show("Play");
  const log = page.getByRole("log", { name: "What happened" });
  const lamp = page.getByRole("textbox", { name: "lampPin.level" });
  await playground.press("button_pressed");
  await expect(log).toContainText("pin_level_changed(lampPin(level = 1))");
  await expect(page.getByRole("row").filter({ has: lamp })).toContainText("was 0");
  await playground.press("button_released");
  await expect(lamp).toHaveValue("0");
  await playground.press("Undo");
  await expect(lamp).toHaveValue("1");

  await playground.press("Keep as a test");
  await expect(playground.status).toContainText("2 of 5 tests fail");
  await expect(playground.suite).toContainText(/played by hand.*expect pin_level_changed/);

  // The session follows an edit of the model.
  await playground.line(playground.model, "lamp = 1").click();
  await page.keyboard.press("End");
  await page.keyboard.type("5");
  await expect(lamp).toHaveValue("15");
  await playground.press("Restart");
  await expect(log).toContainText("Nothing yet");
});

test("inputs are set in the state, and a mistake is refused", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.show("Play");
  const state = page.getByRole("combobox", { name: "currentState" });
  await state.selectOption("Free");
  await expect(page.getByRole("log")).toContainText("set currentState = Free");
  await page.getByRole("textbox", { name: "unprocessedString" }).fill("c");
  await playground.press("Run the model");
  await expect(page.getByRole("textbox", { name: "producedString" })).toHaveValue('"refund;"');

  await page.getByRole("textbox", { name: "Or type" }).fill("rnu");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("did you mean run?");
  await playground.press("Keep as a test");
  await expect(playground.status).toContainText("2 of 6 tests fail");
  await expect(playground.suite).toContainText('check producedString = "refund;"');
});

test("a verb takes arguments, and an error stops the model", async ({ page, playground }) => {
  await playground.open("minijava/factorial");
  await playground.show("Play");
  await page.getByRole("combobox", { name: "method of call" }).fill("Factorial.compute");
  await page.getByRole("textbox", { name: "arguments of call" }).fill("4");
  await playground.press("call");
  await expect(page.getByRole("textbox", { name: "result" })).toHaveValue("24");
  await page.getByRole("textbox", { name: "arguments of call" }).fill("true");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("arguments do not fit");
  await expect(playground.panel).toContainText("An error has stopped the model");
  await playground.press("Undo");
  await playground.press("Run the model");
  await expect(page.getByRole("log")).toContainText("5! = 120");
});
