// Finding the input, and Apply and Undo as each editor's own state has them.

import { expect } from "@playwright/test";
import { rewriteOf } from "prompthone-web/tests/support/servers.ts";

import { Chat } from "./support/chat.ts";
import { DRAFT, test } from "./support/test.ts";

const SITES = {
  "ChatGPT (ProseMirror)": "https://chatgpt.com/",
  "ChatGPT's earlier layout (ProseMirror)": "https://chatgpt.com/earlier",
  "ChatGPT signed out (textarea)": "https://chatgpt.com/signed-out",
  "Claude (Tiptap)": "https://claude.ai/",
  "Gemini (Quill)": "https://gemini.google.com/",
  "Perplexity (Lexical)": "https://www.perplexity.ai/",
};

for (const [name, url] of Object.entries(SITES)) {
  test(`${name}: Apply and Undo keep every line, and send nothing`, async ({ chrome }) => {
    const rest = "\n\nKeep Şükrü 🙂 first.\nKeep  ties &amp; 1 < 2.\n\n\n  sort(users)\n\nDo not add dependencies.";
    const chat = await chrome.chat(url);
    // The whole draft is ready, so the answer is given before the rest is typed.
    await chat.coach(DRAFT);
    await chat.answer("a browser");
    await expect(chat.card.locator(".diff")).toContainText("browser");
    await chat.editor.press("ControlOrMeta+End");
    await chat.type(rest);
    await chat.pause();
    await expect(chat.card.locator(".diff")).toContainText("dependencies");
    await expect(chat.card.locator(".diff")).toContainText("browser");
    await chat.button("Apply").click();
    await expect(chat.status).toHaveText("Applied. Nothing was sent.");
    expect(await chat.state()).toBe(rewriteOf(DRAFT + rest, { runtime: "a browser" }));
    expect(await chat.state()).toContain("Keep  ties &amp; 1 < 2.\n\n\n  sort(users)");

    await chat.button("Undo").click();
    await expect(chat.status).toHaveText("Your draft is back.");
    expect(await chat.state()).toBe(DRAFT + rest);
    await expect(chat.button("a browser")).toHaveAttribute("aria-pressed", "true");
    expect(await chat.sent()).toEqual([]);
  });

  test(`${name}: Undo goes back through every Apply, to the last space`, async ({ chrome }) => {
    const chat = await chrome.chat(url);
    await chat.coach(`${DRAFT} \n`);
    const states = [];
    for (const answer of ["Rust", "a browser"]) {
      states.unshift(await chat.content());
      await chat.answer(answer);
      await expect(chat.card.locator(".diff")).toContainText(answer);
      await chat.button("Apply").click();
      await expect.poll(() => chat.state()).toContain(answer);
    }
    for (const state of states) {
      await chat.button("Undo").click();
      await expect.poll(() => chat.content()).toEqual(state);
      await expect(chat.status).toHaveText("Your draft is back.");
    }
    await expect(chat.button("Undo")).toBeDisabled();
  });

  test(`${name}: real keys bring the dot, sending clears it, and a replaced input is found`, async ({ chrome }) => {
    const chat = await chrome.chat(url);
    // With a second editor in the page, only the selectors can tell which is the chat input.
    const notes = await chat.page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
    await notes.fill(DRAFT);
    expect(await chat.counts()).toMatchObject({ resets: 0 });

    await chat.editor.pressSequentially("write a poem about rain");
    await chat.pause();
    await chat.dot.click();
    await expect(chat.card).toContainText("Writing");
    await chat.page.keyboard.press("Enter");
    await expect(chat.page.locator("prompthone-coach")).toHaveCount(0);
    expect(await chat.sent()).toEqual(["write a poem about rain"]);

    await chat.coach(DRAFT);
    await chat.page.evaluate(() => window.chat.navigate());
    await expect(chat.dot).toBeHidden();
    await chat.coach("Draw an image of a lighthouse");
    await expect(chat.card).toContainText("Image");
  });
}

