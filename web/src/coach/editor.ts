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
export function type(text: string): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- it has no successor
  return document.execCommand(text ? "insertText" : "delete", false, text);
}

export class TextareaEditor implements Editor {
  constructor(readonly element: HTMLTextAreaElement) {}

  read(): string {
    return this.element.value.trimEnd();
  }

  write(text: string): Promise<boolean> {
    const { element } = this;
    const isTooLong = element.maxLength >= 0 && text.length > element.maxLength;
    if (isTooLong || element.readOnly) return Promise.resolve(false);
    element.focus();
    element.select();
    return Promise.resolve(element.matches(":focus") && type(text));
  }

  onEdit(listener: () => void, signal: AbortSignal): void {
    this.element.addEventListener("input", listener, { signal });
  }
}
