// A view that is a form, and beside it the result of its last submission.

import { Refusal, type Server } from "../api.ts";
import { CARD_STRINGS } from "../card/strings.ts";
import { troubleOf } from "../coach/coaching.ts";
import { button, type Child, el, fill, form } from "../dom.ts";
import { fieldsIn, valueOf } from "./fields.ts";
import type { PageStrings } from "./strings.ts";
import type { Context, View } from "./view.ts";

type Texts = [box: HTMLTextAreaElement, text: string][];

interface Tool {
  name: "refine" | "compile" | "verify" | "grade";
  fields: Child[];
  example: Texts;
  run(server: Server, signal: AbortSignal): Promise<Child[]>;
}

export function toolView({ language, strings, connection }: Context, tool: Tool): View {
  const { name, empty } = strings[tool.name];
  const result = el("div", { class: "result", "aria-live": "polite" }, el("p", { class: "empty" }, empty));
  const staleNote = el("p", { class: "stale-note", role: "status" });
  let request: AbortController | undefined;
  /** What the fields held for the result on show. */
  let shownFor: string | undefined;

  const values = (): string => JSON.stringify(fieldsIn(inputs).map(valueOf));
  const markStale = (): void => {
    const isStale = shownFor !== undefined && shownFor !== values();
    if (result.classList.contains("stale") !== isStale) fill(staleNote, isStale && strings.stale(name));
    result.classList.toggle("stale", isStale);
  };
  const describe = (error: unknown): string =>
    error instanceof Refusal && error.status !== 401
      ? strings.failure(error.message)
      : CARD_STRINGS[language].troubles[troubleOf(error)];
  const submit = async (): Promise<void> => {
    request?.abort();
    const { signal } = (request = new AbortController());
    const submitted = values();
    result.ariaBusy = "true";
    const children = await tool.run(connection.server, signal).catch((error: unknown) => {
      if (!signal.aborted) void connection.check();
      return [el("p", { class: "problem panel" }, describe(error))];
    });
    if (signal.aborted) return;
    result.ariaBusy = "false";
    fill(result, ...children);
    shownFor = submitted;
    markStale();
  };
  const refresh = (): void => {
    if (inputs.checkValidity()) void submit();
  };

  const buttons = [el("button", { class: "button primary" }, name), ...exampleButtons(tool.example, strings, refresh)];
  const inputs = form(
    { class: "inputs" },
    () => void submit(),
    ...tool.fields,
    el("div", { class: "row" }, ...buttons),
  );
  inputs.addEventListener("input", markStale);
  return { element: el("div", { class: `columns ${tool.name}` }, inputs, el("div", {}, staleNote, result)), refresh };
}

/** One loads the example, and the other puts back what that replaced. */
function exampleButtons(example: Texts, strings: PageStrings, onChanged: () => void): HTMLElement[] {
  let replaced: Texts = [];
  const write = (texts: Texts): void => {
    for (const [box, text] of texts) {
      box.value = text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    onChanged();
  };
  const load = button({ class: "button" }, strings.example, () => {
    if (example.some(([box, text]) => box.value.trim() && box.value !== text)) {
      replaced = example.map(([box]) => [box, box.value]);
      putBack.hidden = false;
    }
    write(example);
  });
  const putBack = button({ class: "button", hidden: true }, strings.putBack, () => {
    load.focus();
    putBack.hidden = true;
    write(replaced);
  });
  return [load, putBack];
}
