import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { Ajv } from "ajv";
import schema from "mutation-testing-report-schema/mutation-testing-report-schema.json" with {
  type: "json",
};
import { type Playground, test } from "./playground.ts";

const MODEL = `machine Door {
  initial Shut
  state Shut {
    on "o" / "<img src=x>" -> Open
  }
  state Open {
    on "s" / "bang" -> Shut // Heard by nobody.
  }
}`;

const SUITE = `test "it opens" {
  set unprocessedString = "o"
  run
  check currentState = Open
}
`;

async function open(playground: Playground, model: string): Promise<void> {
  await playground.open("fsm/parity");
  await playground.write(playground.model, model);
  await playground.write(playground.suite, SUITE);
  await playground.show("Tests");
  await expect(playground.panel).toContainText("it opens");
  await playground.settled();
  await playground.show("Mutants");
}

test("a survivor is a diff, and one click adds a test that kills it", async ({ playground }) => {
  const { page, panel } = playground;
  await open(playground, MODEL);
  const add = page.getByRole("button", { name: "Add this test" });
  await expect(add.first()).toBeVisible();
  await expect(panel).toContainText("5 of 16 mutants killed");
  await expect(panel.locator(".diff .added").first()).toContainText("initial Open");
  await expect(panel).toContainText('check producedString = "<img src=x>bang"');
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).include("#panel").analyze()).violations).toEqual([]);
  }
  await add.first().click();
  await expect(playground.suite).toContainText("Records today's behaviour");
  await expect(panel).toContainText("16 of 16 mutants killed");
  await expect(panel).toContainText("No mutant survives");
});

test("the matrix shows each mutant, and the report fits Stryker's schema", async ({
  playground,
}) => {
  const { page, panel } = playground;
  await playground.open("fsm/turnstile");
  await playground.show("Mutants");
  await expect(panel).toContainText("The suite fails on the original model");
  const path = await playground.download("Save the report (Stryker)");
  const report = JSON.parse(readFileSync(path, "utf8"));
  const validate = new Ajv({ validateFormats: false }).compile(schema);
  expect(validate(report), JSON.stringify(validate.errors)).toBe(true);
  const zip = readFileSync(await playground.download("Save the mutants (XMI)"));
  expect(zip.includes("mutants/initial/Output1.model")).toBe(true);

  await page.getByRole("radio", { name: "Kill matrix" }).check();
  await page.getByRole("grid").press("ArrowDown");
  await expect(playground.selectedRow).toContainText("initialState is Free instead of Locked");
  await expect(playground.selectedRow.getByRole("img", { name: "kills it" }).first()).toBeVisible();
  await expect(panel.locator(".diff .added")).toContainText("initial Free");
  expect((await new AxeBuilder({ page }).include("#panel").analyze()).violations).toEqual([]);
});

test("long work shows its progress, stops and goes on", async ({ playground }) => {
  const { page, panel } = playground;
  const states = Array.from({ length: 40 }, (_, n) => `state S${n} { on "x" -> S${n} }\n`);
  await open(playground, MODEL.replace("  state Open", `${states.join("")}  state Open`));
  await expect(panel).toContainText(/Trying [1-9][\d,]* of 2,000/);
  await panel.getByRole("button", { name: "Stop" }).click();
  await expect(panel).toContainText("random sample");
  const progress = page.getByRole("progressbar", { name: "Mutation analysis" });
  const stopped = Number(await progress.getAttribute("value"));
  await expect(panel).toContainText(`Stopped at ${stopped.toLocaleString("en")} of 2,000`);
  await panel.getByRole("button", { name: "Go on" }).click();
  await expect(progress).not.toHaveAttribute("value", String(stopped));
});
