// Apply and Undo as properties, over generated drafts in the real editors. DRAFTS sets how many each editor gets.

import assert from "node:assert/strict";
import { join } from "node:path";

import { expect, test } from "@playwright/test";
import { bundle } from "prompthone-web/bundle.ts";

import type { Outcome, Trial } from "./sites/applier.ts";
import { WORD } from "./support/drafts.ts";
import { formatsOf } from "./support/formats.ts";
import { serveSites } from "./support/sites.ts";

const DRAFTS = Number(process.env.DRAFTS ?? 60);
const EDITORS = {
  ProseMirror: "https://chatgpt.com/",
  Tiptap: "https://claude.ai/",
  Quill: "https://gemini.google.com/",
  "Lexical for plain text": "https://www.perplexity.ai/",
  "Lexical for rich text": "https://www.perplexity.ai/rich",
  "a textarea": "https://chatgpt.com/signed-out",
};

function checkApply(before: Outcome, after: Outcome & { rewrite: string }): void {
  if (after.notice === "unwritable") return assert.deepEqual(after.content, before.content);
  assert.deepEqual([after.notice, after.markdown], ["applied", after.rewrite]);
  const formats = formatsOf(before.content);
  const expected = (after.rewrite.match(WORD) ?? []).map((word) => [
    word,
    formats.get(word) ?? formats.get(word.replace("r", "w")) ?? "",
  ]);
  assert.deepEqual([...formatsOf(after.content)], expected);
}

function check({ start, applies, undos }: Trial, mustApply: boolean): void {
  const earlier: Outcome[] = [];
  let before = start;
  for (const after of applies) {
    checkApply(before, after);
    if (mustApply) assert.equal(after.notice, "applied");
    if (after.notice === "applied") earlier.unshift(before);
    before = after;
  }
  assert.deepEqual(
    undos,
    earlier.map(({ markdown, content }) => ({ notice: "undone", markdown, content })),
  );
}

for (const [name, url] of Object.entries(EDITORS)) {
  test(`${name}: Apply changes only the diff's words or declines, and Undo is exact`, async ({ page }) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await serveSites(page.context());
    await page.goto(url);
    await page.evaluate(await bundle(join(import.meta.dirname, "sites/applier.ts"), { format: "iife" }));
    let applied = 0;
    for (let seed = 1; seed <= DRAFTS; seed++) {
      const json = await page.evaluate(async (seed) => JSON.stringify(await window.tryDraft(seed)), seed);
      // Lexical works `textFormat` out from the text whenever it draws a block.
      const trial = JSON.parse(json, (key, value: unknown) => (key === "textFormat" ? undefined : value)) as Trial;
      try {
        // Lexical declines to join paragraphs, which it has only for rich text.
        check(trial, trial.isPlain && !url.endsWith("/rich"));
      } catch (cause) {
        throw new Error(JSON.stringify([seed, trial.html, ...trial.applies.map(({ rewrite }) => rewrite)]), { cause });
      }
      applied += trial.undos.length;
    }
    expect([await page.evaluate(() => window.chat.sent), errors]).toEqual([[], []]);
    // Declining everything would be safe too.
    expect(applied / (3 * DRAFTS)).toBeGreaterThan(0.6);
  });
}
