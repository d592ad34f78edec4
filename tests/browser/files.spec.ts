import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const CLI = resolve("target/debug/tracelight");
const TURNSTILE = "languages/fsm/examples/turnstile";
const model = readFileSync(`${TURNSTILE}/turnstile.fsm`, "utf8");

test("a download runs on the command line, and opens again", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.write(playground.model, model.replace('"turn;" -> Free', '"turn;" -> Locked'));
  const zip = await playground.download("Download");
  const folder = test.info().outputPath("lab");
  execFileSync("unzip", ["-q", zip, "-d", folder]);
  const report = execFileSync(CLI, ["test", folder, "--format", "json"]);
  expect(JSON.parse(report.toString())).toMatchObject({ passed: 5, failed: 0 });

  const written = `${folder}/junit.xml`;
  execFileSync(CLI, ["test", "--report", "junit=junit.xml"], {
    cwd: folder,
  });
  const junit = await playground.download("Reports and other files", "Verdicts (JUnit XML)");
  expect(readFileSync(junit, "utf8")).toBe(readFileSync(written, "utf8"));

  await playground.open("fsm/parity");
  await page.locator("#files").setInputFiles(zip);
  await expect(playground.status).toContainText("All 5 tests pass");
});

test("every item of the download menu gives a file", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const titles = await page.locator("#download-menu button").allTextContents();
  expect(titles.length).toBeGreaterThan(10);
  for (const title of titles.filter((it) => it !== "Archive")) {
    const file = await playground.download("Reports and other files", title);
    expect(readFileSync(file).length, title).toBeGreaterThan(100);
  }
});

test("a folder opens, with a choice of models", async ({ page, playground }) => {
  const folder = test.info().outputPath("été 1");
  mkdirSync(`${folder}/mended`, { recursive: true });
  cpSync(`${TURNSTILE}/turnstile.tdl`, `${folder}/gate.tdl`);
  const windows = `\ufeff// é😀\n${model}`.replaceAll("\n", "\r\n");
  writeFileSync(`${folder}/gate.fsm`, Buffer.from(windows, "utf16le"));
  writeFileSync(`${folder}/mended/gate.fsm`, model.replace('"turn;" -> Free', '"turn;" -> Locked'));
  writeFileSync(`${folder}/photo.png`, Buffer.from([137, 0, 0]));
  await playground.open("fsm/parity");
  await page.locator("#folder").setInputFiles(folder);
  await expect(playground.status).toHaveText(/^2 of 5 tests fail.*line 13/);
  await expect(page.getByRole("note")).toContainText(/There are 2 models.*photo\.png/);
  await playground.status.getByRole("button").click();
  expect(await playground.selectedText(playground.model)).toBe('pass: on "p" / "turn;" -> Free');

  await page.getByRole("combobox", { name: "Model file" }).selectOption("mended/gate.fsm");
  await expect(playground.status).toContainText("All 5 tests pass");
  await page.reload();
  await expect(playground.model).toContainText('"turn;" -> Locked');
});

test("a dropped suite joins the open model", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['test "dropped" { run }'], "more.tdl"));
    return data;
  });
  await playground.model.dispatchEvent("drop", { dataTransfer });
  await expect(playground.status).toContainText("The test passes");
  await page.getByRole("combobox", { name: "Suite file" }).selectOption("turnstile.tdl");
  await expect(playground.status).toContainText("2 of 5 tests fail");
});

test("the model switches to XMI and back, and keeps its comments", async ({ playground }) => {
  await playground.open("fsm/turnstile");
  await playground.press("XMI");
  await expect(playground.status).toHaveText(/^2 of 5 tests fail.*name="pass"/);
  await playground.press("Text");
  await expect(playground.model).toContainText("// One coin");
  await expect(playground.menu).toHaveValue("example=fsm/turnstile");
});

test("a built-in language is edited, and the tests rerun", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.show("Language");
  await page.getByRole("combobox", { name: "Other file" }).selectOption({ label: "fsm.grammar" });
  await playground.press("Edit a copy");
  const grammar = readFileSync("languages/fsm/fsm.grammar", "utf8");
  await playground.write(playground.other, grammar.replace(/(["'])initial\1/, "$1begin$1"));
  await expect(playground.status).toContainText("to fix");
  await playground.show("Model");
  await playground.write(playground.model, model.replace("initial", "begin"));
  await expect(playground.status).toHaveText(/^2 of 5 tests fail/);
});

test("a new model starts with a test that passes", async ({ playground }) => {
  await playground.open("arduino/alarm");
  await playground.press("More ways to start");
  await playground.press("New model");
  await expect(playground.status).toContainText("The test passes");
  await expect(playground.model).toContainText("sketch mine");
});

test("a new language has tests, a ranking and a diagram at once", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await playground.press("More ways to start");
  await playground.press("New language");
  await expect(playground.status).toHaveText(/^All \d+ tests pass · coverage \d+ %/);
  await playground.write(playground.suite, 'test "wrong" { run check false }');
  await expect(playground.status).toContainText("most suspicious");
  await playground.show("Diagram");
  await expect(page.locator("#side svg text").first()).toBeVisible();
});

test("a bare metamodel gets the start of a language", async ({ page, playground }) => {
  await playground.open("fsm/turnstile");
  await page
    .locator("#files")
    .setInputFiles(["tests/ledger/ledger.ecore", "tests/ledger/family.xmi"]);
  await expect(page.getByRole("note")).toContainText(/no semantics.*ledger\.ale/);
  await expect(playground.status).toContainText("The test passes");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText("@step");
});
