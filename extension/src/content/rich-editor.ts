import { type Editor, isTooLongToType, type } from "prompthone-web/src/coach/editor.ts";
import { type Edit, editsBetween } from "prompthone-web/src/word-diff.ts";

import { type Piece, RichText } from "./rich-text.ts";

/** ProseMirror, Tiptap, Quill, Lexical or a bare `contenteditable`. */
export class RichEditor implements Editor {
  constructor(readonly element: HTMLElement) {}

  read(): string {
    return new RichText(this.element).text.trimEnd();
  }

  /** These editors handle most keys themselves, and then no `input` event is fired. */
  onEdit(listener: () => void, signal: AbortSignal): void {
    const observer = new MutationObserver(listener);
    observer.observe(this.element, { subtree: true, childList: true, characterData: true });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  async write(text: string): Promise<boolean> {
    const draft = new RichText(this.element);
    // A draft with lists, code or mentions is changed word by word, so that they stay what they are.
    const edits = draft.fixed.length > 0 || isTooLongToType(text) ? editsInPlace(draft, text) : undefined;
    // Typing over everything would lose an embed, and would keep the formatting of the first character.
    if (!edits && (draft.hasEmbeds || draft.fixed[0]?.start === 0 || isTooLongToType(text))) return false;

    this.element.focus();
    if (!this.element.matches(":focus")) return false;
    if (!edits) {
      getSelection()?.selectAllChildren(this.element);
      await this.insert(text.trimEnd());
      return true;
    }
    for (const edit of edits.toReversed()) {
      // The editor may have drawn new nodes, and the user may have typed.
      const now = new RichText(this.element);
      const [from, to] = ends(now, edit);
      if (!from || !to || !now.text.startsWith(draft.text.slice(0, edit.end))) break;
      getSelection()?.setBaseAndExtent(from.node, edit.start - from.start, to.node, edit.end - to.start);
      await this.insert(edit.text, edit.start < edit.end);
    }
    return true;
  }

  /**
   * ProseMirror takes a change that only splits a paragraph for the Enter key, which sends the message. So the first
   * line goes in alone, and what follows is then a change that has words in it.
   */
  private async insert(text: string, replaces = true): Promise<void> {
    const [first = "", ...rest] = text.split("\n");
    document.dispatchEvent(new Event("selectionchange"));
    const isLexical = this.element.dataset.lexicalEditor === "true";
    if (first || replaces) {
      if (isLexical) this.announce(first ? "insertReplacementText" : "deleteByCut", first);
      else type(first);
      await settled();
    }
    if (rest.length === 0) return;
    if (isLexical) await this.announceLines(rest);
    else typeLines(rest);
    await settled();
  }

  private async announceLines(lines: string[]): Promise<void> {
    for (const line of lines) {
      this.announce("insertLineBreak");
      // Lexical commits in a microtask, and reads its selection back from the page.
      await Promise.resolve();
      if (line) this.announce("insertReplacementText", line);
      await Promise.resolve();
    }
  }

  /** Lexical drops the line breaks of `execCommand`, but carries out an edit that is announced to it. */
  private announce(inputType: string, data?: string): void {
    this.element.dispatchEvent(new InputEvent("beforeinput", { inputType, data, bubbles: true, cancelable: true }));
  }
}

/** Each on a new line, and with no pause in which the editor could see a bare split. */
function typeLines(lines: string[]): void {
  // Chrome makes paragraphs of typed line breaks. Firefox does not, and the editors then drop them.
  if (!navigator.userAgent.includes("Firefox/")) return void type(`\n${lines.join("\n")}`);
  for (const line of lines) {
    type("", "insertParagraph");
    if (line) type(line);
  }
}

function settled(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** The edits that lead to `text`, if every one of them can be typed. */
function editsInPlace(draft: RichText, text: string): Edit[] | undefined {
  const before = draft.text.trimEnd();
  const edits = editsBetween(before, text.trimEnd()).map((edit) =>
    edit.end === before.length ? inPlainParagraph(draft, edit) : edit,
  );
  return edits.every((edit) => canBeTyped(draft, edit)) ? edits : undefined;
}

/** Lines that come or go after a closing list or code block do so in the paragraph that follows it. */
function inPlainParagraph(draft: RichText, edit: Edit): Edit {
  const { start, end, text } = edit;
  if (ends(draft, edit)[0]?.isPlain || draft.text[start] !== "\n" || /^[^\n]/.test(text)) return edit;
  return inPlainParagraph(draft, { start: start + 1, end: Math.max(end, start + 1), text: text.slice(1) });
}

function canBeTyped(draft: RichText, edit: Edit): boolean {
  const [from, to] = ends(draft, edit);
  if (!from || !to || draft.fixed.some(({ start, end }) => start < edit.end && edit.start < end)) return false;
  const changesLines = (edit.text + draft.text.slice(edit.start, edit.end)).includes("\n");
  const onlySplits = /^[^\n]*\n\s*$/.test(edit.text);
  return !changesLines || (from.isPlain && to.isPlain && !onlySplits && !isTooLongToType(edit.text));
}

function ends({ pieces }: RichText, edit: Edit): [Piece | undefined, Piece | undefined] {
  const holds = (offset: number) => (piece: Piece) => piece.start <= offset && offset <= piece.end;
  const to = pieces.find(holds(edit.end));
  return [edit.start === edit.end ? to : pieces.findLast(holds(edit.start)), to];
}
