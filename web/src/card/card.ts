import type { Session, State } from "../coach/session.ts";
import { button, type Child, el, fill } from "../dom.ts";
import type { Language } from "../language.ts";
import { QuestionList } from "./questions.ts";
import { isCalm, referenceList, rewriteView, scoreBars, summary } from "./sections.ts";
import { CARD_STRINGS, type CardStrings } from "./strings.ts";

export type Actions = Pick<Session, "answer" | "apply" | "copy" | "undo">;

/** The coach's card. It belongs in a shadow root that has `card.css`. */
export class Card {
  readonly element: HTMLElement;
  private readonly strings: CardStrings;
  private readonly summary = new Section(el("div", { class: "summary" }));
  private readonly scores = new Section(el("div", { class: "scores" }));
  private readonly references = new Section(el("div", { class: "references" }));
  private readonly questions: QuestionList;
  private readonly rewrite = new Section(el("div", { class: "rewrite" }));
  private readonly status = new Section(el("p", { class: "status", role: "status" }));
  private readonly source = el("p", { class: "source" });
  private readonly apply: HTMLElement;
  private readonly undo: HTMLElement;
  private state?: State;
  private isPressed = false;

  /** @param extra goes at the end of the header */
  constructor(
    private readonly language: Language,
    actions: Actions,
    extra?: HTMLElement,
  ) {
    const strings = (this.strings = CARD_STRINGS[language]);
    this.apply = button({ class: "button primary" }, strings.apply, () => void actions.apply());
    this.undo = button({ class: "button" }, strings.undo, () => void actions.undo());
    const copy = button({ class: "button" }, strings.copy, () => void actions.copy());
    this.questions = new QuestionList(strings, (question, answer) => actions.answer(question, answer));
    const draft = el("div", { class: "draft" }, this.rewrite.element, this.references.element);
    this.element = el(
      "section",
      { class: "card", lang: language, "aria-label": strings.title, tabindex: -1 },
      el("div", { class: "top" }, this.summary.element, this.scores.element, extra),
      // Shown last, but the Tab key reaches it before the many answers.
      el(
        "div",
        { class: "bottom" },
        el("div", { class: "notes" }, this.status.element, this.source),
        el("div", { class: "actions" }, this.apply, copy, this.undo),
      ),
      el("div", { class: "body" }, draft, this.questions.element),
    );
    this.element.addEventListener("pointerdown", () => this.holdStill());
    this.element.addEventListener("input", () => this.enableApply());
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
      event.preventDefault();
      this.questions.submitTyped();
      void actions.apply();
    });
  }

  render(state: State): void {
    this.state = state;
    if (!this.isPressed) this.draw(state);
  }

  /** Pressing a button submits a typed answer. Its result must not move the button before the click ends. */
  private holdStill(): void {
    this.isPressed = true;
    const press = new AbortController();
    const release = (): void => {
      press.abort();
      this.isPressed = false;
      // The click follows in this task.
      setTimeout(() => this.state && this.render(this.state));
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu"])
      addEventListener(type, release, { capture: true, signal: press.signal });
  }

  private enableApply(): void {
    // `disabled` would drop the keyboard's focus on the floor.
    this.apply.ariaDisabled = String(!this.state?.canApply && !this.questions.hasTyped);
  }

  /** Without a result, what is on show stays there. */
  private draw(state: State): void {
    const { text, answers, questions, coaching, pending, trouble, notice, canUndo } = state;
    const { strings, language } = this;
    this.enableApply();
    this.undo.ariaDisabled = String(!canUndo);
    this.element.classList.toggle("waiting", !coaching);
    const messages = [notice && strings.notices[notice], trouble && strings.troubles[trouble]];
    this.status.draw(messages, () => [messages.filter(Boolean).join(" ")]);
    if (!coaching) {
      fill(this.source, pending && strings.working);
      return;
    }

    const { enhancement, references, cached, tokens } = coaching;
    const { source, tier, intent, scores, rewrite } = enhancement;
    const steps = source === "offline" ? [strings.offline] : [source, strings.tier(tier)];
    fill(
      this.source,
      [...steps, cached && strings.cached, pending && strings.askingServer].filter(Boolean).join(" · "),
    );
    const [calm, isChanged] = [isCalm(state), rewrite.trimEnd() !== text];
    this.apply.hidden = calm && !isChanged;
    this.element.classList.toggle("idle", calm && !isChanged);
    this.summary.draw([intent, scores, calm], () => summary(enhancement, calm, language));
    this.scores.draw([scores, calm], () => (calm ? [] : scoreBars(enhancement, strings)));
    this.references.draw([text, references, calm], () => (calm ? [] : referenceList(text, references, strings)));
    this.questions.draw(calm ? [] : questions, answers);
    const hasQuestions = enhancement.questions.length > 0;
    this.rewrite.draw([text, rewrite, tokens, hasQuestions], () => rewriteView(text, coaching, language));
  }
}

/** Redraws only when its data changes, so that a late reply disturbs neither the focus nor a selection. */
class Section {
  private drawn?: string;

  constructor(readonly element: HTMLElement) {}

  draw(data: unknown, children: () => Child[]): void {
    const key = JSON.stringify(data);
    if (key === this.drawn) return;
    this.drawn = key;
    const hadFocus = this.element.matches(":focus-within");
    fill(this.element, ...children());
    if (hadFocus) this.element.closest<HTMLElement>(".card")?.focus({ preventScroll: true });
  }
}
