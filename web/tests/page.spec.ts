import { expect, type Page } from "@playwright/test";

import { expectAccessible } from "./support/accessibility.ts";
import { answer } from "./support/card.ts";
import { box, button, card, test } from "./support/page.ts";
import { MODEL, rewriteOf } from "./support/servers.ts";

const MARKUP = '<img src=x onerror="document.title=1"> <b>bold</b>';

const answeredBy = (page: Page) => page.getByRole("list", { name: "Answered by" }).locator("[aria-current=true]");

test("the vague example gets questions, and the sharp one none", async ({ page, serve }) => {
  await page.goto((await serve()).url);
  await button(page, "Vague").click();
  await expect(card(page).getByRole("heading", { name: "Worth answering" })).toBeVisible();
  await button(page, "Sharp").click();
  await expect(card(page).getByRole("heading", { level: 2 })).toHaveText("Fine as it is");
  await expect(answeredBy(page)).toHaveText("Offline rules");
});

test("typing is coached, and an answer can be applied and undone", async ({ page, serve }) => {
  await page.goto((await serve()).url);
  const draft = "Could you please write a function to sort users?";
  await box(page, "Prompt").fill(draft);
  await answer(card(page), "Rust");
  await expect(card(page).locator(".diff")).toContainText("Rust");
  await button(page, "Apply").click();
  await expect(box(page, "Prompt")).toHaveValue(rewriteOf(draft, { language: "Rust" }));
  await button(page, "Undo").click();
  await expect(box(page, "Prompt")).toHaveValue(draft);
});

test("the offline result comes first, and it says whether a model, the cache or the rules answered", async ({
  page,
  serve,
  provider,
}) => {
  await page.goto((await serve({ provider })).url);
  await box(page, "Prompt").fill("write a blog post about dogs");
  await expect(card(page).locator(".source")).toHaveText("Offline rules · Asking the server…");
  await expect(card(page).getByRole("meter")).toHaveCount(3);
  (await provider.call(0)).reply("Write a blog post about dogs. Keep the tone friendly.");
  await expect(answeredBy(page)).toHaveText(MODEL);
  await expect(card(page).locator("ins.added")).toContainText("Keep the tone friendly");

  const own = card(page).getByRole("textbox").first();
  await own.fill("vets");
  await own.press("Enter");
  (await provider.call(1)).fail();
  await expect(answeredBy(page)).toHaveText("Offline rules");
  await expect(card(page).getByRole("status")).toHaveText("No model gave a usable rewrite.");

  await own.clear();
  await own.press("Enter");
  await expect(answeredBy(page)).toHaveText("Cache");

  await button(page, "Apply").click();
  await expect(card(page).getByRole("status")).toHaveText("Applied. Nothing was sent.");
  await expect(card(page).locator(".source")).toHaveText("Offline rules");
  expect(provider.calls).toHaveLength(2);
});

test("refine shows the diff, the figures and what is left to decide", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#refine`);
  await box(page, "Prompt").fill("Please can you kindly handle the webhook payload.");
  await button(page, "Refine").click();
  await expect(page.locator("del")).toHaveText("Please can you kindly handle");
  await expect(page.locator("ins")).toHaveText("Handle");
  await expect(page.getByRole("definition").first()).toHaveText("9 → 5");
  await expect(page.getByRole("listitem")).toContainText(["vague-verb"]);

  await box(page, "Prompt").fill("Improve the docs, etc.");
  await page.getByLabel("Also apply fixes").check();
  await button(page, "Refine").click();
  await expect(page.locator("del")).toHaveText(", etc");
});

test("compile lists the candidates with bars, and does not choose a broken one", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#compile`);
  await box(page, "Prompt").fill("Please can you kindly handle the webhook payload. Do not use tabs. Thanks a lot!");
  await page.getByLabel("Your own version").fill("Use tabs.");
  await button(page, "Compile").click();
  await expect(page.getByRole("row", { name: "original" })).toContainText("18");
  await expect(page.getByRole("row", { name: "compact chosen" })).toContainText("Preserved");
  await expect(page.getByRole("row", { name: "supplied" })).toContainText("Violated");
  await expect(page.getByRole("row", { name: "compact" }).locator(".bar")).toHaveCSS("--share", String(10 / 18));
  await expect(page.getByRole("definition")).toHaveText("8,000");
});

test("compile says why a shorter version lost, and lets the user accept it", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#compile`);
  await box(page, "Prompt").fill("Write a summary of the report that is easy for busy managers to read quickly.");
  await box(page, "Your own version (optional)").fill("Summarise the report, easily skimmed by busy managers.");
  await button(page, "Compile").click();
  await expect(page.locator(".reason")).toHaveText([/^The original stays/, /wording cannot be checked/]);
  await expect(page.locator("mark", { hasText: "skimmed" })).toBeVisible();
  await expect(button(page, "Copy")).toHaveCount(2);
  await expect(page.locator(".figures dd:visible")).toHaveText("0");
  await expectAccessible(page);
  await button(page, "Accept this version").click();
  await expect(page.locator(".chosen")).toContainText("Summarise the report");
  await expect(page.locator(".figures dd:visible")).toHaveText("3,000");
  await expect(button(page, "Copy")).toBeFocused();
});

