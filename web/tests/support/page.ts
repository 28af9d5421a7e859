import { expect, type Page } from "@playwright/test";

import { test as base } from "./servers.ts";

/** Every test also fails on a script error, a breach of the content security policy or a request to elsewhere. */
export const test = base.extend({
  async page({ page }, use) {
    const problems: string[] = [];
    page.on("pageerror", ({ message }) => problems.push(message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && problems.push(message.text()),
    );
    page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && problems.push(request.url()));
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const card = (page: Page) => page.getByRole("region", { name: "Prompt coach" });
