import { type Editor, TextareaEditor } from "prompthone-web/src/coach/editor.ts";

import { RichEditor } from "./rich-editor.ts";

/** Code editors keep only a part of their text in the page. */
const CODE_EDITORS = ".cm-editor, .CodeMirror, .monaco-editor, .ace_editor";
const SECRET_FIELDS = "[autocomplete*='password' i], [autocomplete='one-time-code'], [autocomplete^='cc-']";

/**
 * The editor that has the focus, if it is the chat input: one that `selectors` name or, when they name nothing
 * visible, any. An `input` element never counts, so a password field is never read.
 */
export function findEditor(selectors: readonly string[]): Editor | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  const editor = editorOf(focused);
  const inputs = editor ? chatInputs(selectors) : [];
  return inputs.length === 0 || inputs.some((input) => input.contains(focused)) ? editor : undefined;
}

/** The chat input that `selectors` name, wherever the focus is. */
export function findNamedEditor(selectors: readonly string[]): Editor | undefined {
  return editorOf(chatInputs(selectors)[0]);
}

function chatInputs(selectors: readonly string[]): Element[] {
  return selectors.flatMap((selector) => [...document.querySelectorAll(selector)]).filter(isVisible);
}

function editorOf(element?: Element | null): Editor | undefined {
  if (!(element instanceof HTMLElement) || element instanceof HTMLInputElement) return undefined;
  if (element.closest(CODE_EDITORS) || holdsSecret(element)) return undefined;
  if (element instanceof HTMLTextAreaElement) return new TextareaEditor(element);
  return element.isContentEditable ? new RichEditor(element) : undefined;
}

export function isVisible(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().height > 0;
}

function holdsSecret(element: HTMLElement): boolean {
  const masking = getComputedStyle(element).getPropertyValue("-webkit-text-security");
  return element.matches(SECRET_FIELDS) || !["", "none"].includes(masking);
}
