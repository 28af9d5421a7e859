// The extension's session and editors, in the page, with rewrites that a test chooses.

import type { Backend } from "prompthone-web/src/coach/coaching.ts";
import { type Notice, Session, type State } from "prompthone-web/src/coach/session.ts";

import { findEditor } from "../../src/content/find-editor.ts";
import { Drafts } from "../support/drafts.ts";

/** What an Apply or an Undo left behind. */
export interface Outcome {
  notice?: Notice;
  markdown: string;
  content: unknown;
}

export interface Trial {
  html: string;
  isPlain: boolean;
  start: Outcome;
  applies: (Outcome & { rewrite: string })[];
  undos: Outcome[];
}

declare global {
  interface Window {
    /** Generates a draft, applies three rewrites in a row, and undoes for as long as the card offers to. */
    tryDraft: (seed: number) => Promise<Trial>;
  }
}

window.tryDraft = async (seed) => {
  const drafts = new Drafts(Math.imul(seed, 0x9e3779b1));
  const isPlain = seed % 5 === 0;
  const html = drafts.html(isPlain);
  window.chat.composer.setHtml(html);
  document.querySelector<HTMLElement>("#place :is(textarea, [contenteditable=true])")?.focus();
  const editor = findEditor([]);
  if (!editor) throw new Error("no editor has the focus");

  let state: State | undefined;
  const backend: Backend = ({ text }, _, deliver) => {
    const scores = { specificity: 1, context: 1, format: 1, overall: 1 };
    const rest = {
      intent: "general" as const,
      complexity: 0,
      tier: 1,
      scores,
      task: "question" as const,
      ready: false,
      questions: [],
      settled: [],
      model_questions: [],
      additions: [],
      source: "offline",
    };
    const enhancement = { ...rest, rewrite: drafts.rewrite(text) };
    deliver({ coaching: { enhancement, references: [], tokens: { before: 1, after: 1 }, cached: false } });
  };
  const lifetime = new AbortController();
  const session = new Session(editor, backend, (shown) => (state = shown), lifetime.signal);
  const outcome = async (): Promise<Outcome> => {
    // Whatever the editor does later counts too.
    await new Promise((resolve) => setTimeout(resolve));
    return { notice: state?.notice, markdown: editor.read(), content: window.chat.composer.content() };
  };

  const trial: Trial = { html, isPlain, start: await outcome(), applies: [], undos: [] };
  while (trial.applies.length < 3) {
    session.refresh();
    const rewrite = state?.coaching?.enhancement.rewrite ?? "";
    await session.apply();
    trial.applies.push({ rewrite, ...(await outcome()) });
  }
  while (state?.canUndo && trial.undos.length < 3) {
    await session.undo();
    trial.undos.push(await outcome());
  }
  lifetime.abort();
  return trial;
};
