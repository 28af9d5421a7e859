import type { Editor } from "prompthone-web/src/coach/editor.ts";
import { Session, type State } from "prompthone-web/src/coach/session.ts";
import type { Language } from "prompthone-web/src/language.ts";

import { askBackground, isOrphaned } from "./backend.ts";
import { Overlay } from "./overlay.ts";

/** No event tells of a sidebar that moves the composer, or of a script that empties a textarea. */
const WATCH_INTERVAL_MS = 250;

/** The coach at work on one editor. */
export class Attachment {
  private readonly session: Session;
  /** Made with the first result. */
  overlay?: Overlay;
  private readonly lifetime = new AbortController();
  private watching?: AbortController;

  constructor(
    readonly editor: Editor,
    private language: Language,
  ) {
    this.session = new Session(editor, askBackground, (state) => this.show(state), this.lifetime.signal);
  }

  get hasEnded(): boolean {
    return this.lifetime.signal.aborted;
  }

  end(): void {
    this.lifetime.abort();
  }

  /** Without waiting for a pause in the typing. */
  openByKeyboard(): void {
    this.session.coach();
    if (this.watching) this.overlay?.open(true);
  }

  coachRestored(): void {
    this.session.coachRestored();
  }

  refresh(language: Language): void {
    if (language !== this.language) {
      this.overlay?.remove();
      this.overlay = undefined;
      this.language = language;
    }
    if (this.watching) this.session.refresh();
  }

  private show(state?: State): void {
    if (state) {
      this.overlay ??= new Overlay(this.editor.element, this.language, this.session);
      this.overlay.show(state);
      this.watching ??= this.watch();
    } else {
      this.overlay?.remove();
      this.watching?.abort();
      this.watching = undefined;
    }
  }

  /** Runs only while there is a dot. */
  private watch(): AbortController {
    const watching = new AbortController();
    const { signal } = watching;
    const follow = (): void => this.overlay?.follow(this.session.isTyping);
    const timer = setInterval(() => {
      if (isOrphaned() || !this.editor.element.isConnected) return this.end();
      if (document.hidden) return;
      this.session.clearIfEmpty();
      follow();
    }, WATCH_INTERVAL_MS);
    const onScroll = ({ target }: Event): void => {
      if (target instanceof Node && target.contains(this.editor.element)) follow();
    };
    const onPointerDown = (event: Event): void => {
      const path = event.composedPath();
      if (this.overlay && !path.includes(this.overlay.host) && !path.includes(this.editor.element))
        this.overlay.close();
    };
    addEventListener("pointerdown", onPointerDown, { signal, capture: true });
    this.editor.element.addEventListener("keydown", () => this.overlay?.makeWay(), { signal });
    const resizes = new ResizeObserver(follow);
    resizes.observe(this.editor.element);
    addEventListener("scroll", onScroll, { signal, capture: true, passive: true });
    addEventListener("resize", follow, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      resizes.disconnect();
    });
    return watching;
  }
}
