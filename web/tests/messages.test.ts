import assert from "node:assert/strict";
import { test } from "node:test";

import { ARGUMENTS } from "../src/page/messages/codes.ts";
import { TURKISH } from "../src/page/messages/turkish.ts";
import { GAP, wordsOf } from "../src/page/messages/words.ts";

test("every code has Turkish words, which use all its arguments and no others", () => {
  const gapsOf = (words: string) => [...new Set(Array.from(words.matchAll(GAP), ([, name]) => name))].sort();
  assert.deepEqual(
    Object.fromEntries(Object.entries(TURKISH).map(([code, words]) => [code, gapsOf(words)])),
    Object.fromEntries(Object.entries(ARGUMENTS).map(([code, names]) => [code, names.toSorted()])),
  );
});

test("no Turkish words name a flag", () => {
  assert.doesNotMatch(Object.values(TURKISH).join("\n"), /--\w/);
});

test("lists, numbers, languages and absent parts are put into Turkish", () => {
  const turkish = (code: string, args: Record<string, unknown>) => wordsOf({ code, args, message: "English" }, "tr");
  const options = ["Evet", "Hayır"].map((words) => ({ code: "quoted", args: { words } }));
  assert.equal(turkish("opening", { options }), '"Evet" ya da "Hayır" ile başlaması');
  assert.equal(turkish("answer-in", { language: { code: "language", args: { name: "German" } } }), "Almanca bir yanıt");
  assert.equal(
    turkish("net-loss", { reuse: 2000, tokens: 5, outlook: null }),
    "2.000 çağrıda maliyet kazançtan 5 token fazla",
  );
  assert.equal(turkish("lost", { words: "{words} $& <b>" }), '"{words} $& <b>" kaybolmuş');
});
