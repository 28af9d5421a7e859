// The page keeps the user's texts, shows no result for the wrong text, and outlives its server.

import { expect } from "@playwright/test";

import { box, button, card, test } from "./support/page.ts";

test("a reload keeps every field, and forgets the token", async ({ page, serve }) => {
  await page.goto((await serve({ token: "open-sesame" })).url);
  await page.getByLabel("HONE_SERVE_TOKEN").fill("open-sesame");
  await button(page, "Use token").click();
  await box(page, "Prompt").fill("Write a poem\nabout rain");
  await page.getByRole("link", { name: "Refine" }).click();
  await page.getByLabel("Also apply fixes").check();
  await page.getByRole("link", { name: "Verify" }).click();
  await box(page, "Rewrite").fill("List 5 risks.");
  await page.reload();

  await expect(box(page, "Rewrite")).toHaveValue("List 5 risks.");
  await expect(page.locator("#coach-prompt")).toHaveValue("Write a poem\nabout rain");
  await expect(page.getByLabel("Also apply fixes")).toBeChecked();
  await expect(page.getByLabel("HONE_SERVE_TOKEN")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain("sesame");
});

test("a change of language keeps the reuse count, even without storage", async ({ page, serve }) => {
  await page.addInitScript(() => Object.defineProperty(window, "sessionStorage", { value: undefined }));
  await page.goto(`${(await serve()).url}#compile`);
  await page.getByLabel("Calls").fill("42");
  await page.getByLabel("Language").selectOption("tr");
  await expect(page.getByLabel("Kullanılacağı çağrı sayısı")).toHaveValue("42");
});

test("the texts that an example replaced can be put back", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#verify`);
  await box(page, "Original").fill("Name 3 birds.");
  await box(page, "Rewrite").fill("Please name 3 birds.");
  await button(page, "Load an example").dblclick();
  await expect(page.locator(".verdict")).toContainText("Violated");
  await button(page, "Put my text back").click();
  await expect(box(page, "Original")).toHaveValue("Name 3 birds.");
  await expect(box(page, "Rewrite")).toHaveValue("Please name 3 birds.");
  await expect(page.locator(".verdict")).toContainText("Preserved");
});

test("a result is marked as old while the text differs from the one that it is for", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#verify`);
  await box(page, "Original").fill("Name 3 birds.");
  await box(page, "Rewrite").fill("Name 3 birds.");
  await button(page, "Verify").click();
  await expect(page.locator(".verdict")).toContainText("Preserved");
  await box(page, "Rewrite").fill("Name 4 birds.");
  await expect(page.locator(".verdict")).toBeHidden();
  await expect(page.getByText("This result is for an earlier text. Press Verify for a new one.")).toBeVisible();
  await box(page, "Rewrite").fill("Name 3 birds.");
  await expect(page.locator(".verdict")).toBeVisible();

  await page.getByRole("link", { name: "Refine" }).click();
  await button(page, "Load an example").click();
  await expect(page.locator(".refine .diff")).toBeVisible();
  await box(page, "Prompt").pressSequentially("!");
  await expect(page.locator(".refine .result")).toHaveCSS("filter", "grayscale(1)");
  await button(page, "Refine").click();
  await expect(page.getByText("This result is for an earlier text.")).toBeHidden();
});

test("the coach answers by itself when the server comes back", async ({ page, serve }) => {
  const hone = await serve();
  await page.goto(hone.url, { waitUntil: "networkidle" });
  await hone.stop();
  const checked = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/v1/models"));
  await button(page, "Vague").click();
  await expect(page.getByText("The server did not answer.").first()).toBeVisible();
  await checked;
  await serve({ url: hone.url });
  await expect(card(page).getByRole("meter")).toHaveCount(3);
});

test("it asks for the token when the server comes back with another", async ({ page, serve }) => {
  const hone = await serve();
  await page.goto(`${hone.url}#verify`, { waitUntil: "networkidle" });
  await hone.stop();
  await serve({ url: hone.url, token: "open-sesame" });
  await button(page, "Load an example").click();
  await page.getByLabel("HONE_SERVE_TOKEN").fill("open-sesame");
  await button(page, "Use token").click();
  await expect(page.locator(".verdict")).toContainText("Violated");
});
