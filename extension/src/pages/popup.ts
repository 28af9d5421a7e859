// The toolbar's popup: the switch for the site in the current tab.

import { button, el } from "prompthone-web/src/dom.ts";
import { languageOf } from "prompthone-web/src/language.ts";

import { loadSettings } from "../settings.ts";
import { originOf } from "../sites.ts";
import { siteSwitch } from "./access.ts";
import { showPage } from "./frame.ts";
import { STRINGS } from "./strings.ts";

async function show(): Promise<void> {
  const [settings, [tab], commands] = await Promise.all([
    loadSettings(),
    chrome.tabs.query({ active: true, currentWindow: true }),
    chrome.commands.getAll(),
  ]);
  const language = languageOf(settings.language);
  const strings = STRINGS[language];
  const origin = originOf(tab?.url ?? "");
  const shortcut = commands.find(({ name }) => name === "open-card")?.shortcut;
  showPage(
    language,
    origin ? await siteSwitch(settings, origin, strings.coachOn(new URL(origin).host)) : el("p", {}, strings.notASite),
    shortcut && el("p", { class: "quiet" }, strings.shortcut(shortcut)),
    button({ class: "button" }, strings.settings, () => void chrome.runtime.openOptionsPage()),
  );
}

document.body.className = "popup";
void show();
