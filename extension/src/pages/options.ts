// The settings page.

import { el, fill, form } from "prompthone-web/src/dom.ts";
import { LANGUAGE_NAMES, languageOf } from "prompthone-web/src/language.ts";

import { changeSettings, isSwitchedOn, loadSettings } from "../settings.ts";
import { builtInSite, originOf, SITES } from "../sites.ts";
import { siteSwitch, switchSite } from "./access.ts";
import { showPage } from "./frame.ts";
import { serverForm } from "./server-form.ts";
import { STRINGS, type Strings } from "./strings.ts";

async function siteSwitches(): Promise<HTMLElement[]> {
  const settings = await loadSettings();
  const others = Object.keys(settings.sites).filter((origin) => originOf(origin) && isSwitchedOn(settings, origin));
  const origins = new Set([...SITES.map(({ origin }) => origin), ...others]);
  return Promise.all([...origins].map((origin) => siteSwitch(settings, origin, builtInSite(origin)?.name ?? origin)));
}

async function sitesForm(strings: Strings): Promise<HTMLElement> {
  const list = el("div", { class: "sites" }, ...(await siteSwitches()));
  const address = el("input", { class: "field", required: true, inputmode: "url", placeholder: "chat.example.com" });
  const problem = el("p", { class: "problem", role: "alert" });
  const add = async (): Promise<void> => {
    const typed = address.value.trim();
    const origin = originOf(typed.includes("://") ? typed : `https://${typed}`);
    if (!origin) return fill(problem, strings.badAddress);
    if (!(await switchSite(origin, true))) return fill(problem, strings.denied);
    address.value = "";
    fill(problem);
    fill(list, ...(await siteSwitches()));
  };
  return form(
    { class: "panel" },
    () => void add(),
    el("h2", {}, strings.sites),
    el("p", { class: "quiet" }, strings.sitesHelp),
    list,
    el(
      "div",
      { class: "add" },
      el("label", {}, strings.otherSite, address),
      el("button", { class: "button" }, strings.add),
    ),
    problem,
  );
}

function languagePanel(chosen: string, strings: Strings): HTMLElement {
  const names = Object.entries({ auto: strings.browserLanguage, ...LANGUAGE_NAMES });
  const options = names.map(([value, name]) => el("option", { value, selected: value === chosen }, name));
  const picker = el("select", { class: "field", "aria-label": strings.language }, ...options);
  const change = async (): Promise<void> => {
    await changeSettings(() => ({ language: picker.value }));
    await show();
    document.querySelector("select")?.focus();
  };
  picker.addEventListener("change", () => void change());
  return el("div", { class: "panel" }, el("h2", {}, strings.language), picker);
}

async function show(): Promise<void> {
  const settings = await loadSettings();
  const language = languageOf(settings.language);
  const strings = STRINGS[language];
  const forms = await Promise.all([sitesForm(strings), serverForm(settings.server, language)]);
  showPage(language, ...forms, languagePanel(settings.language, strings));
}

void show();
