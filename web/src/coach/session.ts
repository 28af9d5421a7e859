// From a keystroke to what the card shows, for one editor. The extension and the page differ only in their backend.

import type { Question } from "../api.ts";
import { copy } from "../dom.ts";
import type { Backend, Coaching, Draft, Trouble, Update } from "./coaching.ts";
import type { Editor } from "./editor.ts";

export const DEBOUNCE_MS = 1300;
const LEAST_CHARACTERS = 15;
/** A longer text is a pasted document, which a card cannot usefully show. */
const MOST_CHARACTERS = 100_000;

export type Notice = "applied" | "altered" | "undone" | "rescued" | "edited" | "unwritable" | "copied" | "not-copied";

export interface State extends Draft {
  /** Every question asked of this draft. The engine leaves out those that have an answer. */
  questions: Question[];
  coaching?: Coaching;
  pending: boolean;
  trouble?: Trouble;
  notice?: Notice;
  canApply: boolean;
  canUndo: boolean;
}

type Subject = Draft & Pick<State, "questions">;

export class Session {
  private state?: State;
  private timer?: ReturnType<typeof setTimeout>;
  private isComposing = false;
  private isWriting = false;
  private lastHash?: string;
  private generation = 0;
  private request?: AbortController;
  private applied?: { text: string; over: Subject };

  /** @param show gets no state when there is nothing to coach */
  constructor(
    private readonly editor: Editor,
    private readonly backend: Backend,
    private readonly show: (state?: State) => void,
    signal: AbortSignal,
  ) {
    editor.onEdit(this.onEdit, signal);
    editor.element.addEventListener("compositionstart", () => this.setComposing(true), { signal });
    editor.element.addEventListener("compositionend", () => this.setComposing(false), { signal });
    signal.addEventListener("abort", () => this.clear());
  }

  /** All the work that a keystroke causes. */
  private readonly onEdit = (): void => {
    clearTimeout(this.timer);
    this.timer = this.isComposing ? undefined : setTimeout(this.coach, DEBOUNCE_MS);
  };

  /** Whether the editor may have changed since it was last read. */
  get isTyping(): boolean {
    return this.timer !== undefined || this.isComposing;
  }

  /** Coaches what the editor holds now. */
  readonly coach = (): void => {
    clearTimeout(this.timer);
    this.timer = undefined;
    const text = this.editor.read();
    if (hash(text) === this.lastHash) return;
    if (isWorthCoaching(text)) this.ask({ text, answers: {}, questions: [] });
    else this.clear();
  };

  /** Asks again about the same draft, as after a change of settings. */
  refresh(): void {
    if (this.state) this.ask(this.state);
    else this.coach();
  }

  /** Drops the card if the draft was sent or deleted, which a site may do without any event. */
  clearIfEmpty(): void {
    if (!this.isWriting && !this.editor.read()) this.clear();
  }

  /** An empty answer takes the last one back. */
  answer(key: string, answer: string): void {
    if (!this.state || (this.state.answers[key] ?? "") === answer) return;
    const answers = Object.entries({ ...this.state.answers, [key]: answer }).filter(([, given]) => given);
    const text = this.editor.read();
    if (isWorthCoaching(text)) this.ask({ ...this.state, text, answers: Object.fromEntries(answers) });
    else this.clear();
  }

  async apply(): Promise<void> {
    const { state } = this;
    if (!state?.coaching || !state.canApply) return;
    const { rewrite } = state.coaching.enhancement;
    if (!(await this.replace(state.text, rewrite))) return;
    const text = this.editor.read();
    this.applied = { text, over: state };
    // However short the rewrite is, the card stays, since it holds the way back.
    this.ask({ text, answers: {}, questions: [] }, words(text) === words(rewrite) ? "applied" : "altered");
  }

  async undo(): Promise<void> {
    const { applied } = this;
    if (!applied) return;
    if (await this.replace(applied.text, applied.over.text)) {
      this.ask({ ...applied.over, text: this.editor.read() }, "undone");
    } else if (this.state?.notice === "unwritable" && (await copy(applied.over.text))) {
      this.update({ notice: "rescued" });
    }
  }

  async copy(): Promise<void> {
    const rewrite = this.state?.coaching?.enhancement.rewrite;
    if (rewrite !== undefined) this.update({ notice: (await copy(rewrite)) ? "copied" : "not-copied" });
  }

  /** Writes only over the text that is expected. */
  private async replace(expected: string, text: string): Promise<boolean> {
    if (this.isWriting) return false;
    if (this.isComposing || this.editor.read() !== expected) {
      if (!this.isComposing) this.coach();
      this.update({ notice: "edited" });
      return false;
    }
    this.isWriting = true;
    const isWritten = await this.editor.write(text).finally(() => (this.isWriting = false));
    if (!isWritten) this.update({ notice: "unwritable" });
    return isWritten;
  }

  private ask({ text, answers, questions }: Subject, notice?: Notice): void {
    const generation = this.cancel();
    this.request = new AbortController();
    this.lastHash = hash(text);
    if (this.applied?.text !== text) this.applied = undefined;
    // The last result stays on show until the next one comes, so that the card does not flicker.
    const coaching = this.state?.text === text ? this.state.coaching : undefined;
    const canUndo = this.applied !== undefined;
    this.state = { text, answers, questions, coaching, notice, pending: true, canApply: false, canUndo };
    this.show(this.state);
    this.backend({ text, answers }, this.request.signal, (update) => {
      if (generation === this.generation) this.receive(update);
    });
  }

  private receive({ coaching, pending = false, trouble }: Update): void {
    if (!this.state) return;
    const { text, answers, questions } = this.state;
    if (this.isTyping && this.editor.read() !== text) {
      // The reply is for an older draft. Should the user go back to that draft, it has to be asked for again.
      this.cancel();
      this.lastHash = undefined;
    } else if (coaching) {
      const open = coaching.enhancement.questions;
      const stays = ({ key }: Question): boolean => key in answers || open.some((question) => question.key === key);
      const byKey = new Map([...questions.filter(stays), ...open].map((question) => [question.key, question]));
      const canApply = coaching.enhancement.rewrite.trimEnd() !== text;
      this.update({ coaching, pending, trouble, canApply, questions: [...byKey.values()] });
    } else {
      this.update({ pending, trouble });
    }
  }

  private update(change: Partial<State>): void {
    if (!this.state) return;
    this.state = { ...this.state, ...change };
    this.show(this.state);
  }

  private setComposing(isComposing: boolean): void {
    this.isComposing = isComposing;
    this.onEdit();
  }

  /** Ends the request in flight, and returns the generation of the next. */
  private cancel(): number {
    this.request?.abort();
    return ++this.generation;
  }

  private clear(): void {
    this.cancel();
    clearTimeout(this.timer);
    this.timer = this.state = this.lastHash = this.applied = undefined;
    this.show(undefined);
  }
}

function isWorthCoaching(text: string): boolean {
  return text.length <= MOST_CHARACTERS && Array.from(text.trim()).length >= LEAST_CHARACTERS;
}

/** FNV-1a, with the length. `crypto.subtle` is missing from pages served over plain HTTP. */
function hash(text: string): string {
  let state = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${state}`;
}

/** An editor may turn Markdown into formatting, but it must keep the words of each line. */
function words(text: string): string {
  const lines = text.split("\n").map((line) => line.match(/[\p{L}\p{N}]+/gu)?.join(" "));
  return lines.filter(Boolean).join("\n");
}
