import { type Edit, editsBetween } from "../word-diff.ts";

/** The box that a draft is typed into. */
export interface Editor {
  readonly element: HTMLElement;
  /** The draft, without white space at its end. */
  read(): string;
  /** Changes the words in which the draft differs from `text`. Resolves to whether exactly that came about. */
  write(text: string): Promise<boolean>;
  snapshot(): Snapshot;
  /** Reports each edit until the signal aborts. */
  onEdit(listener: () => void, signal: AbortSignal): void;
}

/** A draft as it once was, with its formatting and all its white space. */
export interface Snapshot {
  isCurrent(): boolean;
  /** Only `isCurrent` tells whether it worked. */
  restore(): Promise<void>;
}

/** The browser lays the page out anew for each line that is typed, so thousands would freeze the tab. */
export function isTooLongToType(text: string): boolean {
  return text.split("\n").length > 200;
}

export class TextareaEditor implements Editor {
  constructor(readonly element: HTMLTextAreaElement) {}

  read(): string {
    return this.element.value.trimEnd();
  }

  write(text: string): Promise<boolean> {
    const { value } = this.element;
    const next = text.trimEnd() + value.slice(this.read().length);
    // Nothing is typed that Undo could not take back.
    if (this.editsToType(next, value)) this.type(next);
    return Promise.resolve(this.element.value === next);
  }

  snapshot(): Snapshot {
    const { value } = this.element;
    return { isCurrent: () => this.element.value === value, restore: () => Promise.resolve(this.type(value)) };
  }

  onEdit(listener: () => void, signal: AbortSignal): void {
    this.element.addEventListener("input", listener, { signal });
  }

  /** Replaces the text as typing would, so that the site's state and the browser's undo follow. */
  type(text: string): void {
    const { element } = this;
    const edits = this.editsToType(element.value, text);
    if (!edits || element.readOnly) return;
    element.focus();
    for (const edit of edits.toReversed()) {
      element.setSelectionRange(edit.start, edit.end);
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- it has no successor
      if (element.matches(":focus")) document.execCommand(edit.text ? "insertText" : "delete", false, edit.text);
    }
    element.setSelectionRange(element.value.length, element.value.length);
  }

  private editsToType(before: string, after: string): Edit[] | undefined {
    const { maxLength } = this.element;
    const edits = isTooLongToType(after)
      ? editsBetween(before, after)
      : [{ start: 0, end: before.length, text: after }];
    const fits = maxLength < 0 || after.length <= maxLength;
    return fits && !edits.some(({ text }) => isTooLongToType(text)) ? edits : undefined;
  }
}
