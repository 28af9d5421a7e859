import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import type { ClientOptions, JsonSchemaType, Tool } from "@modelcontextprotocol/client";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";

import { Session } from "./session.ts";

const PROMPT = "Could you please handle the çökme 🙂 and fix it? List at least 3 risks. Thanks!";
const REWRITE = "Handle the çökme 🙂 and fix it. List 3 risks.";
const TURKISH = "Lütfen en az 3 risk listeler misin? Kod yazma.";
const STAGED = "# Context\nA shop.\n\n# Stage 1\nBuild the cart.\n\n# Stage 2\nBuild the till.";

const CLIENTS: [string, string, ClientOptions][] = [
  ["a stateless client", "2026-07-28", { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
  ["a client that probes", "2026-07-28", { versionNegotiation: { mode: "auto" } }],
  ["a client with a handshake", "2025-11-25", { versionNegotiation: { mode: "legacy" } }],
  ["an older client", "2025-06-18", { supportedProtocolVersions: ["2025-06-18"] }],
];

/** Each command line, and the arguments that mean the same. */
const CALLS: [string, { text: string } & Record<string, unknown>][] = [
  ["refine", { text: PROMPT }],
  ["refine", { text: "" }],
  ["refine --language tr", { text: TURKISH, language: "tr" }],
  ["refine --unsafe-fixes --model gpt-4", { text: PROMPT, unsafe_fixes: true, model: "gpt-4" }],
  ["check", { text: PROMPT }],
  ["check --strict --ignore filler", { text: PROMPT, strict: true, ignore: ["filler"] }],
  ["count --encoding cl100k_base", { text: TURKISH, encoding: "cl100k_base" }],
  ["verify - rewrite.txt", { text: PROMPT, candidate: REWRITE }],
  ["compile --candidate rewrite.txt --reuse 9", { text: PROMPT, candidate: REWRITE, reuse: 9 }],
  ["compile --stage 2", { text: STAGED, stage: 2 }],
  ["enhance", { text: TURKISH }],
  ["enhance --answer tone=dry", { text: PROMPT, answers: { tone: "dry" } }],
];

const BAD_CALLS: [string, Record<string, unknown> | undefined, RegExp][] = [
  ["refine", undefined, /^no `text` key$/],
  ["refine", { text: 7 }, /^`text` is not a string$/],
  ["count", { text: "a", path: "a.md" }, /^unknown option `path`; expected one of text, encoding, model$/],
  ["count", { text: "a", model: "gpt-4", encoding: "o200k_base" }, /^set `encoding` or `model`, not both$/],
  ["check", { text: "a", select: ["fillr"] }, /^`select`: .*fillr/],
  ["verify", { text: "a" }, /^no `candidate` key$/],
  ["compile", { text: "a", reuse: 0 }, /^`reuse`: .*nonzero/],
  ["compile", { text: STAGED, stage: 3 }, /stage 3/],
];

function fits(schema: unknown, value: unknown): boolean {
  return new AjvJsonSchemaValidator().getValidator(schema as JsonSchemaType)(value).valid;
}

for (const [who, revision, options] of CLIENTS) {
  describe(`${who}, on ${revision}`, () => {
    const session = new Session(options);
    const { client } = session;
    let tools: Tool[] = [];

    before(async () => {
      session.write("rewrite.txt", REWRITE);
      await session.connect();
      ({ tools } = await client.listTools());
    });
    after(() => session.close());

    it("agrees on the revision, and learns the binary's version", () => {
      assert.equal(client.getNegotiatedProtocolVersion(), revision);
      assert.equal(`hone ${client.getServerVersion()?.version ?? ""}\n`, session.hone(["--version"]));
    });

    it("gets seven read-only tools, with schemas that stand alone", () => {
      const names = tools.map(({ name }) => name);
      assert.deepEqual(names, ["refine", "check", "count", "verify", "diff", "grade", "compile", "enhance"]);
      for (const tool of tools) {
        assert.deepEqual([tool.annotations?.readOnlyHint, tool.annotations?.openWorldHint], [true, false]);
        assert.match(tool.description ?? "", /Use it/);
        assert.doesNotMatch(JSON.stringify(tool), /\$ref|"id"/);
        assert.ok(!fits(tool.inputSchema, {}) && !fits(tool.outputSchema, {}));
      }
    });

    for (const [command, given] of CALLS) {
      it(`gets what \`hone ${command} --json\` prints`, async () => {
        const words = command.split(" ");
        const tool = tools.find(({ name }) => name === words[0]);
        assert.ok(tool && fits(tool.inputSchema, given));
        const result = await client.callTool({ name: tool.name, arguments: given });
        const printed: unknown = JSON.parse(session.hone([...words, "--json"], given.text));
        assert.deepEqual(result.structuredContent, printed);
        assert.ok(fits(tool.outputSchema, result.structuredContent));
        const texts = result.content.map((block): unknown => block.type === "text" && JSON.parse(block.text));
        assert.deepEqual(texts, [printed]);
      });
    }

    it("is told the cause of a bad argument, as a tool error", async () => {
      for (const [name, given, cause] of BAD_CALLS) {
        const { isError, content, structuredContent } = await client.callTool({ name, arguments: given });
        assert.deepEqual([isError, structuredContent], [true, undefined]);
        assert.match(content[0]?.type === "text" ? content[0].text : "", cause);
      }
    });

    it("is refused an unknown tool", async () => {
      await assert.rejects(client.callTool({ name: "polish" }), { code: -32602, message: /unknown tool `polish`/ });
    });

    it("has read nothing but protocol", () => assert.deepEqual(session.protocolErrors, []));
  });
}
