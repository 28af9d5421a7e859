// What the views have in common.

import { Refusal, type Server, type Verdict } from "../api.ts";
import { CARD_STRINGS } from "../card/strings.ts";
import { troubleOf } from "../coach/coaching.ts";
import { button, type Child, copy, el, fill, form } from "../dom.ts";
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

interface Tool {
  name: "refine" | "compile" | "verify" | "grade";
  fields: Child[];
  loadExample(): void;
  run(server: Server, signal: AbortSignal): Promise<Child[]>;
}

/** A form, and beside it the result of its last submission. */
export function toolView({ language, strings, connection }: Context, tool: Tool): View {
  const { name, empty } = strings[tool.name];
  const result = el("div", { class: "result", "aria-live": "polite" }, el("p", { class: "empty" }, empty));
  let request: AbortController | undefined;

  const describe = (error: unknown): string =>
    error instanceof Refusal && error.status !== 401
      ? strings.failure(error.message)
      : CARD_STRINGS[language].troubles[troubleOf(error)];
  const submit = async (): Promise<void> => {
    request?.abort();
    const { signal } = (request = new AbortController());
    result.ariaBusy = "true";
    const children = await tool
      .run(connection.server, signal)
      .catch((error: unknown) => [el("p", { class: "problem panel" }, describe(error))]);
    if (signal.aborted) return;
    result.ariaBusy = "false";
    fill(result, ...children);
  };
  const example = button({ class: "button" }, strings.example, () => {
    tool.loadExample();
    inputs.requestSubmit();
  });
  const actions = el("div", { class: "row" }, el("button", { class: "button primary" }, name), example);
  const inputs = form({ class: "inputs" }, () => void submit(), ...tool.fields, actions);
  return {
    element: el("div", { class: `columns ${tool.name}` }, inputs, result),
    refresh: () => {
      if (inputs.checkValidity()) void submit();
    },
  };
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
