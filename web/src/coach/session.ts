// From a keystroke to what the card shows, for one editor. The extension and the page differ only in their backend.

import type { Answers, Question } from "../api.ts";
import { copy } from "../dom.ts";
import { answersThatApply, answerTo, isSameRequest, mergedQuestions, withAnswer } from "./answers.ts";
import {
  type Backend,
  type Coaching,
  type Draft,
  isReady,
  questionsOf,
  type Trouble,
  type Update,
} from "./coaching.ts";
import type { Editor, Snapshot } from "./editor.ts";

export const DEBOUNCE_MS = 1300;
const LEAST_CHARACTERS = 15;
/** A longer text is a pasted document, which a card cannot usefully show. */
const MOST_CHARACTERS = 100_000;

export type Notice =
  "applied" | "altered" | "undone" | "rescued" | "not-undone" | "edited" | "unwritable" | "copied" | "not-copied";

interface Subject extends Pick<Draft, "text" | "answers"> {
  /** Every question asked of this draft. The engine leaves out those that have an answer. */
  questions: Question[];
  /** The draft for which the answers are known to hold. */
  answeredFor: string;
}

export interface State extends Subject {
  coaching?: Coaching;
  pending: boolean;
  trouble?: Trouble;
  notice?: Notice;
  canApply: boolean;
  canUndo: boolean;
}

/** One Apply, and the way back from it. */
interface Step {
  subject: Subject;
  before: Snapshot;
  after: Snapshot;
}

