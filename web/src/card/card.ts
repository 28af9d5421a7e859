import type { Session, State } from "../coach/session.ts";
import { button, type Child, el, fill } from "../dom.ts";
import type { Language } from "../language.ts";
import { questionList, referenceList, rewriteView, scoreBars, summary } from "./sections.ts";
import { CARD_STRINGS, type CardStrings } from "./strings.ts";

export type Actions = Pick<Session, "answer" | "apply" | "copy" | "undo">;

/** The coach's card. It belongs in a shadow root that has `card.css`. */
export class Card {
  readonly element: HTMLElement;
  private readonly strings: CardStrings;
  private readonly summary = new Section(el("div", { class: "summary" }));
  private readonly scores = new Section(el("div", { class: "scores" }));
  private readonly references = new Section(el("div", { class: "references" }));
  private readonly questions = new Section(el("div", { class: "questions" }));
  private readonly rewrite = new Section(el("div", { class: "rewrite" }));
  private readonly status = new Section(el("p", { class: "status", role: "status" }));
  private readonly source = el("p", { class: "source" });
  private readonly apply: HTMLElement;
  private readonly undo: HTMLElement;

  /** @param extra goes at the end of the header */
  constructor(
    private readonly language: Language,
    private readonly actions: Actions,
    extra?: HTMLElement,
  ) {
    const strings = (this.strings = CARD_STRINGS[language]);
    this.apply = button({ class: "button primary" }, strings.apply, () => void actions.apply());
    this.undo = button({ class: "button" }, strings.undo, () => void actions.undo());
    const copy = button({ class: "button" }, strings.copy, () => void actions.copy());
    const draft = el("div", { class: "draft" }, this.rewrite.element, this.references.element);
    this.element = el(
      "section",
      { class: "card", lang: language, "aria-label": strings.title, tabindex: -1 },
      el("div", { class: "top" }, this.summary.element, this.scores.element, extra),
      el("div", { class: "body" }, draft, this.questions.element),
      el(
        "div",
        { class: "bottom" },
        el("div", { class: "notes" }, this.status.element, this.source),
        el("div", { class: "actions" }, this.undo, copy, this.apply),
      ),
    );
  }

  /** Without a result, what is on show stays there. */
  render({ text, answers, questions, coaching, pending, trouble, notice, canApply, canUndo }: State): void {
    const { strings, language } = this;
    // `disabled` would drop the keyboard's focus on the floor.
    this.apply.ariaDisabled = String(!canApply);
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
    this.summary.draw([intent, scores], () => summary(enhancement, language));
    this.scores.draw(scores, () => scoreBars(enhancement, strings));
    this.references.draw([text, references], () => referenceList(text, references, strings));
    this.questions.draw([questions, answers], () =>
      questionList(questions, answers, strings, (key, answer) => this.actions.answer(key, answer)),
    );
    this.rewrite.draw([text, rewrite, tokens], () => rewriteView(text, coaching, language));
  }
}

/** Redraws only when its data changes, so that a late reply disturbs neither the focus nor a half-typed answer. */
class Section {
  private drawn?: string;

  constructor(readonly element: HTMLElement) {}

  draw(data: unknown, children: () => Child[]): void {
    const key = JSON.stringify(data);
    if (key === this.drawn) return;
    this.drawn = key;
    const focused = this.element.querySelector(":focus")?.id;
    fill(this.element, ...children());
    if (focused) this.element.querySelector<HTMLElement>(`#${CSS.escape(focused)}`)?.focus({ preventScroll: true });
  }
}
