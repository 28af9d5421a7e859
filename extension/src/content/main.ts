// The content script. It starts before the site's own scripts, so that its listeners come first.

import { languageOf } from "prompthone-web/src/language.ts";

import { isSwitchedOn, loadSettings, onSettingsChanged, type Settings } from "../settings.ts";
import { builtInSite, originOf } from "../sites.ts";
import { Attachment } from "./attachment.ts";
import { isOrphaned } from "./backend.ts";
import { findEditor } from "./find-editor.ts";

const STARTED = "prompthone-started";
const EDITING_EVENTS = ["keydown", "beforeinput", "compositionstart", "paste", "cut", "input"];
const OTHER_KEY_EVENTS = ["keyup", "keypress", "copy"];

const origin = originOf(location.href) ?? "";
const lifetime = new AbortController();
const first = { capture: true, signal: lifetime.signal };

let settings: Settings | undefined;
let attachment: Attachment | undefined;
/** The editor is looked for once after each move of the focus, at the first key. */
let hasLooked = false;

function attach(): void {
  if (!settings || !isSwitchedOn(settings, origin) || isOrphaned()) return;
  hasLooked = true;
  const editor = findEditor(builtInSite(origin)?.selectors ?? []);
  if (!editor || (editor.element === attachment?.editor.element && !attachment.hasEnded)) return;
  attachment?.end();
  attachment = new Attachment(editor, languageOf(settings.language));
}

function onEvent(event: Event): void {
  const overlay = attachment?.overlay;
  const closes = overlay?.isOpen && event instanceof KeyboardEvent && event.key === "Escape" && !event.isComposing;
  if (closes && event.type === "keydown") overlay.close();
  // A site cannot see that the focus is in a field of the card, and would take these keys for its shortcuts.
  if (closes || event.target === overlay?.host) event.stopImmediatePropagation();
  else if (!hasLooked && EDITING_EVENTS.includes(event.type)) attach();
}

function adopt(changed: Settings): void {
  settings = changed;
  hasLooked = false;
  if (isSwitchedOn(settings, origin)) attachment?.refresh(languageOf(settings.language));
  else attachment?.end();
}

// A site that is switched on again gets the script a second time, and the older one gives way.
dispatchEvent(new Event(STARTED));
addEventListener(STARTED, () => lifetime.abort(), first);
lifetime.signal.addEventListener("abort", () => attachment?.end());

for (const type of [...EDITING_EVENTS, ...OTHER_KEY_EVENTS]) addEventListener(type, onEvent, first);
addEventListener("focusin", () => (hasLooked = false), first);
onSettingsChanged(adopt);
void loadSettings().then(adopt);

// The only message is the keyboard shortcut.
chrome.runtime.onMessage.addListener(() => {
  if (lifetime.signal.aborted) return;
  attach();
  if (attachment?.hasEnded === false) attachment.openByKeyboard();
});
