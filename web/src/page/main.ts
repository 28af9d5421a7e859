// The page that `hone serve` serves.

import { el, fill } from "../dom.ts";
import { type Language, LANGUAGE_NAMES, languageOf } from "../language.ts";
import { Connection } from "./connection.ts";
import { restoreFields, saveField } from "./fields.ts";
import { PAGE_STRINGS } from "./strings.ts";
import type { View } from "./view.ts";
import { coachView } from "./views/coach.ts";
import { compileView } from "./views/compile.ts";
import { gradeView } from "./views/grade.ts";
import { refineView } from "./views/refine.ts";
import { verifyView } from "./views/verify.ts";

const VIEWS = [
  ["coach", coachView],
  ["refine", refineView],
  ["compile", compileView],
  ["verify", verifyView],
  ["grade", gradeView],
] as const;

function start(language: Language): void {
  const strings = PAGE_STRINGS[language];
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const connection = new Connection(strings.token, () => onRecovered(), signal);
  const views = VIEWS.map(([name, create]) => {
    const view = create({ language, strings, connection, signal });
    const { title, lead } = strings[name];
    const section = el("div", {}, el("h1", {}, title), el("p", { class: "lead" }, lead), view.element);
    return { view, section, link: el("a", { href: `#${name}` }, strings[name].name) };
  });
  const current = (): (typeof views)[number] | undefined =>
    views.find(({ link }) => link.hash === location.hash) ?? views[0];
  /** The views that have asked the server about their texts since it last came back. */
  const refreshed = new Set<View>();
  const route = (): void => {
    for (const entry of views) {
      entry.section.hidden = entry !== current();
      entry.link.ariaCurrent = entry === current() ? "page" : null;
    }
    const view = current()?.view;
    if (view && !refreshed.has(view)) {
      refreshed.add(view);
      view.refresh();
    }
  };
  const onRecovered = (): void => {
    refreshed.clear();
    route();
  };
  addEventListener("hashchange", route, { signal });

  const options = Object.entries(LANGUAGE_NAMES).map(([value, name]) =>
    el("option", { value, lang: value, selected: value === language }, name),
  );
  const picker = el("select", { class: "field", "aria-label": strings.language }, ...options);
  picker.addEventListener("change", () => {
    history.replaceState(null, "", `?lang=${picker.value}${location.hash}`);
    lifetime.abort();
    start(languageOf(picker.value));
    document.querySelector("select")?.focus();
  });

  const brand = el("p", { class: "brand" }, el("img", { src: "assets/icon.svg", alt: "" }), "Prompthone");
  const nav = el("nav", { "aria-label": strings.views }, ...views.map(({ link }) => link));
  document.documentElement.lang = language;
  fill(
    document.body,
    el("header", {}, brand, nav, picker),
    el("main", {}, connection.tokenForm, ...views.map(({ section }) => section)),
  );
  restoreFields();
  route();
  void connection.check();
}

addEventListener("input", ({ target }) => saveField(target));
start(languageOf(new URLSearchParams(location.search).get("lang")));
