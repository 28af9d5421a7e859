// The WebAssembly engine against the binary.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { EXAMPLES } from "prompthone-web/src/page/examples.ts";
import { HONE } from "prompthone-web/tests/support/servers.ts";

import { Engine } from "../src/background/engine.ts";

const PARAGRAPH = "Review the payment service for race conditions and list each one with its file, line and a fix.\n\n";
const PROMPTS = [
  ...Object.values(EXAMPLES).flatMap((examples) => Object.values(examples)),
  "",
  "fix it",
  "🙂👩‍👩‍👧 Please draw an image of a lighthouse at dusk, 16:9 🌅",
  "İSTANBUL ve IĞDIR için lütfen en az 3 risk listeler misin? Tablo kullanma. 🙏",
  "Bitte fasse den Bericht kurz zusammen. 日本語でも説明してください。",
  'Could you explain this?\r\n\r\n```rust\r\nfn main() { println!("please"); }\r\n```\r\n',
  'Translate into French: "Could you please pass the salt?" Keep {{ name }} and $ARGUMENTS.',
  "You are a tutor. My exam is on Monday. Explain recursion. Don't use jargon. Never skip steps. Do not rush. Use a table.",
  "Research recent papers on sleep \u0000\ufeff and compare them, basically, etc.",
  PARAGRAPH.repeat(3),
  // Large enough to make the module's memory grow.
  `${"Şunu lütfen 2 kez dene. ".repeat(3000)}${"a".repeat(20_000)}`,
];

const module = readFileSync(join(import.meta.dirname, "../dist/chrome/engine.wasm"));
const engine = await Engine.start(new Response(module, { headers: { "Content-Type": "application/wasm" } }));

function binary(command: string, records: object[], ...flags: string[]): unknown[] {
  const input = records.map((record) => JSON.stringify(record)).join("\n");
  const { stdout, stderr } = spawnSync(HONE, [command, "--jsonl", "--isolated", ...flags], {
    input,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  assert.notEqual(stdout, "", stderr);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line): unknown => JSON.parse(line));
}

const texts = PROMPTS.map((text) => ({ text }));

test("classify gives what `hone enhance` does, with and without answers", () => {
  const answered = { language: "Rust", tone: "resmî 🙂", due_date: "Friday" };
  const requests = PROMPTS.flatMap((text) => [
    { text, answers: {} },
    { text, answers: answered },
  ]);
  assert.deepEqual(
    requests.map((request) => engine.call("classify", request)),
    binary("enhance", requests),
  );
});

test("check gives what `hone check` does, apart from gates and the working tree", () => {
  const reports = binary("check", texts, "--ignore", "missing-path") as Record<string, unknown>[];
  assert.deepEqual(
    texts.map((request) => engine.call("check", request)),
    reports.map(({ findings, score }) => ({ findings, score })),
  );
});

test("count gives what `hone count` does", () => {
  const counts = (binary("count", texts) as { tokens: number }[]).map(({ tokens }) => ({ tokens }));
  assert.deepEqual(
    texts.map((request) => engine.call("count", request)),
    counts,
  );
});

test("half of an emoji is read as a replacement character", () => {
  assert.equal(engine.call("classify", { text: "Draw \ud83d", answers: {} }).rewrite, "Draw \ufffd");
});
