// The card, for results that the test makes up. No ranking of the engine's can change these.

import { expect, type Page } from "@playwright/test";

import type { Answers, Question } from "../src/api.ts";
import { expectAccessible } from "./support/accessibility.ts";
import { box, button, card, test } from "./support/page.ts";

const MARKUP = "<b>Which</b> #shop [name]?";
const QUESTIONS: Question[] = [
  { key: "product", text: "What is the product?", choices: [] },
  { key: "tone", text: "Which tone?", choices: ["warm", "dry"] },
  { key: "error", text: "What is the error?", choices: [] },
  { key: MARKUP, text: MARKUP, choices: [] },
  { key: "__proto__", text: "Which prototype?", choices: [] },
  { key: "constructor", text: "Which constructor?", choices: [] },
];

/** Each answer becomes a line of the rewrite. */
async function coach(page: Page, url: string, draft: string, ready = false): Promise<void> {
  await page.route("**/v1/classify", (route) => {
    const { text, answers } = JSON.parse(route.request().postData() ?? "") as { text: string; answers: Answers };
    const additions = Object.entries(answers).map((entry) => entry.join(": "));
    const questions = ready ? [] : QUESTIONS.filter(({ key }) => !Object.hasOwn(answers, key));
    const scores = { specificity: 1, context: 1, format: 1, overall: 1 };
    const rewrite = [text, ...additions].join("\n");
    const json = { intent: "writing", source: "offline", tier: 1, scores, ready, questions, additions, rewrite };
    return route.fulfill({ json });
  });
  await page.goto(url);
  await box(page, "Prompt").fill(draft);
}

const own = (page: Page, question: string) => box(page, `Your own answer: ${question}`);

test("a ready draft gets no scores, no references and no Apply", async ({ page, serve }) => {
  await coach(page, (await serve()).url, "now fix it and that stuff", true);
  await expect(card(page).getByRole("heading")).toHaveText(["Fine as it is"]);
  await expect(card(page).getByRole("button")).toHaveText(["Copy", "Undo"]);
  await expect(card(page).locator("mark, [role=meter]")).toHaveCount(0);
  await expectAccessible(page);
});

test("three questions are shown, and the rest on request", async ({ page, serve }) => {
  await coach(page, (await serve()).url, "write a slogan for us");
  const legends = card(page).locator("legend:visible");
  await expect(legends).toHaveText(QUESTIONS.slice(0, 3).map(({ text }) => text));
  await expect(own(page, "What is the product?")).toHaveAttribute("placeholder", "Your answer…");
  await button(page, "3 more questions").press("Enter");
  await expect(legends).toHaveText(QUESTIONS.map(({ text }) => text));
  await expect(own(page, MARKUP)).toBeFocused();
  await expectAccessible(page);
});

test("a pasted answer keeps its lines, and a key can be any text", async ({ page, serve }) => {
  await coach(page, (await serve()).url, "write a slogan for us");
  await button(page, "3 more questions").click();
  await expect(own(page, "Which constructor?")).toHaveValue("");
  await own(page, "What is the error?").fill("  at main()\n  at run()\n");
  await own(page, MARKUP).fill("Ada's");
  await own(page, "Which prototype?").fill("the first");
  await button(page, "Apply").click();
  await expect(box(page, "Prompt")).toHaveValue(
    `write a slogan for us\nerror:   at main()\n  at run()\n${MARKUP}: Ada's\n__proto__: the first`,
  );
});
