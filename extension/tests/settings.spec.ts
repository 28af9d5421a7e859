// The settings page, the popup and what they store.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "prompthone-web/tests/support/accessibility.ts";

import { Chat } from "./support/chat.ts";
import { DRAFT, test } from "./support/test.ts";

const readJson = (path: string) => JSON.parse(readFileSync(join(import.meta.dirname, path), "utf8")) as object;
const stored = (page: Page) => page.evaluate(() => chrome.storage.local.get(null));
const store = (page: Page, items: object) => page.evaluate((items) => chrome.storage.local.set(items), items);
const grantedHosts = async (page: Page) => (await page.evaluate(() => chrome.permissions.getAll())).origins;

test("a site can be switched off and on, and the language changed, while its tab is open", async ({ chrome }) => {
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  const options = await chrome.open("options.html");
  await expectAccessible(options);
  await options.getByLabel("ChatGPT").uncheck();
  await expect(chat.dot).toBeHidden();
  await chat.type(" Soon.");
  expect(await chat.counts()).toMatchObject({ timers: 0 });

  await options.getByLabel("ChatGPT").check();
  await expect.poll(() => stored(options)).toMatchObject({ settings: { sites: { "https://chatgpt.com": true } } });
  await chat.waitForSettings();
  await chat.coach(" Now.");
  await options.getByLabel("Language").selectOption("tr");
  await expect(chat.dot).toHaveAccessibleName(/İstem puanı/);
});

test("another site gets no script until it is added, and gives its permission back after", async ({ chrome }) => {
  const chat = new Chat(await chrome.open("https://chat.example/"));
  expect(await chat.hasContentScript()).toBe(false);

  await chrome.allow("https://chat.example");
  const options = await chrome.open("options.html");
  await options.getByLabel("Another site").fill("ftp://chat.example");
  await options.getByRole("button", { name: "Add" }).click();
  await expect(options.getByRole("alert")).toHaveText("That is not a web address.");
  await options.getByLabel("Another site").fill("chat.example/some/page");
  await options.getByRole("button", { name: "Add" }).click();
  await chat.takeOverClock();
  await chat.coach(DRAFT);
  await chat.page.reload();
  await chat.takeOverClock();
  await chat.coach(DRAFT);

  const popup = await chrome.open("popup.html");
  await expect(popup.getByText("The coach cannot run on this page.")).toBeVisible();
  await chat.page.bringToFront();
  await popup.reload();
  await expectAccessible(popup);
  await popup.getByLabel("Coach on chat.example").uncheck();
  await expect(chat.dot).toBeHidden();
  await expect.poll(() => grantedHosts(options)).not.toContain("https://chat.example/*");
  await expect.poll(() => options.evaluate("chrome.scripting.getRegisteredContentScripts()")).toEqual([]);
});

test("a server is connected only if it accepts the token, which no content script can read", async ({
  chrome,
  serve,
}) => {
  const { url } = await serve({ token: "open-sesame" });
  const options = await chrome.connect(url, "wrong");
  await expect(options.getByRole("status")).toHaveText("The server's token is missing or wrong.");
  expect(await stored(options)).toEqual({});
  await options.getByLabel("Token").fill("open-sesame");
  await options.getByLabel("Token").press("Enter");
  await expect(options.getByRole("status")).toContainText(`Connected to ${url} It has no provider`);

  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  await expect(chat.card.locator(".source")).toHaveText("Offline rules");
  await expect(chat.status).toBeEmpty();
  const readable = await chat.inContentScript(async () => {
    const { local, sync, session } = globalThis.chrome.storage;
    const areas = [local, sync, session].map((area) => area.get(null).catch(() => "refused"));
    return JSON.stringify(await Promise.all([...areas, indexedDB.databases()]));
  });
  expect(readable).toContain(url);
  expect(readable).not.toMatch(/open-sesame|sort users|prompthone/);

  await options.getByRole("button", { name: "Disconnect" }).click();
  await expect(options.getByRole("status")).toContainText("Not connected");
  expect(await grantedHosts(options)).not.toContain("http://127.0.0.1/*");
});

test("the settings do not say that a dead server is connected", async ({ chrome, serve }) => {
  const hone = await serve();
  const options = await chrome.connect(hone.url);
  await options.reload();
  await expect(options.getByRole("status")).toContainText(`Connected to ${hone.url}`);
  await hone.stop();
  await options.reload();
  await expect(options.getByRole("status")).toHaveText(
    `Drafts go to ${hone.url}, which is not working. The server did not answer.`,
  );
});

test("settings of format 1 open", async ({ chrome }) => {
  const options = await chrome.open("options.html");
  await store(options, readJson("fixtures/settings-1.json"));
  await options.reload();
  await expect(options.getByLabel("Sunucu adresi")).toHaveValue("https://hone.example/");
  await expect(options.getByLabel("Claude")).not.toBeChecked();
  await expect(options.getByLabel("Gemini")).toBeChecked();
  await expect(options.getByLabel("https://chat.example")).toBeVisible();
});

test("a change keeps what a later release stored, and broken values count as unset", async ({ chrome }) => {
  const later = { version: 7, language: "de", server: 5, theme: "sepia", sites: { "https://a.example": { on: 1 } } };
  const options = await chrome.open("options.html");
  await store(options, { settings: later });
  await options.reload();
  await expect(options.getByRole("status")).toContainText("Not connected");
  await options.getByLabel("Claude").uncheck();
  const sites = { ...later.sites, "https://claude.ai": false };
  await expect.poll(() => stored(options)).toEqual({ settings: { ...later, sites } });
});

test("under Firefox's manifest, connecting asks to send drafts, and disconnecting gives that back", async ({
  chrome,
  serve,
}) => {
  const { url } = await serve();
  const options = await chrome.open("options.html");
  const calls = await options.evaluateHandle((manifest) => {
    const calls: unknown[] = [];
    const record = (name: string) => (permissions: object) => Promise.resolve(calls.push([name, permissions]) > 0);
    Object.assign(globalThis.chrome.runtime, { getManifest: () => manifest });
    Object.assign(globalThis.chrome.permissions, { request: record("request"), remove: record("remove") });
    return calls;
  }, readJson("../dist/firefox/manifest.json"));
  await chrome.allow("http://127.0.0.1");
  await options.getByLabel("Server address").fill(url);
  await options.getByRole("button", { name: "Connect", exact: true }).click();
  await options.getByRole("button", { name: "Disconnect" }).click();
  await expect(options.getByRole("status")).toContainText("Not connected");
  const [origins, data_collection] = [["http://127.0.0.1/*"], ["personalCommunications", "websiteContent"]];
  expect(await calls.jsonValue()).toEqual([
    ["request", { origins, data_collection }],
    ["remove", { origins }],
    ["remove", { data_collection }],
  ]);
});

test("without the consent to send drafts, a connected server gets none", async ({ chrome, serve, provider }) => {
  await chrome.connect((await serve({ provider })).url);
  await chrome.inWorker("chrome.permissions.contains = async (asked) => 'origins' in asked; undefined");
  const chat = await chrome.chat();
  await chat.coach(DRAFT);
  await expect(chat.status).toHaveText("Drafts may not be sent to the server. Connect it again in the settings.");
  await expect(chat.card.locator(".source")).toHaveText("Offline rules");
  expect(provider.calls).toEqual([]);
});
