import { type Child, el, fill } from "prompthone-web/src/dom.ts";
import type { Language } from "prompthone-web/src/language.ts";

export function showPage(language: Language, ...children: Child[]): void {
  document.documentElement.lang = language;
  const brand = el("h1", { class: "brand" }, el("img", { src: "icon-128.png", alt: "" }), "Prompthone");
  fill(document.body, el("main", {}, brand, ...children));
}
