// Answering questions: a typed answer costs no click, and answers outlive an edit.

import { expect, type Locator } from "@playwright/test";
import { showAllQuestions } from "prompthone-web/tests/support/card.ts";
import { rewriteOf } from "prompthone-web/tests/support/servers.ts";

import type { Browser } from "./support/browser.ts";
import type { Chat } from "./support/chat.ts";
import { DRAFT, test } from "./support/test.ts";

const ownAnswer = (chat: Chat, choice: string) =>
  chat.card
    .locator("fieldset", { has: chat.page.getByRole("button", { name: choice, exact: true }) })
    .getByRole("textbox");

/** The box under the question about the language holds "Zig", which is not submitted yet. */
async function typeZig(chrome: Browser, draft = DRAFT): Promise<Chat> {
  const chat = await chrome.chat();
  await chat.coach(draft);
  await showAllQuestions(chat.card);
  await ownAnswer(chat, "Rust").pressSequentially("Zig");
  return chat;
}

/** As with a real finger, the typed answer's result arrives while the button is down. */
async function clickSlowly(chat: Chat, target: Locator): Promise<void> {
  const { updates } = await chat.counts();
  await target.hover();
  await chat.page.mouse.down();
  await expect.poll(async () => (await chat.counts()).updates).toBeGreaterThan(updates);
  await chat.page.mouse.up();
}

test("a chip works the first time after a typed answer", async ({ chrome }) => {
  const chat = await typeZig(chrome);
  await clickSlowly(chat, chat.button("a browser"));
  await expect(chat.button("a browser")).toHaveAttribute("aria-pressed", "true");
  await expect(chat.card.locator(".diff")).toContainText(/Zig.*browser/s);
});

test("another box and the Tab key keep the focus after a typed answer", async ({ chrome }) => {
  const chat = await typeZig(chrome);
  await clickSlowly(chat, ownAnswer(chat, "a browser"));
  await chat.page.keyboard.type("a watch");
  await chat.page.keyboard.press("Shift+Tab");
  await expect(chat.card.locator(".diff")).toContainText(/Zig.*watch/s);
  await expect(chat.card.locator("button.chip:focus")).toHaveCount(1);
  expect(await chat.page.evaluate(() => window.chat.shortcuts)).toEqual([]);
});

for (const [name, apply] of Object.entries({
  "a quick click": (chat: Chat) => chat.button("Apply").click(),
  "a slow click": (chat: Chat) => clickSlowly(chat, chat.button("Apply")),
  "Ctrl+Enter": (chat: Chat) => chat.page.keyboard.press("Control+Enter"),
})) {
  test(`${name} applies a typed answer the first time`, async ({ chrome }) => {
    const draft = "Write a function to sort users";
    const chat = await typeZig(chrome, draft);
    await apply(chat);
    await expect.poll(() => chat.state()).toBe(rewriteOf(draft, { language: "Zig" }));
    expect(await chat.sent()).toEqual([]);
  });
}

test("an edit keeps the answers that still apply, and a new request keeps none", async ({ chrome }) => {
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  const [chosen, diff] = [chat.card.locator("[aria-pressed=true]"), chat.card.locator(".diff")];
  const edit = async (text: string) => {
    await chat.editor.fill(text);
    await chat.pause();
  };
  await chat.coach(DRAFT);
  await chat.answer("Rust");
  await chat.answer("a browser");
  await edit(DRAFT.replace("users", "orders"));
  await expect(diff).toContainText("orders");
  await expect(diff).toContainText(/Rust.*browser/s);
  await expect(chosen).toHaveCount(2);

  await edit(DRAFT.replace("a function", "a Python function"));
  await expect(diff).toContainText("Python");
  await expect(chosen).toHaveText(["a browser"]);
  await expect(diff).not.toContainText("Rust");

  await edit("Please implement an LRU cache class");
  await expect(diff).toContainText("LRU");
  await expect(chosen).toHaveCount(0);
});
