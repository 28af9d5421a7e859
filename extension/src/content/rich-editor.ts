import { type Editor, type } from "prompthone-web/src/coach/editor.ts";
import { wordDiff } from "prompthone-web/src/word-diff.ts";

import { type Piece, RichText } from "./rich-text.ts";

interface Edit {
  start: number;
  end: number;
  text: string;
}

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
    const edits = draft.fixed.length > 0 ? editsInPlace(draft, text) : undefined;
    // Typing over everything would lose an embed, and would keep the formatting of the first character.
    if (!edits && (draft.hasEmbeds || draft.fixed[0]?.start === 0)) return false;

    this.element.focus();
    if (!this.element.matches(":focus")) return false;
    if (!edits) {
      getSelection()?.selectAllChildren(this.element);
      await this.insert(text.trimEnd());
      return true;
    }
    const head = (end: number): string => draft.text.slice(0, end);
    for (const edit of edits.toReversed()) {
      // The editor may have drawn new nodes, and the user may have typed.
      const now = new RichText(this.element);
      const [from, to] = ends(now, edit);
      if (!from || !to || !now.text.startsWith(head(edit.end))) break;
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
    if (!isLexical) type(`\n${rest.join("\n")}`);
    for (const line of isLexical ? rest : []) {
      this.announce("insertLineBreak");
      // It commits in a microtask, and reads its selection back from the page.
      await Promise.resolve();
      if (line) this.announce("insertReplacementText", line);
      await Promise.resolve();
    }
    await settled();
  }

  /** Lexical drops the line breaks of `execCommand`, but carries out an edit that is announced to it. */
  private announce(inputType: string, data?: string): void {
    this.element.dispatchEvent(new InputEvent("beforeinput", { inputType, data, bubbles: true, cancelable: true }));
  }
}

function settled(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** The edits that lead to `text`, if every one of them can be typed. */
function editsInPlace(draft: RichText, text: string): Edit[] | undefined {
  const edits: Edit[] = [];
  let start = 0;
  for (const part of wordDiff(draft.text.trimEnd(), text.trimEnd())) {
    const end = start + ("kept" in part ? part.kept : part.removed).length;
    if (!("kept" in part)) edits.push({ start, end, text: part.added });
    start = end;
  }
  // Lines that follow a list or a code block belong in the empty paragraph after it.
  const last = edits.at(-1);
  while (
    last?.start === last?.end &&
    last?.text.startsWith("\n") &&
    last.start >= start &&
    draft.text[last.start] === "\n"
  ) {
    Object.assign(last, { start: last.start + 1, end: last.end + 1, text: last.text.slice(1) });
  }
  return edits.every((edit) => canBeTyped(draft, edit)) ? edits : undefined;
}

function canBeTyped(draft: RichText, edit: Edit): boolean {
  const [from, to] = ends(draft, edit);
  if (!from || !to || draft.fixed.some(({ start, end }) => start < edit.end && edit.start < end)) return false;
  const changesLines = (edit.text + draft.text.slice(edit.start, edit.end)).includes("\n");
  const onlySplits = /^[^\n]*\n\s*$/.test(edit.text);
  return !changesLines || (from.isPlain && to.isPlain && !onlySplits);
}

function ends({ pieces }: RichText, edit: Edit): [Piece | undefined, Piece | undefined] {
  const holds = (offset: number) => (piece: Piece) => piece.start <= offset && offset <= piece.end;
  const to = pieces.find(holds(edit.end));
  return [edit.start === edit.end ? to : pieces.findLast(holds(edit.start)), to];
}
