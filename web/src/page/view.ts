// What the views have in common.

import type { Verdict } from "../api.ts";
import { CARD_STRINGS } from "../card/strings.ts";
import { button, type Child, copy, el, fill } from "../dom.ts";
import type { Language } from "../language.ts";
import type { Connection } from "./connection.ts";
import type { PageStrings } from "./strings.ts";

export interface Context {
  language: Language;
  strings: PageStrings;
  connection: Connection;
  /** Aborts when the page is rebuilt in another language. */
  signal: AbortSignal;
}

export interface View {
  element: HTMLElement;
  /** Asks the server again, if there is something to ask about. */
  refresh(): void;
}

export function textBox(id: string, rows: number, required = true): HTMLTextAreaElement {
  return el("textarea", { id, rows, required, class: "field", dir: "auto" });
}

export function labelled(label: string, control: HTMLElement): HTMLElement {
  return el("div", { class: "labelled" }, el("label", { for: control.id }, label), control);
}

export function panel(title: string, ...children: Child[]): HTMLElement {
  return el("section", { class: "panel" }, el("h2", {}, title), ...children);
}

/** Nothing, if there are no items. */
export function listPanel(title: string, items: Child[][]): Child {
  return items.length > 0 && panel(title, el("ul", {}, ...items.map((item) => el("li", {}, ...item))));
}

export function figures(...pairs: [label: string, value: string][]): HTMLElement {
  const items = pairs.map(([label, value]) => el("div", { class: "panel" }, el("dt", {}, label), el("dd", {}, value)));
  return el("dl", { class: "figures" }, ...items);
}

export function verdictBadge(verdict: Verdict, strings: PageStrings): HTMLElement {
  const band = { preserved: "high", unverified: "medium", violated: "low" }[verdict];
  return el("span", { class: "badge", "data-band": band }, strings.verdicts[verdict]);
}

export function copyRow(text: string, language: Language): HTMLElement {
  const strings = CARD_STRINGS[language];
  const status = el("span", { class: "quiet", role: "status" });
  const onClick = async (): Promise<void> =>
    fill(status, strings.notices[(await copy(text)) ? "copied" : "not-copied"]);
  return el(
    "div",
    { class: "row" },
    button({ class: "button" }, strings.copy, () => void onClick()),
    status,
  );
}
