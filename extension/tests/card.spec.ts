// The dot and the card.

import { expect, type Locator } from "@playwright/test";
import { expectAccessible } from "prompthone-web/tests/support/accessibility.ts";
import { showAllQuestions } from "prompthone-web/tests/support/card.ts";
import { EXAMPLES } from "prompthone-web/src/page/examples.ts";
import { rewriteOf } from "prompthone-web/tests/support/servers.ts";

import type { Chat } from "./support/chat.ts";
import { DRAFT, test } from "./support/test.ts";

const VAGUE = "Could you please write a function for that stuff and test it?";

async function boxOf(locator: Locator) {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRect);
}

/** Both are wholly in the window, the dot is near the composer, and neither touches what is to be avoided. */
async function expectWellPlaced({ page, dot, card }: Chat, avoided = "#composer") {
  await expect(async () => {
    const [other, composer] = [await boxOf(page.locator(avoided)), await boxOf(page.locator("#composer"))];
    for (const part of [dot, card]) {
      await expect(part).toBeInViewport({ ratio: 0.99, timeout: 1000 });
      const { top, bottom } = await boxOf(part);
      expect(bottom <= other.top || top >= other.bottom).toBe(true);
    }
    const { top, bottom } = await boxOf(dot);
    expect(Math.max(composer.top - bottom, top - composer.bottom)).toBeLessThan(20);
  }).toPass({ timeout: 30_000 });
}

test("the card shows the intent, scores, references, questions and diff", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(VAGUE);
  await expect(chat.dot).toHaveAccessibleName(`Prompt score: ${await chat.dot.innerText()} out of 5`);
  await expect(chat.dot).toHaveText(/^\d\.\d$/);
  await expect(chat.card).toContainText("Coding");
  for (const name of ["Specificity", "Context", "Format"])
    await expect(chat.card.getByRole("meter", { name })).toBeVisible();
  await expect(chat.card.locator("mark")).toHaveText(["stuff"]);
  await showAllQuestions(chat.card);
  await expect(chat.card.getByRole("group", { name: "Which programming language?" })).toBeVisible();
  await expect(chat.card.locator("del").first()).toHaveText("Could you please write");
  await expect(chat.card.locator("ins.reworded").first()).toHaveText("Write");
  await expect(chat.card.locator(".tokens")).toHaveText("13 → 10 tokens");
  await expect(chat.button("Undo")).toBeDisabled();
  await expectAccessible(chat.page, "prompthone-coach");
});

test("answers update the rewrite and can be changed, and Copy copies it", async ({ chrome }) => {
  await chrome.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  const diff = chat.card.locator(".diff");
  await chat.answer("Go");
  await expect(diff).toContainText("Go");
  await chat.answer("Rust");
  await expect(diff).toContainText("Rust");
  await expect(diff).not.toContainText("Go");
  await chat.button("Copy").click();
  await expect(chat.status).toHaveText("Copied.");
  expect(await chat.page.evaluate(() => navigator.clipboard.readText())).toBe(rewriteOf(DRAFT, { language: "Rust" }));
  // No click took the caret away.
  await expect(chat.editor).toBeFocused();
  expect(await chat.state()).toBe(DRAFT);
});

test("a click outside closes it, but not one in the editor", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  await chat.editor.click();
  await expect(chat.card).toBeVisible();
  await chat.page.mouse.click(5, 5);
  await expect(chat.card).toBeHidden();
});

test("an addition that goes first is told apart from the rewording after it", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach("Could you please write a function to sort this list:");
  await chat.answer("a browser");
  await expect(chat.card.locator("ins.added")).toHaveText(["Runtime: a browser"]);
  await expect(chat.card.locator("ins.reworded").first()).toHaveText("Write");
});

test("Copy works where the site forbids the clipboard API", async ({ chrome }) => {
  await chrome.context.grantPermissions(["clipboard-read"]);
  const chat = await chrome.chat();
  await chat.inContentScript(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await chat.coach("Could you please name a bird?");
  await chat.button("Copy").click();
  await expect(chat.status).toHaveText("Copied.");
  expect(await chat.page.evaluate(() => navigator.clipboard.readText())).toBe("Name a bird.");
});

test("it works by keyboard alone, and the site sees none of the keys", async ({ chrome }) => {
  const chat = await chrome.chat();
  const { keyboard } = chat.page;
  await chat.type(DRAFT);
  // A test cannot press the browser's own shortcuts.
  await chrome.inWorker(
    "chrome.tabs.query({ active: true }).then(([tab]) => chrome.commands.onCommand.dispatch('open-card', tab))",
  );
  await expect(chat.card).toBeFocused();
  await showAllQuestions(chat.card);
  await chat.button("Python").press("Space");
  await expect(chat.card.locator(".diff")).toContainText("Python");
  await expect(chat.button("Python")).toBeFocused();

  for (const key of ["Tab", "Tab", "Tab", "Tab", "Z", "i", "g", "Enter"]) await keyboard.press(key);
  await expect(chat.card.locator(".diff")).toContainText("Zig");
  await keyboard.press("Escape");
  await expect(chat.card).toBeHidden();
  await expect(chat.editor).toBeFocused();
  expect(await chat.page.evaluate(() => window.chat.shortcuts)).toEqual([]);

  for (const key of ["Tab", "Tab", "Enter"]) await keyboard.press(key);
  await expect(chat.card).toBeFocused();
  for (const key of ["Tab", "Tab"]) await keyboard.press(key);
  await expect(chat.button("Apply")).toBeFocused();
  await keyboard.press("Enter");
  await expect(chat.editor).toBeFocused();
  await expect(chat.status).toContainText("Applied");
  expect([await chat.state(), await chat.sent()]).toEqual([rewriteOf(DRAFT, { language: "Zig" }), []]);
});

test("it keeps clear of the composer as that grows, scrolls and moves", async ({ chrome }) => {
  const chat = await chrome.chat();
  const style = (selector: string, css: string) =>
    chat.page.locator(selector).evaluate((element, css) => (element.style.cssText = css), css);
  await chat.coach(VAGUE);
  await expectWellPlaced(chat);
  await chat.type("\nOne more line.".repeat(14));
  await expectWellPlaced(chat);
  await chat.page.setViewportSize({ width: 340, height: 600 });
  await expectWellPlaced(chat);
  await style("main", "justify-content: start");
  await expectWellPlaced(chat);
  await style("#place", "height: 520px; max-height: none");
  await expectWellPlaced(chat, "#send");
  await expect(chat.button("Apply")).toBeInViewport();
});

test("it follows the site's theme, not the system's, and hides behind the site's dialogs", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  await expect(chat.card).toHaveCSS("color-scheme", "light");
  await chat.page.evaluate(() => (document.documentElement.style.colorScheme = "dark"));
  await expect(chat.card).toHaveCSS("color-scheme", "dark");
  await chat.page.evaluate(() => document.body.appendChild(document.createElement("dialog")).showModal());
  await expect(chat.dot).toBeHidden();
  await chat.page.keyboard.press("Escape");
  await expect(chat.dot).toBeVisible();
});

