import { editsBetween } from "../word-diff.ts";

/** The box that a draft is typed into. */
export interface Editor {
  readonly element: HTMLElement;
  /** The draft, without white space at its end. */
  read(): string;
  /** Replaces the draft through the editor's own input handling. False, with nothing changed, if that would lose something. */
  write(text: string): Promise<boolean>;
  /** Reports each edit until the signal aborts. */
  onEdit(listener: () => void, signal: AbortSignal): void;
}

/** Puts text in place of the selection as typing would, so that the editor's state and its undo history follow. */
export function type(text: string, command = text ? "insertText" : "delete"): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- it has no successor
  return document.execCommand(command, false, text);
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
    const { element } = this;
    const { value, maxLength } = element;
    const edits = isTooLongToType(text) ? editsBetween(value, text) : [{ start: 0, end: value.length, text }];
    const fits = (maxLength < 0 || text.length <= maxLength) && !edits.some((edit) => isTooLongToType(edit.text));
    if (!fits || element.readOnly) return Promise.resolve(false);
    element.focus();
    const isTyped = edits.toReversed().every((edit) => {
      element.setSelectionRange(edit.start, edit.end);
      return element.matches(":focus") && type(edit.text);
    });
    return Promise.resolve(isTyped);
  }

  onEdit(listener: () => void, signal: AbortSignal): void {
    this.element.addEventListener("input", listener, { signal });
  }
}
