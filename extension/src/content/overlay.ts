// The dot beside one editor, and the card that it opens.

import { type Actions, Card } from "prompthone-web/src/card/card.ts";
import { formatScore, isCalm } from "prompthone-web/src/card/sections.ts";
import { attachStyledShadow } from "prompthone-web/src/card/shadow.ts";
import { CARD_STRINGS } from "prompthone-web/src/card/strings.ts";
import type { State } from "prompthone-web/src/coach/session.ts";
import { button, el, fill } from "prompthone-web/src/dom.ts";
import type { Language } from "prompthone-web/src/language.ts";

import { isVisible } from "./find-editor.ts";
import css from "./overlay.css" with { type: "text" };
import { measureComposer, place } from "./placement.ts";

const CRAMPED_HEIGHT = 340;

export class Overlay {
  readonly host = document.createElement("prompthone-coach");
  private readonly root = attachStyledShadow(this.host, css);
  private readonly layer: HTMLElement;
  private readonly dot: HTMLElement;
  private readonly card: Card;
  private coversEditor = false;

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

  /** Not while the card is hidden behind a dialog, whose keys are then its own. */
  get isOpen(): boolean {
    return !this.card.element.hidden && !this.layer.hidden;
  }

  show(state: State): void {
    this.card.render(state);
    if (!state.coaching && !state.trouble) return;
    const [strings, calm] = [CARD_STRINGS[this.language], isCalm(state)];
    const { overall } = state.coaching?.enhancement.scores ?? {};
    const score = overall === undefined ? "?" : formatScore(overall, this.language);
    fill(this.dot, !calm && score);
    this.dot.ariaLabel = calm ? `${strings.title}: ${strings.ready}` : strings.overall(score);
    this.dot.classList.toggle("calm", calm);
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

  /** Closes the card if it hides what is being typed. */
  makeWay(): void {
    if (this.coversEditor) this.close();
  }

  /** Gives the card a copy of an event that is kept from the site. The copy does not leave the shadow root. */
  relay(event: Event): void {
    const options = { bubbles: true, cancelable: true };
    let copy = new Event(event.type, options);
    if (event instanceof KeyboardEvent) {
      const { key, ctrlKey, metaKey, isComposing } = event;
      copy = new KeyboardEvent(event.type, { ...options, key, ctrlKey, metaKey, isComposing });
    }
    if (this.root.activeElement?.dispatchEvent(copy) === false) event.preventDefault();
  }

  /** Keeps up with the composer's place and the site's theme. */
  follow(isStale: boolean): void {
    if (!this.host.isConnected) return;
    const { clientWidth: width } = document.documentElement;
    const composer = measureComposer(this.editor);
    const isInSight = isVisible(this.editor) && composer.bottom > 0 && composer.top < innerHeight;
    // Sites mark in these ways what lies behind a dialog.
    const isMarked = this.editor.closest("[inert], [aria-hidden='true']") !== null;
    const isCovered = isMarked || (!this.layer.popover && document.querySelector(":modal") !== null);
    this.layer.hidden = !isInSight || isCovered;
    if (this.layer.popover) this.layer.togglePopover(!this.layer.hidden);

    const { dot, card, covers } = place(composer, { width, height: innerHeight });
    this.coversEditor = covers;
    setPixels(this.dot, dot);
    setPixels(this.card.element, { top: undefined, bottom: undefined, ...card });
    this.card.element.classList.toggle("cramped", card.maxHeight < CRAMPED_HEIGHT);
    this.dot.classList.toggle("stale", isStale);
    this.layer.style.colorScheme = this.hasLightText() ? "dark" : "light";
  }

  private mount(): void {
    if (!this.host.isConnected) {
      // All that is outside a modal dialog is inert. Inside one, only a popover escapes its clipping and transforms.
      const dialog = modalAround(this.editor);
      this.layer.popover = dialog ? "manual" : null;
      // Otherwise it goes outside `body`, which the site's framework may own.
      (dialog ?? document.documentElement).append(this.host);
    }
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

function modalAround(element: Element): Element | null {
  const root = element.getRootNode();
  return element.closest("dialog:modal") ?? (root instanceof ShadowRoot ? modalAround(root.host) : null);
}

function setPixels({ style }: HTMLElement, lengths: Record<string, number | undefined>): void {
  for (const [name, length] of Object.entries(lengths))
    Object.assign(style, { [name]: length === undefined ? "" : `${length}px` });
}
