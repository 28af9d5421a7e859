// Answers a draft: from the cache, or else from the built-in engine at once and from the server after it.

import { type Enhancement, Server } from "prompthone-web/src/api.ts";
import {
  classify,
  type Coaching,
  type Draft,
  referencesIn,
  troubleOf,
  type Update,
} from "prompthone-web/src/coach/coaching.ts";

import { maySendDrafts } from "../consent.ts";
import { loadSettings, onSettingsChanged } from "../settings.ts";
import { loadToken } from "../token.ts";
import { Cache } from "./cache.ts";
import { Engine } from "./engine.ts";

/** Chrome ends a worker that has waited 30 seconds for a reply. */
const SERVER_TIMEOUT_MS = 28_000;

const opening = Cache.open<Coaching>(chrome.storage.session);
let settings = loadSettings();
onSettingsChanged((changed) => {
  settings = Promise.resolve(changed);
});
let starting: Promise<Engine> | undefined;

export async function coach(draft: Draft, signal: AbortSignal, deliver: (update: Update) => void): Promise<void> {
  try {
    await answer(draft, signal, deliver);
  } catch (error) {
    // After a trap the module's memory cannot be trusted.
    starting = undefined;
    console.error(error);
    deliver({ trouble: "engine" });
  }
}

async function answer(draft: Draft, signal: AbortSignal, deliver: (update: Update) => void): Promise<void> {
  const [cache, current] = await Promise.all([opening, settings]);
  const server = draft.offline ? null : current.server;
  const key = await digest([{ ...current, server }, draft.text, Object.entries(draft.answers).sort()]);
  const hit = cache.get(key);
  if (hit) return deliver({ coaching: { ...hit, cached: true } });

  const engine = await (starting ??= Engine.start(fetch("engine.wasm")));
  const count = (text: string): number => engine.call("count", { text }).tokens;
  const before = count(draft.text);
  const references = referencesIn(draft.text, engine.call("check", { text: draft.text }).findings);
  const coachingOf = (enhancement: Enhancement): Coaching => {
    return { enhancement, references, tokens: { before, after: count(enhancement.rewrite) }, cached: false };
  };

  let coaching = coachingOf(engine.call("classify", { text: draft.text, answers: draft.answers }));
  if (server) {
    deliver({ coaching, pending: true });
    const { body, trouble } = await askServer(server, draft, signal);
    // Not cached, so that the next try reaches the server.
    if (!body || trouble) return deliver({ trouble });
    coaching = coachingOf(body);
  }
  const saved = cache.set(key, coaching);
  deliver({ coaching });
  await saved;
}

async function askServer(
  address: string,
  { text, answers }: Draft,
  signal: AbortSignal,
): Promise<{ body?: Enhancement } & Pick<Update, "trouble">> {
  if (!(await maySendDrafts())) return { trouble: "consent" };
  try {
    const server = new Server(address, await loadToken(address));
    return await classify(server, { text, answers }, AbortSignal.any([signal, AbortSignal.timeout(SERVER_TIMEOUT_MS)]));
  } catch (error) {
    return { trouble: troubleOf(error) };
  }
}

async function digest(value: unknown): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value)));
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}