test("a box inside a modal dialog gets a dot and a card that work", async ({ chrome }) => {
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  await chat.page.locator("#composer").evaluate((composer) => {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    // As the dialogs of many libraries do, it clips what is inside.
    dialog.style.cssText = "width: 500px; overflow: hidden; transform: translateY(200px)";
    dialog.append(composer);
    dialog.showModal();
  });
  await chat.coach(DRAFT);
  await expectWellPlaced(chat);
  await chat.button("Apply").click();
  await expect.poll(() => chat.state()).toBe(rewriteOf(DRAFT));
  await chat.page.keyboard.press("Escape");
  await expect(chat.card).toBeHidden();
  await expect(chat.editor).toBeVisible();
});

test("a draft that is ready gets a plain dot, and a weak one a dot that is not red", async ({ chrome }) => {
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  const colour = () => chat.dot.evaluate((dot) => getComputedStyle(dot, "::before").backgroundColor);
  await chat.coach(EXAMPLES.en.sharp);
  await expect(chat.dot).toHaveAccessibleName("Prompt coach: Fine as it is");
  await expect(chat.dot).toBeEmpty();
  await expect(chat.card.getByRole("heading", { level: 2 })).toHaveText("Fine as it is");
  await expectAccessible(chat.page, "prompthone-coach");

  await chat.editor.fill(DRAFT);
  await chat.pause();
  await expect.poll(colour).toBe("rgb(75, 65, 221)");
});

test("in a low window the rewrite can be read above Apply, and typing closes the card", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.page.setViewportSize({ width: 683, height: 312 });
  await chat.page.locator("main").evaluate((main) => (main.style.justifyContent = "center"));
  await chat.coach(DRAFT);
  await chat.expectReadable();
  await chat.page.keyboard.type(" Soon");
  await expect(chat.card).toBeHidden();
});

test("a site's styles do not reach it", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  const before = await boxOf(chat.card);
  await chat.page.addStyleTag({ url: "/hostile.css" });
  expect(await boxOf(chat.card)).toEqual(before);
  await expect(chat.card).toHaveCSS("letter-spacing", "normal");
});

test("markup in a prompt, an answer or a model's rewrite stays text", async ({ chrome, serve, provider }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await chrome.connect((await serve({ provider })).url);
  const chat = await chrome.chat();
  await chat.coach(`Could you please write a poem about ${markup}`);
  await expect(chat.card.locator(".diff")).toContainText(markup);
  (await provider.call(0)).reply(`Write a poem about ${markup}\nKeep it short.`);
  await expect(chat.card.locator(".diff")).toContainText(`${markup}\nKeep it short.`);
  await chat.card.getByRole("textbox").first().fill('"><u>long</u>');
  await chat.page.keyboard.press("Enter");
  await expect(chat.card.locator(".diff")).toContainText('"><u>long</u>');
  await chat.button("Apply").click();
  await expect(chat.editor).toContainText('"><u>long</u>');
  await expect(chat.page.locator("img, u")).toHaveCount(0);
});

test.describe("in a Turkish browser", () => {
  test.use({ locale: "tr-TR" });

  test("it speaks Turkish, and marks the right words after Turkish letters and emoji", async ({ chrome }) => {
    const chat = await chrome.chat("https://gemini.google.com/");
    await chat.coach("🙂🙂 Lütfen şunu düzelt ve onu İngilizceye çevir");
    await expect(chat.dot).toHaveAccessibleName(/^İstem puanı: 5 üzerinden \d,\d$/);
    await expect(chat.card.locator("mark")).toHaveText(["şunu", "onu"]);
    await chat.button("Uygula").click();
    await expect(chat.status).toHaveText("Uygulandı. Hiçbir şey gönderilmedi.");
    expect(await chat.state()).toMatch(/^🙂🙂 [Şş]unu düzelt ve onu İngilizceye çevir$/u);
  });
});
