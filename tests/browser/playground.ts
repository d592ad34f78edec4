// The built site under a sub-path, and the ways in which the tests use it.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import sirv from "sirv";

const SUB_PATH = "/courses/testing/";

export const TABS = ["Tests", "Trace", "Coverage", "Ranking"] as const;

/** Any test fails if a page logs an error or contacts another origin. */
export const test = base.extend<{ playground: Playground }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const { site, close } = await serve("dist");
      await use(site);
      close();
    },
    { scope: "worker" },
  ],
  playground: async ({ context, page, site }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const { origin } = new URL(request.url());
      const own = new URL(request.serviceWorker()?.url() ?? page.url()).origin;
      if (![own, new URL(site).origin].includes(origin) && !request.isNavigationRequest()) {
        faults.push(request.url());
      }
    });
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
});

export async function serve(folder: string): Promise<{ site: string; close: () => void }> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    return files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
  return { site, close: () => server.close().closeAllConnections() };
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export class Playground {
  readonly status: Locator;
  readonly model: Locator;
  readonly suite: Locator;
  readonly other: Locator;
  readonly menu: Locator;
  readonly panel: Locator;
  readonly selectedRow: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.status = page.getByRole("status");
    this.model = page.getByRole("textbox", { name: "Model", exact: true });
    this.suite = page.getByRole("textbox", { name: "Test suite", exact: true });
    this.other = page.getByRole("textbox", { name: "Language file", exact: true });
    this.menu = page.getByRole("combobox", { name: "Example" });
    this.panel = page.locator("#panel");
    this.selectedRow = page.getByRole("row", { selected: true });
  }

  async open(example: string): Promise<void> {
    await this.page.goto(`${this.site}#example=${example}`);
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.panel).toHaveAttribute("aria-busy", "false");
  }

  async show(
    name: (typeof TABS)[number] | "Play" | "Mutants" | "Model" | "Diagram" | "Language",
  ): Promise<void> {
    await this.page.getByRole("tab", { name, exact: true }).click();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Types a comment at the start of the model. */
  async note(words: string): Promise<void> {
    await this.model.press("ControlOrMeta+Home");
    await this.page.keyboard.insertText(`// ${words}\n`);
  }

  /** Presses the buttons in turn, and gives the path of the file that they download. */
  async download(...buttons: string[]): Promise<string> {
    const started = this.page.waitForEvent("download");
    for (const name of buttons) await this.press(name);
    const download = await started;
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Pastes over all of an editor's text. Chromium takes long to insert many lines as if typed. */
  async write(editor: Locator, text: string): Promise<void> {
    await editor.press("ControlOrMeta+a");
    await editor.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  line(editor: Locator, text: string): Locator {
    return editor.locator(".cm-line", { hasText: text });
  }

  /** What a user would copy from an editor. */
  async selectedText(editor: Locator): Promise<string> {
    await editor.focus();
    return editor.evaluate((element) => {
      const clipboardData = new DataTransfer();
      element.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }
}
