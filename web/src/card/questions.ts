// The card's questions. Their elements outlive a result, so that none is replaced under the pointer or the caret.

import type { Answers, Question } from "../api.ts";
import { answerTo } from "../coach/answers.ts";
import { button, el, fill, form } from "../dom.ts";
import type { CardStrings } from "./strings.ts";

const SHOWN_AT_FIRST = 3;
/** The keys of the questions that ask for something to be pasted. */
const PASTED = ["text", "code", "error"];

type OnAnswer = (question: Question, answer: string) => void;

export class QuestionList {
  readonly element: HTMLElement;
  private readonly list = el("div");
  private readonly more: HTMLElement;
  /** By the JSON of their question. */
  private rows = new Map<string, QuestionRow>();
  private isExpanded = false;

  constructor(
    private readonly strings: CardStrings,
    private readonly onAnswer: OnAnswer,
  ) {
    this.more = button({ class: "more" }, "", () => this.expand());
    this.element = el(
      "div",
      { class: "questions", hidden: true },
      el("h3", {}, strings.questions),
      this.list,
      this.more,
    );
  }

  /** Whether a box holds words that are no answer yet. */
  get hasTyped(): boolean {
    return [...this.rows.values()].some((row) => row.hasTyped);
  }

  submitTyped(): void {
    for (const row of this.rows.values()) row.submitTyped();
  }

  draw(questions: Question[], answers: Answers): void {
    const rows = new Map<string, QuestionRow>();
    // A box that is being typed in stays, even if its question is no longer asked.
    const inUse = [...this.rows.values()].filter((row) => row.isInUse).map((row) => row.question);
    for (const question of [...questions, ...inUse]) {
      const id = JSON.stringify(question);
      rows.set(id, this.rows.get(id) ?? new QuestionRow(question, this.strings, this.onAnswer));
    }
    for (const [id, row] of this.rows) if (!rows.has(id)) row.element.remove();
    this.isExpanded &&= [...rows.keys()].some((id) => this.rows.has(id));
    this.rows = rows;

    const ordered = [...rows.values()];
    for (const [at, row] of ordered.entries()) {
      const answer = answerTo(answers, row.question.key);
      row.show(answer);
      row.element.hidden = at >= SHOWN_AT_FIRST && !this.isExpanded && !answer && !row.isInUse;
    }
    this.arrange(ordered.map((row) => row.element));
    const folded = ordered.filter((row) => row.element.hidden).length;
    fill(this.more, this.strings.more(folded));
    this.more.hidden = folded === 0;
    this.element.hidden = rows.size === 0;
  }

  /** Moving an element takes the focus from it, so the others go around the one that has it. */
  private arrange(elements: HTMLElement[]): void {
    if (elements.every((element, at) => this.list.children[at] === element)) return;
    const at = elements.findIndex((element) => element.contains(focusNear(this.list)));
    if (at < 0) return this.list.append(...elements);
    elements[at]?.before(...elements.slice(0, at));
    elements[at]?.after(...elements.slice(at + 1));
  }

  private expand(): void {
    const folded = [...this.rows.values()].map((row) => row.element).filter((element) => element.hidden);
    this.isExpanded = true;
    for (const element of folded) element.hidden = false;
    if (focusNear(this.more) === this.more) folded[0]?.querySelector<HTMLElement>(".chip")?.focus();
    this.more.hidden = true;
    folded[0]?.scrollIntoView({ block: "nearest" });
  }
}

class QuestionRow {
  readonly element: HTMLElement;
  private readonly chips: HTMLElement[];
  private readonly box: HTMLInputElement | HTMLTextAreaElement;
  private answer = "";

  constructor(
    readonly question: Question,
    strings: CardStrings,
    private readonly onAnswer: OnAnswer,
  ) {
    const { key, text, choices } = question;
    this.chips = choices.map((choice) =>
      button({ class: "chip", "aria-pressed": false }, choice, () => this.give(choice === this.answer ? "" : choice)),
    );
    const box = { class: "chip own", autocomplete: "off", dir: "auto", "aria-label": strings.otherAnswer(text) };
    this.box = PASTED.includes(key)
      ? el("textarea", { ...box, rows: 2, placeholder: strings.paste })
      : el("input", { ...box, placeholder: choices.length > 0 ? strings.other : strings.own });
    const submit = (): void => this.submitTyped();
    this.box.addEventListener("change", submit);
    this.element = el("fieldset", {}, el("legend", {}, text), form({}, submit, ...this.chips, this.box));
  }

  get isInUse(): boolean {
    return focusNear(this.box) === this.box;
  }

  get hasTyped(): boolean {
    return this.typed !== this.ownAnswer;
  }

  submitTyped(): void {
    if (this.hasTyped) this.give(this.typed);
  }

  show(answer: string): void {
    if (answer === this.answer) return;
    this.answer = answer;
    for (const chip of this.chips) chip.ariaPressed = String(chip.textContent === answer);
    if (this.hasTyped) this.box.value = this.ownAnswer;
  }

  /** Pasted code keeps the indent of its first line. */
  private get typed(): string {
    const { value } = this.box;
    return this.box instanceof HTMLTextAreaElement ? value.trimEnd().replace(/^\s*\n/, "") : value.trim();
  }

  private get ownAnswer(): string {
    return this.question.choices.includes(this.answer) ? "" : this.answer;
  }

  private give(answer: string): void {
    this.show(answer);
    this.onAnswer(this.question, answer);
  }
}

/** Unlike `:focus`, this holds while the user is in another window, fetching something to paste. */
function focusNear(element: Element): Element | null {
  const root = element.getRootNode();
  return root instanceof ShadowRoot ? root.activeElement : null;
}
