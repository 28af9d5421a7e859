// From a keystroke to a result: the debounce, the cache and the server.

import { expect } from "@playwright/test";
import { MODEL } from "prompthone-web/tests/support/servers.ts";

import { Chat } from "./support/chat.ts";
import { DRAFT, test } from "./support/test.ts";

const DOGS = "write a blog post about dogs";
const BETTER_DOGS = "Write a blog post about dogs. Keep the tone friendly.";

test("it is idle while the box is empty, and each key resets the one timer", async ({ chrome }) => {
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  await chat.editor.click();
  expect(await chat.counts()).toMatchObject({ timers: 0, resets: 0, requests: 0 });
  await chat.page.keyboard.type("Write a poem about rain");
  expect(await chat.counts()).toMatchObject({ timers: 1, resets: 23, requests: 0 });
  await chat.pause();
  expect(await chat.counts()).toMatchObject({ timers: 0, requests: 1 });
});

test("composing with an IME stops the timer until the text is committed", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.type(DRAFT);
  const devtools = await chrome.context.newCDPSession(chat.page);
  for (const text of ["に", "にほん"]) {
    await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    expect(await chat.counts()).toMatchObject({ timers: 0, requests: 0 });
  }
  await chat.page.keyboard.insertText("日本");
  await chat.pause();
  await expect(chat.dot).toBeVisible();
});

test("nothing runs under 15 characters, or twice for the same prompt", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.type("write a poem 🙂");
  await chat.pause();
  expect(await chat.counts()).toMatchObject({ requests: 0 });

  await chat.type("!");
  await chat.pause();
  await expect(chat.dot).toBeVisible();
  await chat.type("x");
  await chat.page.keyboard.press("Backspace");
  await chat.pause();
  expect(await chat.counts()).toMatchObject({ requests: 1 });

  await chat.page.keyboard.press("Backspace");
  await chat.pause();
  await expect(chat.dot).toBeHidden();
});

test("the engine answers at once, and the model's rewrite follows", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider, token: "open-sesame" })).url, "open-sesame");
  const chat = await chrome.chat();
  await chat.coach(DOGS);
  await expect(chat.card).toContainText("Offline rules · Asking the server…");
  const own = chat.card.getByRole("textbox").first();
  await own.fill("half typed");

  (await provider.call(0)).reply(BETTER_DOGS);
  await expect(chat.card).toContainText(MODEL);
  await expect(chat.card.locator("ins.added")).toHaveText("Keep the tone friendly.");
  await expect(own).toHaveValue("half typed");
});

test("Apply says that nothing was sent, and asks no model", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider })).url);
  const chat = await chrome.chat();
  await chat.coach(DOGS);
  (await provider.call(0)).reply(BETTER_DOGS);
  await expect(chat.card).toContainText(MODEL);
  await chat.button("Apply").click();
  await expect(chat.status).toHaveText("Applied. Nothing was sent.");
  await chat.pause();
  await expect(chat.card.locator(".source")).toHaveText("Offline rules");
  expect(provider.calls).toHaveLength(1);
});

test("a restored draft gets a dot without a key or a click, and goes to no server", async ({
  chrome,
  serve,
  provider,
}) => {
  await chrome.connect((await serve({ provider })).url);
  for (const site of ["https://chatgpt.com/signed-out", "https://claude.ai/"]) {
    const chat = new Chat(await chrome.open(`${site}?draft=${encodeURIComponent(DRAFT)}`));
    await chat.dot.click();
    await expect(chat.card.locator(".source")).toHaveText(/^Offline rules( · cached)?$/);
    await expect(chat.card.locator("del").first()).toContainText("Could you please");
  }
  expect(provider.calls).toEqual([]);
});

test("a newer prompt aborts the request in flight", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider })).url);
  const chat = await chrome.chat();
  await chat.coach(DOGS);
  const first = await provider.call(0);
  await chat.type(" and cats");
  await chat.pause();
  await expect.poll(() => first.isCancelled).toBe(true);
  (await provider.call(1)).reply("Write a blog post about dogs and cats. Keep it short.");
  await expect(chat.card.locator("ins.added")).toHaveText("Keep it short.");
});

test("a slow reply that arrives after more typing is not shown", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider })).url);
  const chat = await chrome.chat();
  await chat.coach(DOGS);
  const call = await provider.call(0);
  await chat.type("!");
  call.reply(BETTER_DOGS);
  await expect.poll(() => chat.counts()).toMatchObject({ updates: 2 });
  await expect(chat.dot).toHaveClass(/stale/);
  await expect(chat.card).not.toContainText(MODEL);
  expect(await chat.state()).toBe(`${DOGS}!`);

  // It was not lost: going back to that draft brings it from the cache.
  await chat.page.keyboard.press("Backspace");
  await chat.pause();
  await expect(chat.card).toContainText(`${MODEL} · tier 1 · cached`);
});

test("the cache outlives the worker, and other answers or settings miss it", async ({ chrome }) => {
  const chat = await chrome.chat();
  const source = chat.card.locator(".source");
  await chat.coach(DRAFT);
  await expect(source).toHaveText("Offline rules");
  await chat.answer("Rust");
  await expect(chat.card.locator(".diff")).toContainText("Rust");
  await expect(source).toHaveText("Offline rules");

  await chrome.stopWorker(chat.page);
  await chat.answer("Rust");
  await expect(source).toHaveText("Offline rules · cached");

  const options = await chrome.open("options.html");
  await options.getByLabel("Gemini").uncheck();
  await expect(source).toHaveText("Offline rules");
  expect(JSON.stringify(await options.evaluate("chrome.storage.local.get(null)"))).not.toContain("sort users");
});

test("a worker that is stopped in mid-request is woken and asks again", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider })).url);
  const chat = await chrome.chat();
  await chat.coach(DOGS);
  await provider.call(0);
  await chrome.stopWorker(chat.page);
  await expect.poll(async () => (await chat.counts()).requests).toBe(2);
  // The server may or may not have dropped the first call by the time that the second request joins it.
  await expect(async () => {
    provider.calls.splice(0).forEach(({ reply }) => reply(BETTER_DOGS));
    expect(await chat.card.textContent()).toContain(MODEL);
  }).toPass();
});

test("with a failing model or a dead server the offline result stays, with a note", async ({
  chrome,
  serve,
  provider,
}) => {
  const hone = await serve({ provider });
  await chrome.connect(hone.url);
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  (await provider.call(0)).fail();
  await expect(chat.status).toHaveText("No model gave a usable rewrite.");

  await hone.stop();
  await chat.answer("Rust");
  await expect(chat.status).toHaveText("The server did not answer.");
  await expect(chat.card.locator(".diff")).toContainText("Rust");
  await expect(chat.button("Apply")).toBeEnabled();
  expect(await chrome.inWorker("chrome.storage.session.get(null).then(JSON.stringify)")).not.toContain("sort users");
});

test("a draft of over 100,000 characters is left alone", async ({ chrome }) => {
  const chat = await chrome.chat("https://chatgpt.com/signed-out");
  await chat.type("A word or two here. ".repeat(5000));
  await chat.pause();
  await expect(chat.dot).toBeVisible();
  await chat.type("More.");
  await chat.pause();
  await expect(chat.dot).toBeHidden();
});

test("a tab that outlives the extension drops the card and keeps working", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  await chrome.inWorker("setTimeout(() => chrome.runtime.reload())");
  await expect(chat.dot).toBeHidden();
  await chat.type(" Soon.");
  await chat.page.keyboard.press("Enter");
  expect(await chat.sent()).toEqual([`${DRAFT} Soon.`]);
});