export class Session {
  private state?: State;
  private timer?: ReturnType<typeof setTimeout>;
  private isComposing = false;
  private isWriting = false;
  /** Whether the draft on show is being kept from models. */
  private isOffline = false;
  private lastHash?: string;
  private generation = 0;
  private request?: AbortController;
  /** Every Apply since the user last changed the draft. */
  private steps: Step[] = [];
  /** Set while the result on show is about to be replaced. It holds what the user has asked to do with the next. */
  private awaited?: { action?: () => Promise<void> };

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
    if (hash(text) !== this.lastHash) this.askEdited(text, this.state);
  };

  /** Coaches a draft that was there without any typing. No model gets it, since the user has done nothing yet. */
  coachRestored(): void {
    if (this.state || this.isTyping) return;
    const text = this.editor.read();
    if (isWorthCoaching(text)) this.ask(unanswered(text), { offline: true });
  }

  /** Asks again about the same draft, as after a change of settings. */
  refresh(): void {
    if (this.state) this.ask(this.state, { offline: this.isOffline });
    else this.coach();
  }

  /** Drops the card if the draft was sent or deleted, which a site may do without any event. */
  clearIfEmpty(): void {
    if (!this.isWriting && !this.editor.read()) this.clear();
  }

  /** An empty answer takes the last one back. */
  answer(question: Question, answer: string): void {
    const { state } = this;
    if (!state || answerTo(state.answers, question.key) === answer) return;
    const answers = withAnswer(state.answers, question.key, answer);
    const questions = mergedQuestions(state.questions, [...state.questions, question], answers);
    this.askEdited(this.editor.read(), { ...state, answers, questions });
  }

  async apply(): Promise<void> {
    const { state, editor } = this;
    if (this.postpones(() => this.apply()) || !state?.coaching || !state.canApply) return;
    const { rewrite } = state.coaching.enhancement;
    await this.writeIf(editor.read() === state.text, async () => {
      if (!this.canUndo) this.steps = [];
      const before = editor.snapshot();
      const isWritten = await editor.write(rewrite);
      if (!isWritten && !before.isCurrent()) await before.restore();
      if (!isWritten && before.isCurrent()) return this.update({ notice: "unwritable", canUndo: this.canUndo });
      this.steps.push({ subject: state, before, after: editor.snapshot() });
      // The notice says that nothing was sent, and a model's rewrite of its own rewrite would be wasted.
      this.ask(unanswered(editor.read()), { notice: isWritten ? "applied" : "altered", offline: true });
    });
  }

  /** Takes back the last Apply that is not yet undone. */
  async undo(): Promise<void> {
    const step = this.steps.at(-1);
    if (!step) return;
    await this.writeIf(this.canUndo, async () => {
      await step.before.restore();
      const text = this.editor.read();
      if (step.before.isCurrent()) {
        this.steps.pop();
        return this.ask({ ...step.subject, text }, { notice: "undone" });
      }
      step.after = this.editor.snapshot();
      this.ask(unanswered(text));
      this.update({ notice: (await copy(step.subject.text)) ? "rescued" : "not-undone" });
    });
  }

  async copy(): Promise<void> {
    if (this.postpones(() => this.copy())) return;
    const rewrite = this.state?.coaching?.enhancement.rewrite;
    if (rewrite !== undefined) this.update({ notice: (await copy(rewrite)) ? "copied" : "not-copied" });
  }

  private get canUndo(): boolean {
    return this.steps.at(-1)?.after.isCurrent() ?? false;
  }

  /** The click that ends a typed answer comes before the rewrite that has it. */
  private postpones(action: () => Promise<void>): boolean {
    if (this.awaited) this.awaited.action = action;
    return this.awaited !== undefined;
  }

  /** However short a rewrite is, its card stays, since that holds the way back. */
  private deservesCard(text: string): boolean {
    return isWorthCoaching(text) || this.canUndo;
  }

  /** Writes only over the draft that is expected. */
  private async writeIf(isExpected: boolean, write: () => Promise<void>): Promise<void> {
    if (this.isWriting) return;
    if (this.isComposing || !isExpected) {
      if (!this.isComposing) this.coach();
      return this.update({ notice: "edited", canUndo: this.canUndo });
    }
    this.isWriting = true;
    await write().finally(() => (this.isWriting = false));
  }

  private askEdited(text: string, earlier?: Subject): void {
    if (!this.deservesCard(text)) return this.clear();
    const hasAnswers = earlier && Object.keys(earlier.answers).length > 0;
    const goesOn = earlier?.text === text || (hasAnswers && isSameRequest(earlier.text, text));
    this.ask(earlier && goesOn ? { ...earlier, text } : unanswered(text));
  }

  private ask(subject: Subject, { notice, offline = false }: { notice?: Notice; offline?: boolean } = {}): void {
    const { text, answers, questions, answeredFor } = subject;
    const generation = this.cancel();
    const { signal } = (this.request = new AbortController());
    this.lastHash = hash(text);
    this.isOffline = offline;
    // The last result stays on show until the next one comes, so that the card does not flicker.
    const coaching = this.state?.text === text ? this.state.coaching : undefined;
    const { canUndo } = this;
    this.awaited = coaching && {};
    this.state = { text, answers, questions, answeredFor, coaching, notice, pending: true, canApply: false, canUndo };
    this.show(this.state);

    const send = (answers: Answers): void => {
      if (generation !== this.generation) return;
      this.state &&= { ...this.state, answers, answeredFor: text };
      this.backend({ text, answers, offline }, signal, (update) => {
        if (generation === this.generation) this.receive(update);
      });
    };
    if (answeredFor === text) send(answers);
    else void answersThatApply(answers, [answeredFor, text], this.backend, signal).then(send);
  }

  private receive({ coaching, pending = false, trouble }: Update): void {
    if (!this.state) return;
    const { text, answers, questions } = this.state;
    const { awaited } = this;
    this.awaited = undefined;
    if (this.isTyping && this.editor.read() !== text) {
      // The reply is for an older draft. Should the user go back to that draft, it has to be asked for again.
      this.cancel();
      this.lastHash = undefined;
    } else if (coaching) {
      // A model's questions would give way to the stock ones after each answer, only to come back.
      const isInterim = awaited && pending;
      // The answers so far may be enough, but the user is still free to give the others.
      const isAnswering = isReady(coaching.enhancement) && Object.keys(answers).length > 0;
      const open = isInterim || isAnswering ? questions : questionsOf(coaching.enhancement);
      const canApply = coaching.enhancement.rewrite.trimEnd() !== text;
      this.update({ coaching, pending, trouble, canApply, questions: mergedQuestions(questions, open, answers) });
      void awaited?.action?.();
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
    this.awaited = undefined;
    return ++this.generation;
  }

  private clear(): void {
    this.cancel();
    clearTimeout(this.timer);
    this.timer = this.state = this.lastHash = undefined;
    this.steps = [];
    this.show(undefined);
  }
}

function unanswered(text: string): Subject {
  return { text, answers: {}, questions: [], answeredFor: text };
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
