// Measures the built extension in Chromium. Fails if a cache hit takes 5 ms, or a keystroke does more than reset the timer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Update } from "prompthone-web/src/coach/coaching.ts";

import { Browser, EXTENSION } from "./tests/support/browser.ts";
import { Chat } from "./tests/support/chat.ts";

const KEYS = 200;
const COLD_STARTS = 9;

/** Runs in the content script's world, and times a request as that script makes it. */
declare function timeRequest(text: string): Promise<{ ms: number; cached: boolean }>;

function defineTimeRequest(): void {
  const implementation: typeof timeRequest = (subject) =>
    new Promise((resolve) => {
      const text = `Could you write a TypeScript function that sorts ${subject} by signup date, newest first? It runs in the browser, on a list of about a thousand records. Please do not add any new dependencies.`;
      const started = performance.now();
      const port = chrome.runtime.connect();
      port.onMessage.addListener(({ coaching }: Update) => {
        resolve({ ms: performance.now() - started, cached: coaching?.cached ?? false });
        port.disconnect();
      });
      port.postMessage({ text, answers: {} });
    });
  Object.assign(globalThis, { timeRequest: implementation });
}

function report(name: string, times: number[]): number {
  const at = (share: number): number => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)] ?? NaN;
  console.log(
    `${name}: median ${at(0.5).toFixed(1)} ms, 95th percentile ${at(0.95).toFixed(1)} ms, of ${times.length}`,
  );
  return at(0.5);
}

async function measureRequests(browser: Browser): Promise<void> {
  const chat = new Chat(await browser.open("https://chatgpt.com/"));
  await chat.inContentScript(defineTimeRequest);
  const requests = await chat.inContentScript(async () => {
    const results = [];
    for (let at = 0; at < 3 * 120; at++) {
      results.push(await timeRequest(`${at % 120} users`));
      // Real requests are over a second apart, so none waits for the last one's write.
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return results;
  });
  const times = (cached: boolean): number[] => requests.filter((it) => it.cached === cached).map(({ ms }) => ms);
  assert.ok(report("Cache hit", times(true)) < 5, "a cache hit must take under 5 ms");
  report("Cache miss", times(false));

  const cold = [];
  for (let run = 0; run < COLD_STARTS; run++) {
    await browser.stopWorker(chat.page);
    cold.push((await chat.inContentScript(() => timeRequest(`${Math.random()} users`))).ms);
  }
  report("Miss that wakes the worker and starts the engine", cold);
}

async function measureEngineStart(browser: Browser): Promise<void> {
  const times = await browser.inWorker(async () => {
    const results = [];
    for (let run = 0; run < 9; run++) {
      const started = performance.now();
      await WebAssembly.instantiateStreaming(fetch("engine.wasm"));
      results.push(performance.now() - started);
    }
    return results;
  });
  report("Engine start", times);
  const wasm = readFileSync(join(EXTENSION, "engine.wasm"));
  console.log(
    `Engine size: ${(wasm.length / 1e6).toFixed(1)} MB, ${(gzipSync(wasm).length / 1e6).toFixed(1)} MB gzipped`,
  );
}

/** V8 counts every call of every function in the content script. */
async function measureKeystrokes(browser: Browser, url: string): Promise<void> {
  const page = await browser.context.newPage();
  const devtools = await browser.context.newCDPSession(page);
  await devtools.send("Profiler.enable");
  await devtools.send("Profiler.startPreciseCoverage", { callCount: true });
  await page.goto(url);
  const chat = new Chat(page);
  await chat.takeOverClock();
  await chat.editor.pressSequentially("ab");
  await devtools.send("Profiler.takePreciseCoverage");
  await page.keyboard.type("word ".repeat(KEYS / 5));

  const { result } = await devtools.send("Profiler.takePreciseCoverage");
  const functions = result.filter((script) => script.url.endsWith("/content.js")).flatMap((script) => script.functions);
  const calls = functions.flatMap(({ functionName, ranges: [range] }) =>
    range?.count ? [[functionName, range.count / KEYS] as const] : [],
  );
  console.log(`Calls per key on ${url}: ${calls.map((call) => call.join(" ")).join(", ")}`);
  assert.deepEqual(calls.map(([name]) => name).sort(), ["onEdit", "onEvent"]);
  await page.close();
}

const browser = await Browser.launch();
try {
  await measureEngineStart(browser);
  for (const site of [
    "chatgpt.com/",
    "chatgpt.com/signed-out",
    "claude.ai/",
    "gemini.google.com/",
    "www.perplexity.ai/",
  ]) {
    await measureKeystrokes(browser, `https://${site}`);
  }
  await measureRequests(browser);
} finally {
  await browser.context.close();
}
