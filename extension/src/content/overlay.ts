// The dot beside one editor, and the card that it opens.

import { type Actions, Card } from "prompthone-web/src/card/card.ts";
import { band, formatScore } from "prompthone-web/src/card/sections.ts";
import { attachStyledShadow } from "prompthone-web/src/card/shadow.ts";
import { CARD_STRINGS } from "prompthone-web/src/card/strings.ts";
import type { State } from "prompthone-web/src/coach/session.ts";
import { button, el, fill } from "prompthone-web/src/dom.ts";
import type { Language } from "prompthone-web/src/language.ts";

import { isVisible } from "./find-editor.ts";
import css from "./overlay.css" with { type: "text" };
import { measureComposer, place } from "./placement.ts";

const CRAMPED_HEIGHT = 300;

export class Overlay {
  readonly host = document.createElement("prompthone-coach");
  private readonly root = attachStyledShadow(this.host, css);
  private readonly layer: HTMLElement;
  private readonly dot: HTMLElement;
  private readonly card: Card;

  constructor(
    private readonly editor: HTMLElement,
    private readonly language: Language,
    actions: Actions,
  ) {
    // A click that a key or a screen reader made has no count.
    this.dot = button({ class: "dot", "aria-haspopup": "dialog" }, "", ({ detail }) => this.toggle(detail === 0));
    const close = button({ class: "close", "aria-label": CARD_STRINGS[language].close }, "×", () => this.close());
    this.card = new Card(language, actions, close);
    this.card.element.role = "dialog";
    this.layer = el("div", { lang: language }, this.dot, this.card.element);
    this.root.append(this.layer);
    this.remove();
    // The caret stays in the editor when a button is clicked.
    this.layer.addEventListener("mousedown", (event) => {
      if (!this.root.activeElement && (event.target as Element).closest("button")) event.preventDefault();
    });
  }

  get isOpen(): boolean {
    return !this.card.element.hidden;
  }

  show(state: State): void {
    this.card.render(state);
    if (!state.coaching && !state.trouble) return;
    const { overall } = state.coaching?.enhancement.scores ?? {};
    const score = overall === undefined ? "?" : formatScore(overall, this.language);
    fill(this.dot, score);
    this.dot.ariaLabel = CARD_STRINGS[this.language].overall(score);
    this.dot.dataset.band = band(overall ?? 0);
    this.dot.hidden = false;
    this.mount();
  }

  remove(): void {
    this.setOpen(false);
    this.dot.hidden = true;
    this.host.remove();
  }

  private toggle(takesFocus: boolean): void {
    if (this.isOpen) return this.close();
    this.open(takesFocus);
  }

  open(takesFocus: boolean): void {
    this.setOpen(true);
    this.mount();
    if (takesFocus) this.card.element.focus();
  }

  close(): void {
    if (this.root.activeElement) this.editor.focus();
    this.setOpen(false);
  }

  /** Keeps up with the composer's place and the site's theme. */
  follow(isStale: boolean): void {
    if (!this.host.isConnected) return;
    const { clientWidth: width } = document.documentElement;
    const composer = measureComposer(this.editor);
    const isInSight = isVisible(this.editor) && composer.bottom > 0 && composer.top < innerHeight;
    // Sites mark in these ways what lies behind a dialog.
    const isCovered = this.editor.closest("[inert], [aria-hidden='true']") ?? document.querySelector(":modal");
    this.layer.hidden = !isInSight || isCovered !== null;

    const { dot, card } = place(composer, { width, height: innerHeight });
    setPixels(this.dot, dot);
    setPixels(this.card.element, { top: undefined, bottom: undefined, ...card });
    this.card.element.classList.toggle("cramped", card.maxHeight < CRAMPED_HEIGHT);
    this.dot.classList.toggle("stale", isStale);
    this.layer.style.colorScheme = this.hasLightText() ? "dark" : "light";
  }

  private mount(): void {
    // Outside `body`, which the site's framework may own.
    if (!this.host.isConnected) document.documentElement.append(this.host);
    this.follow(false);
  }

  /** A site has its own theme switch, so the system's preference would often be wrong. */
  private hasLightText(): boolean {
    const { color } = getComputedStyle(this.editor);
    // The browser converts any colour notation to one that starts with the lightness.
    this.layer.style.floodColor = `color-mix(in oklab, ${color}, ${color})`;
    return Number(/[\d.]+/.exec(getComputedStyle(this.layer).floodColor)?.[0]) > 0.65;
  }

  private setOpen(isOpen: boolean): void {
    this.card.element.hidden = !isOpen;
    this.dot.ariaExpanded = String(isOpen);
  }
}

function setPixels({ style }: HTMLElement, lengths: Record<string, number | undefined>): void {
  for (const [name, length] of Object.entries(lengths))
    Object.assign(style, { [name]: length === undefined ? "" : `${length}px` });
}
