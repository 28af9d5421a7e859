// Drafts with links, lists, code and mentions, through the card and the real engine.

import { expect } from "@playwright/test";

import type { Chat } from "./support/chat.ts";
import { test } from "./support/test.ts";

const TIPTAP = "https://claude.ai/";
const MENTION = '<span data-type="mention" data-id="ada"></span>';
const RICH_EDITORS = {
  ProseMirror: "https://chatgpt.com/",
  Tiptap: TIPTAP,
  Quill: "https://gemini.google.com/",
  Lexical: "https://www.perplexity.ai/rich",
  "A bare contenteditable": "https://claude.ai/bare",
};

const html = async (chat: Chat) => (await chat.page.evaluate(() => window.chat.composer.html?.())) ?? "";

async function apply(chat: Chat): Promise<void> {
  await chat.button("Apply").click();
  await expect(chat.status).toHaveText("Applied. Nothing was sent.");
}

async function expectUndoGives(chat: Chat, content: unknown): Promise<void> {
  await chat.button("Undo").click();
  await expect(chat.status).toHaveText("Your draft is back.");
  expect([await chat.content(), await chat.sent()]).toEqual([content, []]);
}

for (const [name, url] of Object.entries(RICH_EDITORS)) {
  test(`${name}: Copy, Apply and Undo keep a link`, async ({ chrome }) => {
    await chrome.context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const chat = await chrome.chat(url);
    const before = await chat.coachHtml(
      '<p>Could you please summarize the <a href="https://example.com/pricing">pricing</a> page for me?</p>',
    );
    await chat.button("Copy").click();
    await expect(chat.status).toHaveText("Copied.");
    expect(await chat.page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^Summarize the \[pricing\]\(https:\/\/example\.com\/pricing\) page/,
    );
    await apply(chat);
    expect(await chat.state()).toMatch(/^Summarize the pricing page/);
    expect(JSON.stringify(await chat.content())).toContain("https://example.com/pricing");
    await expectUndoGives(chat, before);
  });
}

test("a mention, a list and code stay through Apply and Undo", async ({ chrome }) => {
  const chat = await chrome.chat(TIPTAP);
  // The whole draft is ready, so the answer is given to its start.
  await chat.coach("Could you please write a function to sort users?");
  await chat.answer("a browser");
  await chat.dot.click();
  const content = await chat.coachHtml(
    `<p>Could you please write a function for ${MENTION} to sort <code>users</code>?</p>
     <ul><li>Please keep the order <strong>stable</strong>.</li><li>Do not add dependencies.</li></ul>
     <pre><code>// please keep\n\nsort(users);</code></pre><p>Then call <code>save</code></p>`,
  );
  const before = await html(chat);
  await expect(chat.card.locator(".diff")).toContainText("browser");
  await apply(chat);
  const after = before.replace("Could you please write", "Write").replace("?", ".").replace("Please keep", "Keep");
  expect(await html(chat)).toBe(`${after}<p></p><p>Runtime: a browser</p>`);
  await expectUndoGives(chat, content);
});

for (const last of ["<strong>users</strong>", "<code>users</code>", "<u>users</u>", "users of example.org"]) {
  test(`an answer's line is plain after ${last}`, async ({ chrome }) => {
    const chat = await chrome.chat(TIPTAP);
    const before = await chat.coachHtml(`<p>Please write a function to sort ${last}</p>`);
    await chat.answer("a browser");
    await apply(chat);
    expect(await html(chat)).toBe(`<p>Write a function to sort ${last}</p><p></p><p>Runtime: a browser</p>`);
    await expectUndoGives(chat, before);
  });
}

const DECLINED = {
  "turn a mention into plain text": [
    `<p>For ${MENTION}, write a short poem about the rain.</p>`,
    "Write a short poem about the rain for @ada.",
  ],
  "change a list": [
    "<p>Write a poem about rain.</p><ul><li>Use four lines.</li><li>Avoid rhyme.</li></ul>",
    "Write a poem about rain.\n\n1. Use four lines.\n2. Avoid rhyme.",
  ],
} as const;

for (const [change, [draft, rewrite]] of Object.entries(DECLINED)) {
  test(`Apply declines a rewrite that would ${change}`, async ({ chrome, serve, provider }) => {
    await chrome.connect((await serve({ provider })).url);
    const chat = await chrome.chat(TIPTAP);
    const before = await chat.coachHtml(draft);
    (await provider.call(0)).reply(rewrite);
    await expect(chat.card).toContainText("mock/small");
    await chat.button("Apply").click();
    await expect(chat.status).toHaveText("This draft cannot be replaced safely. Use Copy.");
    expect(await chat.content()).toEqual(before);
  });
}

test("Apply declines in an editor that would not read the change", async ({ chrome }) => {
  const chat = await chrome.chat("https://claude.ai/bare");
  await chat.editor.evaluate((editor) => editor.setAttribute("data-slate-editor", "true"));
  const before = await chat.coachHtml("<p>Could you please name a bird?</p>");
  await chat.button("Apply").click();
  await expect(chat.status).toContainText("Use Copy");
  expect(await chat.content()).toEqual(before);
});

test("Apply declines a draft that ProseMirror would not read back as it is", async ({ chrome }) => {
  const chat = await chrome.chat(TIPTAP);
  await chat.type("Could you please write a poem?");
  await chat.page.evaluate(
    "document.querySelector('.tiptap').editor.commands.insertContent({ type: 'text', text: '\\nKeep it short.' })",
  );
  await chat.coach("");
  await chat.button("Apply").click();
  await expect(chat.status).toContainText("Use Copy");
  expect(await html(chat)).toBe("<p>Could you please write a poem?\nKeep it short.</p>");
});

test("Undo leaves alone formatting that was added since", async ({ chrome }) => {
  const chat = await chrome.chat(TIPTAP);
  await chat.coach("Could you please name a bird?");
  await apply(chat);
  for (const key of ["ControlOrMeta+A", "ControlOrMeta+U"]) await chat.page.keyboard.press(key);
  await chat.button("Undo").click();
  await expect(chat.status).toContainText("You have typed since");
  expect(await html(chat)).toBe("<p><u>Name a bird.</u></p>");
});
