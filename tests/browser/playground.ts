// The built site under a sub-path, and the ways in which the tests use it.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import sirv from "sirv";

const SUB_PATH = "/courses/testing/";

export const TABS = ["Tests", "Trace", "Coverage", "Ranking"] as const;

/** Any test fails if the page logs an error or contacts another origin. */
export const test = base.extend<{ playground: Playground }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const files = sirv("dist");
      const server = createServer((request, response) => {
        if (!request.url?.startsWith(SUB_PATH)) return response.writeHead(404).end();
        request.url = request.url.slice(SUB_PATH.length - 1);
        return files(request, response);
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`);
      server.close();
    },
    { scope: "worker" },
  ],
  playground: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
});

export class Playground {
  readonly status: Locator;
  readonly model: Locator;
  readonly suite: Locator;
  readonly panel: Locator;
  readonly selectedRow: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.status = page.getByRole("status");
    this.model = page.getByRole("textbox", { name: "Model", exact: true });
    this.suite = page.getByRole("textbox", { name: "Test suite", exact: true });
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

  async show(name: (typeof TABS)[number] | "Play" | "Model" | "Diagram" | "Language"): Promise<void> {
    await this.page.getByRole("tab", { name, exact: true }).click();
  }

  /** Replaces all of an editor's text. */
  async write(editor: Locator, text: string): Promise<void> {
    await editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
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
