import assert from "node:assert/strict";
import { test } from "node:test";

import { toUtf16 } from "../src/offsets.ts";
import { wordDiff } from "../src/word-diff.ts";

test("byte offsets become the same words in UTF-16, in any order", () => {
  const text = "\ufeffİş 👩‍👩‍👧 şunu 𝒳 düzelt";
  const words = ["düzelt", "İş", "şunu", "👩‍👩‍👧", "şunu 𝒳"];
  const spans = words.map((word) => {
    const start = Buffer.from(text).indexOf(word);
    return { start, end: start + Buffer.byteLength(word) };
  });
  assert.deepEqual(
    toUtf16(text, spans).map(({ start, end }) => text.slice(start, end)),
    words,
  );
});

test("a reworded phrase is one replacement", () => {
  assert.deepEqual(wordDiff("Lütfen şu işi çabuk bitir.", "Şu görevi hemen bitir."), [
    { removed: "Lütfen şu işi çabuk", added: "Şu görevi hemen" },
    { kept: " " },
    { kept: "bitir." },
  ]);
});

test("an emoji is never cut", () => {
  assert.deepEqual(wordDiff("a👩‍💻👍🏽", "a👩‍🔬👍🏿"), [{ kept: "a" }, { removed: "👩‍💻👍🏽", added: "👩‍🔬👍🏿" }]);
});

test("the parts add up to both texts, however much they differ", () => {
  const many = (word: string) => Array.from({ length: 3000 }, (_, at) => `${word}${at}`).join(" ");
  const texts = ["", " ", "a b\n\nc", "a  b\r\n\tc d", "\u0301é don't \ud83d", many("x"), many("y")];
  for (const before of texts) {
    for (const after of texts) {
      const parts = wordDiff(before, after);
      assert.equal(parts.map((part) => ("kept" in part ? part.kept : part.removed)).join(""), before);
      assert.equal(parts.map((part) => ("kept" in part ? part.kept : part.added)).join(""), after);
    }
  }
});
