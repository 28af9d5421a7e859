// The content script. It starts before the site's own scripts, so that its listeners come first.

import type { Editor } from "prompthone-web/src/coach/editor.ts";
import { languageOf } from "prompthone-web/src/language.ts";

import { isSwitchedOn, loadSettings, onSettingsChanged, type Settings } from "../settings.ts";
import { builtInSite, originOf } from "../sites.ts";
import { Attachment } from "./attachment.ts";
import { isOrphaned } from "./backend.ts";
import { findEditor, findNamedEditor } from "./find-editor.ts";

const STARTED = "prompthone-started";
const EDITING_EVENTS = ["keydown", "beforeinput", "compositionstart", "paste", "cut", "input"];
const OTHER_KEY_EVENTS = ["keyup", "keypress", "copy"];
/** A site puts a saved draft back some time after it loads or moves the focus, and no event tells of it. */
const RESTORE_DELAYS_MS = [0, 1000, 4000];

const origin = originOf(location.href) ?? "";
const selectors = builtInSite(origin)?.selectors ?? [];
const lifetime = new AbortController();
const first = { capture: true, signal: lifetime.signal };

let settings: Settings | undefined;
let attachment: Attachment | undefined;
/** The editor is looked for once after each move of the focus, at the first key. */
let hasLooked = false;
let restoreTimers: ReturnType<typeof setTimeout>[] = [];

/** The card has boxes of its own, which are no drafts. */
function mayLook(): boolean {
  const isInCard = document.activeElement === attachment?.overlay?.host;
  return !!settings && isSwitchedOn(settings, origin) && !isInCard && !isOrphaned() && !lifetime.signal.aborted;
}

function attachTo(editor?: Editor): void {
  if (!settings || !editor || (editor.element === attachment?.editor.element && !attachment.hasEnded)) return;
  attachment?.end();
  attachment = new Attachment(editor, languageOf(settings.language));
}

function attach(): void {
  if (!mayLook()) return;
  hasLooked = true;
  attachTo(findEditor(selectors));
}

function coachRestored(): void {
  if (!mayLook()) return;
  const editor =
    findEditor(selectors) ?? (attachment?.hasEnded === false ? attachment.editor : findNamedEditor(selectors));
  if (!editor?.read()) return;
  attachTo(editor);
  attachment?.coachRestored();
}

function expectRestoredDraft(): void {
  hasLooked = false;
  restoreTimers.forEach(clearTimeout);
  restoreTimers = RESTORE_DELAYS_MS.map((delay) => setTimeout(coachRestored, delay));
}

function onEvent(event: Event): void {
  const overlay = attachment?.overlay;
  const closes = overlay?.isOpen && event instanceof KeyboardEvent && event.key === "Escape" && !event.isComposing;
  if (closes && event.type === "keydown") {
    overlay.close();
    // A dialog around the editor would close too.
    event.preventDefault();
  } else if (event.target === overlay?.host) overlay.relay(event);
  // A site cannot see that the focus is in a field of the card, and would take these keys for its shortcuts.
  if (closes || event.target === overlay?.host) event.stopImmediatePropagation();
  else if (!hasLooked && EDITING_EVENTS.includes(event.type)) attach();
}

function adopt(changed: Settings): void {
  settings = changed;
  expectRestoredDraft();
  if (isSwitchedOn(settings, origin)) attachment?.refresh(languageOf(settings.language));
  else attachment?.end();
}

// A site that is switched on again gets the script a second time, and the older one gives way.
dispatchEvent(new Event(STARTED));
addEventListener(STARTED, () => lifetime.abort(), first);
lifetime.signal.addEventListener("abort", () => attachment?.end());

for (const type of [...EDITING_EVENTS, ...OTHER_KEY_EVENTS]) addEventListener(type, onEvent, first);
addEventListener("focusin", expectRestoredDraft, first);
addEventListener("load", expectRestoredDraft, { signal: lifetime.signal });
onSettingsChanged(adopt);
void loadSettings().then(adopt);

// The only message is the keyboard shortcut.
chrome.runtime.onMessage.addListener(() => {
  if (lifetime.signal.aborted) return;
  attach();
  if (attachment?.hasEnded === false) attachment.openByKeyboard();
});