test("verify marks each violation in both texts, after Turkish letters and emoji", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#verify`);
  await box(page, "Original").fill("Şükrü için 🙂 çalış.\nEn az 3 risk listele.");
  await box(page, "Rewrite").fill("Şükrü için 🙂 çalış.\nEn az 5 risk listele.");
  await button(page, "Verify").click();
  await expect(page.locator(".verdict")).toContainText("Violated");
  await expect(page.locator("mark")).toHaveText(["En az 3", "En az 5"]);
});

test("grade marks each instruction by its result, and claims no pass without a check", async ({ page, serve }) => {
  await page.goto(`${(await serve()).url}#grade`);
  await button(page, "Load an example").click();
  await expect(page.locator(".verdict")).toHaveText("FailedChecks passed: 1 of 2.");
  await expect(page.locator("mark[data-band=high]")).toHaveText("Use at most two sentences.");
  await expect(page.locator("mark[data-band=low]")).toHaveText("Do not use emoji.");
  await expectAccessible(page);
  await box(page, "Prompt").fill("Be kind.");
  await button(page, "Grade").click();
  await expect(page.locator(".verdict")).toHaveText("Nothing in this prompt can be checked without a model.");
});

test("markup stays text in every view", async ({ page, serve }) => {
  await page.goto((await serve()).url);
  for (const view of ["Coach", "Refine", "Compile", "Verify", "Grade"]) {
    await page.getByRole("link", { name: view }).click();
    await expect(page.getByRole("link", { name: view })).toHaveAttribute("aria-current", "page");
    for (const field of await page.getByRole("textbox").all()) await field.fill(`Could you please explain ${MARKUP}`);
    if (view !== "Coach") await button(page, view).click();
    await expect(page.locator(".text:visible").first()).toContainText(MARKUP);
    await expect(page.locator("main img, .text b")).toHaveCount(0);
  }
});

test("a server with a token asks for it, and then works", async ({ page, serve }) => {
  await page.goto((await serve({ token: "open-sesame" })).url);
  await button(page, "Vague").click();
  await expect(page.getByText("The server's token is missing or wrong.").first()).toBeVisible();
  await page.getByLabel("HONE_SERVE_TOKEN").fill("wrong");
  await button(page, "Use token").click();
  await expect(page.getByRole("alert")).toHaveText("The server refused that token.");
  await expectAccessible(page);
  await page.getByLabel("HONE_SERVE_TOKEN").fill("open-sesame");
  await button(page, "Use token").click();
  await expect(card(page).getByRole("meter")).toHaveCount(3);
  await expect(page.getByLabel("HONE_SERVE_TOKEN")).toBeHidden();
});

test("a refusal and a dead server are named, and the text stays", async ({ page, serve }) => {
  const hone = await serve();
  await page.goto(`${hone.url}#compile`);
  await box(page, "Prompt").fill("List 3 risks.");
  await page.getByLabel("Calls").fill("99999999999999999999999");
  await button(page, "Compile").click();
  await expect(page.getByText("The server refused:")).toContainText("reuse");
  await hone.stop();
  await button(page, "Compile").click();
  await expect(page.locator(".result:visible")).toHaveText("The server did not answer.");
  await expect(box(page, "Prompt")).toHaveValue("List 3 risks.");
});

test("switching to Turkish keeps the draft", async ({ page, serve }) => {
  await page.goto((await serve()).url);
  await box(page, "Prompt").fill("Köpekler hakkında bir blog yazısı yaz");
  await page.getByLabel("Language").selectOption("tr");
  await expect(box(page, "İstem")).toHaveValue("Köpekler hakkında bir blog yazısı yaz");
  await expect(page.getByRole("meter", { name: "Bağlam" })).toBeVisible();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", "tr");
});

for (const [width, language] of [
  [1280, "en"],
  [340, "tr"],
] as const) {
  test(`every view fits ${width} pixels in "${language}" and passes an accessibility scan`, async ({ page, serve }) => {
    await page.setViewportSize({ width, height: 800 });
    const { url } = await serve();
    for (const view of ["coach", "refine", "compile", "verify", "grade"]) {
      await page.goto(`${url}?lang=${language}#${view}`);
      await page
        .locator(`.${view}`)
        .getByRole("button", { name: /^(Vague|Belirsiz|Load an example|Örnek yükle)$/ })
        .click();
      await expect(page.locator(`.${view} .text:visible`).first()).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await expectAccessible(page);
    }
  });
}
