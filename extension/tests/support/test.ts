import { expect } from "@playwright/test";
import { test as base } from "prompthone-web/tests/support/servers.ts";

import { Browser } from "./browser.ts";

/** Each test has a browser of its own, and fails on any uncaught error in a page or a content script. */
export const test = base.extend<{ chrome: Browser }>({
  async chrome({ locale }, use) {
    const chrome = await Browser.launch({ locale });
    const errors: string[] = [];
    chrome.context.on("weberror", (error) => errors.push(error.error().message));
    await use(chrome);
    await chrome.context.close();
    expect(errors).toEqual([]);
  },
});

export const DRAFT = "Could you please write a function to sort users?";
