import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as nextTask } from "node:timers/promises";

import { Cache, type Store } from "../src/background/cache.ts";

function start() {
  const world = { now: 0, items: new Map<string, unknown>() };
  const store: Store = {
    get: () => Promise.resolve(Object.fromEntries(world.items)),
    set: (items) => Promise.resolve(Object.entries(items).forEach(([key, value]) => world.items.set(key, value))),
    remove: (keys) => Promise.resolve(keys.forEach((key) => world.items.delete(key))),
  };
  return { world, open: () => Cache.open<string>(store, () => world.now) };
}

test("the 121st entry pushes out the least recently used, even after a restart", async () => {
  const { world, open } = start();
  const first = await open();
  for (let at = 0; at < 120; at++) await first.set(`key${at}`, `value${at}`);
  assert.equal(first.get("key0"), "value0");
  await nextTask();

  const second = await open();
  await second.set("key120", "value120");
  assert.deepEqual(
    ["key0", "key1", "key2", "key120"].map((key) => second.get(key)),
    ["value0", undefined, "value2", "value120"],
  );
  assert.equal(world.items.has("key1"), false);
});

test("an entry lives five minutes, however often it is used, and then leaves the store", async () => {
  const { world, open } = start();
  const cache = await open();
  await cache.set("old", "draft");
  world.now = 299_999;
  assert.equal(cache.get("old"), "draft");
  world.now = 300_000;
  assert.equal(cache.get("old"), undefined);
  await cache.set("new", "draft");
  assert.equal(world.items.has("old"), false);
});

test("a very large result is not kept", async () => {
  const cache = await start().open();
  await cache.set("key", "x".repeat(40_000));
  assert.equal(cache.get("key"), undefined);
});
