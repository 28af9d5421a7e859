import type { Editor, Snapshot } from "prompthone-web/src/coach/editor.ts";

import { typeInLexical } from "./lexical.ts";
import { redraw } from "./redraw.ts";
import { reword } from "./rewording.ts";
import { markdownOf, type Part, readParts, shapeOf } from "./rich-text.ts";

/** Slate, Draft.js and CKEditor would show a change to the page, and still send the old text. */
const UNWRITABLE = "[data-slate-editor], .public-DraftEditor-content, .ck-editor__editable";

/** ProseMirror, Tiptap, Quill, Lexical or a bare `contenteditable`. */
export class RichEditor implements Editor {
  constructor(readonly element: HTMLElement) {}

  read(): string {
    const parts = readParts(this.element);
    // Without any text, all that is left is a placeholder.
    return parts.some(({ kind, key }) => kind === "text" && key.trim()) ? markdownOf(parts).trimEnd() : "";
  }

  /** These editors handle most keys themselves, and then no `input` event is fired. */
  onEdit(listener: () => void, signal: AbortSignal): void {
    const observer = new MutationObserver(listener);
    observer.observe(this.element, { subtree: true, childList: true, characterData: true });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  async write(text: string): Promise<boolean> {
    const parts = reword(readParts(this.element), text, this.isLexical ? "break" : "split");
    if (!parts) return false;
    await this.put(parts);
    return this.holds(parts);
  }

  snapshot(): Snapshot {
    const parts = readParts(this.element);
    return { isCurrent: () => this.holds(parts), restore: () => this.put(parts) };
  }

  private get isLexical(): boolean {
    return this.element.dataset.lexicalEditor === "true";
  }

  private holds(parts: Part[]): boolean {
    return shapeOf(readParts(this.element)) === shapeOf(parts);
  }

  private async put(parts: Part[]): Promise<void> {
    const { element } = this;
    if (!element.isContentEditable || element.matches(UNWRITABLE)) return;
    element.focus();
    if (!element.matches(":focus")) return;
    await (this.isLexical ? typeInLexical : redraw)(element, parts);
    // The next key goes to the end of the draft.
    getSelection()?.collapse(element, element.childNodes.length);
    getSelection()?.modify("move", "forward", "documentboundary");
    document.dispatchEvent(new Event("selectionchange"));
    await Promise.resolve();
  }
}
