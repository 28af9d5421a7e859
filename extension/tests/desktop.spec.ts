// A real window, with the browser's own dialog, shortcuts and zoom. It needs Xvfb and xdotool.

import { setTimeout } from "node:timers/promises";

import { test as base, expect } from "@playwright/test";

import { Chat } from "./support/chat.ts";
import { Desktop, HAS_DESKTOP } from "./support/desktop.ts";
import { DRAFT } from "./support/test.ts";

const test = base.extend<{ desktop: Desktop }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async desktop({}, use) {
    const desktop = await Desktop.open();
    await use(desktop);
    await desktop.close();
  },
});

test.skip(!HAS_DESKTOP, "Xvfb or xdotool is not installed");

test("a site that is ticked in the popup is on after Allow, although the dialog closes the popup", async ({
  desktop,
}) => {
  const { browser } = desktop;
  await browser.openPopupOn("Alt+Shift+Y");
  const chat = new Chat(await browser.open("https://chat.example/"));
  const isGranted = () => browser.inWorker(() => chrome.permissions.contains({ origins: ["https://chat.example/*"] }));
  // A test cannot see when the browser's own windows are ready for keys, so it starts over if they were not.
  await expect(async () => {
    for (const keys of ["Escape", "alt+shift+y", "Tab space", "Tab space"]) {
      desktop.press(keys);
      await setTimeout(1500);
    }
    expect(await isGranted()).toBe(true);
  }).toPass();

  await chat.takeOverClock();
  await chat.coach(DRAFT);
  await expect(chat.button("Apply")).toBeEnabled();
});

test("at 200% zoom the shortcut opens a card whose rewrite can be read, and Apply is two Tabs away", async ({
  desktop,
}) => {
  const chat = await desktop.browser.chat();
  await expect(async () => {
    desktop.press("ctrl+0 ctrl+plus ctrl+plus ctrl+plus ctrl+plus ctrl+plus");
    await expect.poll(() => chat.page.evaluate(() => devicePixelRatio), { timeout: 5000 }).toBe(2);
  }).toPass();
  // Where a new chat has it.
  await chat.page.locator("main").evaluate((main) => (main.style.justifyContent = "center"));
  await chat.type(DRAFT);
  desktop.press("alt+shift+h");
  await expect(chat.card).toBeFocused();
  await chat.expectReadable();
  desktop.press("Tab Tab Return");
  await expect(chat.status).toHaveText("Applied. Nothing was sent.");
});
