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
  if (!(focused instanceof HTMLElement) || focused instanceof HTMLInputElement) return undefined;
  if (focused.closest(CODE_EDITORS) || holdsSecret(focused)) return undefined;

  const inputs = selectors.flatMap((selector) => [...document.querySelectorAll(selector)]).filter(isVisible);
  if (inputs.length > 0 && !inputs.some((input) => input.contains(focused))) return undefined;
  if (focused instanceof HTMLTextAreaElement) return new TextareaEditor(focused);
  return focused.isContentEditable ? new RichEditor(focused) : undefined;
}

export function isVisible(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().height > 0;
}

function holdsSecret(element: HTMLElement): boolean {
  const masking = getComputedStyle(element).getPropertyValue("-webkit-text-security");
  return element.matches(SECRET_FIELDS) || !["", "none"].includes(masking);
}
