import assert from "node:assert/strict";
import { test } from "node:test";

import type { Update } from "../src/coach/coaching.ts";
import { Session, type State } from "../src/coach/session.ts";

const TONE = { key: "tone", text: "Which tone?", choices: [] };

/** A backend that ignores its signal, as one does whose reply is already on the way. */
function start(store = (text: string) => text) {
  const world = {
    text: "",
    canRestore: true,
    shown: undefined as State | undefined,
    replies: [] as ((update: Update) => void)[],
  };
  const editor = {
    element: new EventTarget() as HTMLElement,
    read: () => world.text,
    write: (text: string) => Promise.resolve((world.text = store(text)) === text),
    snapshot() {
      const { text } = world;
      const restore = () => Promise.resolve(void (world.text = world.canRestore ? text : world.text));
      return { isCurrent: () => world.text === text, restore };
    },
    onEdit: () => undefined,
  };
  const show = (state?: State) => (world.shown = state);
  const session = new Session(
    editor,
    (_, __, deliver) => world.replies.push(deliver),
    show,
    new AbortController().signal,
  );
  const coach = (text: string) => {
    world.text = text;
    session.coach();
  };
  return { world, session, coach };
}

function reply(rewrite: string): Update {
  const scores = { specificity: 1, context: 1, format: 1, overall: 1 };
  const enhancement = {
    intent: "general" as const,
    complexity: 0,
    tier: 1,
    scores,
    questions: [],
    rewrite,
    additions: [],
    source: "offline",
    ready: false,
    task: "question" as const,
    settled: [],
    model_questions: [],
  };
  return { coaching: { enhancement, references: [], tokens: { before: 1, after: 1 }, cached: false } };
}

test("only the latest generation's reply is shown", () => {
  const { world, coach } = start();
  coach("the first long draft");
  coach("the second long draft");
  world.replies[1]?.(reply("second"));
  world.replies[0]?.(reply("first"));
  assert.equal(world.shown?.coaching?.enhancement.rewrite, "second");
});

test("a reply does not bring back the card of a draft that was sent", () => {
  const { world, coach } = start();
  coach("a draft that is long enough");
  coach("");
  world.replies[0]?.(reply("late"));
  assert.deepEqual([world.replies.length, world.shown], [1, undefined]);
});

test("a rewrite of under 15 characters can still be undone", async () => {
  const { world, session, coach } = start();
  coach("Could you please fix it?");
  world.replies[0]?.(reply("Fix it."));
  await session.apply();
  coach("Fix it.");
  assert.equal(world.shown?.canUndo, true);
  await session.undo();
  assert.equal(world.text, "Could you please fix it?");
});

test("an Apply that the editor changes is taken back", async () => {
  const { world, session, coach } = start((text) => text.replaceAll("\n", " "));
  coach("a draft that is long enough");
  world.replies[0]?.(reply("One line.\nAnother line."));
  await session.apply();
  assert.deepEqual(
    [world.text, world.shown?.notice, world.shown?.canUndo],
    ["a draft that is long enough", "unwritable", false],
  );
});

test("an Apply that went wrong and cannot be taken back is reported, and Undo tries again", async () => {
  const { world, session, coach } = start((text) => text.replaceAll("\n", " "));
  coach("a draft that is long enough");
  world.replies[0]?.(reply("One line.\nAnother line."));
  world.canRestore = false;
  await session.apply();
  assert.deepEqual([world.shown?.notice, world.shown?.canUndo], ["altered", true]);
  world.canRestore = true;
  await session.undo();
  assert.deepEqual([world.text, world.shown?.notice], ["a draft that is long enough", "undone"]);
});

test("an answer to a short rewrite does not take away Undo", async () => {
  const { world, session, coach } = start();
  coach("Could you please fix it?");
  world.replies[0]?.(reply("Fix it."));
  await session.apply();
  session.answer(TONE, "formal");
  assert.equal(world.shown?.canUndo, true);
});

test("the last rewrite cannot be applied while an answer is being worked in", async () => {
  const { world, session, coach } = start();
  coach("a draft that is long enough");
  world.replies[0]?.(reply("without the answer"));
  session.answer(TONE, "formal");
  await session.apply();
  assert.equal(world.text, "a draft that is long enough");
  world.replies[1]?.(reply("with the formal answer"));
  assert.equal(world.text, "with the formal answer");
});

test("an Apply that waits for an answer is dropped if the draft changes first", async () => {
  const { world, session, coach } = start();
  coach("a draft that is long enough");
  world.replies[0]?.(reply("without the answer"));
  session.answer(TONE, "formal");
  await session.apply();
  coach("quite other words, typed since");
  world.replies[2]?.(reply("never asked for"));
  assert.deepEqual([world.text, world.shown?.canApply], ["quite other words, typed since", true]);
});