for (const [name, url] of Object.entries(SITES).slice(2)) {
  test(`${name}: of a long paste, only the words that change are typed`, async ({ chrome }) => {
    await chrome.context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const log = Array.from({ length: 1000 }, (_, at) => `ERROR db.rs:${at} timed out`).join("\n");
    const chat = await chrome.chat(url);
    await chat.type("Could you please explain this log?\n");
    await chat.page.evaluate((log) => navigator.clipboard.writeText(log), log);
    await chat.page.keyboard.press("ControlOrMeta+V");
    await expect.poll(() => chat.state()).toContain(log);
    const draft = await chat.state();
    await chat.coach("");
    await expect(chat.card.locator(".diff")).toContainText("[…]");
    await chat.button("Apply").click();
    await expect(chat.status).toContainText("Applied");
    expect(await chat.state()).toBe(draft.replace(/Could you please explain(.*)\?/, "Explain$1."));
    await chat.button("Undo").click();
    await expect(chat.status).toHaveText("Your draft is back.");
    expect([await chat.state(), await chat.sent()]).toEqual([draft, []]);
  });

  test(`${name}: keys typed during a long Apply follow the draft, in order`, async ({ chrome }) => {
    const lines = Array.from({ length: 220 }, (_, at) => `Please count the sheep in field ${at}.`);
    const chat = await chrome.chat(url);
    await chat.coachHtml(lines.map((line) => `<p>${line}</p>`).join(""));
    await chat.button("Apply").click();
    await chat.page.keyboard.type(" Use a table.");
    await expect.poll(() => chat.state()).toBe(`${lines.join("\n").replaceAll("Please c", "C")} Use a table.`);
  });
}

test("when no selector matches, the focused editor is coached, on the real clock", async ({ chrome }) => {
  const chat = new Chat(await chrome.open("https://claude.ai/redesigned"));
  await chat.waitForSettings();
  await chat.editor.pressSequentially(DRAFT);
  await expect(chat.dot).toBeVisible();
});

test("password fields and other inputs are never watched", async ({ chrome }) => {
  const chat = await chrome.chat("https://claude.ai/redesigned");
  await chat.page.evaluate(() => {
    const add = (tag: string) =>
      document.body.appendChild(Object.assign(document.createElement(tag), { className: "private" }));
    add("input").setAttribute("type", "password");
    add("input");
    add("textarea").setAttribute("autocomplete", "current-password");
    add("textarea").style.setProperty("-webkit-text-security", "disc");
  });
  for (const field of await chat.page.locator(".private").all()) await field.fill("correct horse battery staple");
  expect(await chat.counts()).toMatchObject({ resets: 0 });
  await chat.type(DRAFT);
  expect(await chat.counts()).toMatchObject({ resets: 1 });
});

test("a rewrite that only breaks a line is not taken for Enter", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider })).url);
  const chat = await chrome.chat();
  await chat.coach("Write a poem about rain. Do not use rhyme.");
  (await provider.call(0)).reply("Write a poem about rain.\nDo not use rhyme.");
  await expect(chat.card).toContainText("mock/small");
  await chat.button("Apply").click();
  await expect(chat.status).toContainText("Applied");
  expect([await chat.state(), await chat.sent()]).toEqual(["Write a poem about rain.\nDo not use rhyme.", []]);
});

test("neither Apply nor Undo overwrites text typed since", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  await chat.type(" Use Go.");
  await chat.button("Apply").click();
  await expect(chat.status).toHaveText("You have typed since, so nothing was replaced.");
  expect(await chat.state()).toBe(`${DRAFT} Use Go.`);

  await chat.button("Apply").click();
  await expect(chat.status).toContainText("Applied");
  await chat.type(" Be brief.");
  const typed = await chat.state();
  await chat.button("Undo").click();
  await expect(chat.status).toContainText("You have typed since");
  expect(await chat.state()).toBe(typed);
  expect(typed).toMatch(/^Write a function.*Use Go.*Be brief\.$/s);
});

test("a rewrite that the box has no room for is not cut short", async ({ chrome }) => {
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  await chat.editor.evaluate((box, length) => box.setAttribute("maxlength", String(length)), DRAFT.length);
  await chat.coach(DRAFT);
  await chat.answer("a browser");
  await chat.button("Apply").click();
  await expect(chat.status).toContainText("Use Copy");
  expect(await chat.state()).toBe(DRAFT);
});

test("if Undo cannot write, the draft goes to the clipboard", async ({ chrome }) => {
  await chrome.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  await chat.coach(DRAFT);
  await chat.button("Apply").click();
  await chat.editor.evaluate((box) => box.setAttribute("readonly", ""));
  await chat.button("Undo").click();
  await expect(chat.status).toContainText("it is on the clipboard");
  expect(await chat.page.evaluate(() => navigator.clipboard.readText())).toBe(DRAFT);
});
