// A real `hone serve`, and a model provider that answers when a test tells it to. Each takes a free loopback port.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

import { expect, test as base } from "@playwright/test";

export const HONE = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target", "debug/hone");
export const MODEL = "mock/small";

export interface Hone {
  url: string;
  stop: () => Promise<void>;
}

export interface Call {
  body: string;
  isCancelled: boolean;
  reply: (rewrite: string) => void;
  fail: () => void;
}

export interface Provider {
  url: string;
  calls: Call[];
  /** Waits for the call of this index. */
  call: (index: number) => Promise<Call>;
}

/** What the engine makes of a draft, for tests that are about something else. */
export function rewriteOf(text: string, answers: Record<string, string> = {}): string {
  const input = JSON.stringify({ text, answers });
  const output = execFileSync(HONE, ["enhance", "--jsonl", "--isolated", "--offline"], { input, encoding: "utf8" });
  return (JSON.parse(output) as { rewrite: string }).rewrite;
}

interface Setup {
  token?: string;
  provider?: Provider;
  /** Of a server that has stopped, to come back in its place. */
  url?: string;
}

export async function startHone({ token = "", provider, url }: Setup = {}): Promise<Hone> {
  const home = mkdtempSync(join(tmpdir(), "hone-"));
  if (provider) {
    const config = `providers.mock = { kind = "openai", base_url = "${provider.url}" }
      models = [{ provider = "mock", id = "small", timeout_ms = 100000 }]`;
    writeFileSync(join(home, "config.toml"), config);
  }
  const child = spawn(HONE, ["serve", "--port", url ? new URL(url).port : "0", "--log", "error"], {
    cwd: home,
    env: { HONE_HOME: home, HONE_SERVE_TOKEN: token },
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const [line] = (await once(createInterface(child.stdout), "line")) as [string];
  const stop = async (): Promise<void> => {
    child.kill("SIGKILL");
    await exited;
    rmSync(home, { recursive: true, force: true });
  };
  return { url: `${line.replace("Listening on ", "")}/`, stop };
}

export const test = base.extend<{ serve: typeof startHone; provider: Provider }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async serve({}, use) {
    const started: Hone[] = [];
    await use(async (options) => {
      const hone = await startHone(options);
      started.push(hone);
      return hone;
    });
    await Promise.all(started.map(({ stop }) => stop()));
  },

  // eslint-disable-next-line no-empty-pattern -- as above
  async provider({}, use) {
    const calls: Call[] = [];
    const server = createServer((request, response) => {
      void text(request).then((body) => {
        const reply = (rewrite: string): void => {
          const choice = {
            message: { role: "assistant", content: JSON.stringify({ rewrite }) },
            finish_reason: "stop",
          };
          response.setHeader("Content-Type", "application/json").end(JSON.stringify({ choices: [choice] }));
        };
        const call: Call = { body, isCancelled: false, reply, fail: () => response.writeHead(500).end() };
        response.on("close", () => (call.isCancelled = !response.writableEnded));
        calls.push(call);
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
      calls,
      async call(index) {
        await expect.poll(() => calls.length).toBeGreaterThan(index);
        return calls.at(index) ?? Promise.reject(new Error("no such call"));
      },
    });
    server.closeAllConnections();
    server.close();
  },
});
