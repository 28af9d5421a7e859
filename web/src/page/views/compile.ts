import type { Candidate } from "../../api.ts";
import { bar, el } from "../../dom.ts";
import { EXAMPLES } from "../examples.ts";
import {
  type Context,
  copyRow,
  figures,
  labelled,
  panel,
  textBox,
  toolView,
  verdictBadge,
  type View,
} from "../view.ts";

export function compileView(context: Context): View {
  const { language, strings } = context;
  const { compile } = strings;
  const [box, own] = [textBox("compile-prompt", 9), textBox("compile-own", 3, false)];
  const reuse = el("input", {
    id: "compile-reuse",
    class: "field",
    type: "number",
    min: 1,
    value: 1000,
    required: true,
  });

  return toolView(context, {
    name: "compile",
    fields: [labelled(strings.prompt, box), labelled(compile.own, own), labelled(compile.reuse, reuse)],
    loadExample: () => (box.value = EXAMPLES[language].wordy),
    async run(server, signal) {
      const request = { text: box.value, candidate: own.value.trim() || undefined, reuse: reuse.valueAsNumber };
      const { selected, prompt, candidates, savings, warnings, notes } = (await server.post("compile", request, signal))
        .body;
      const remarks = [...warnings.map(({ message }) => message), ...notes];
      const others = candidates.filter(({ name }) => name !== selected && name !== "original");
      return [
        figures([
          compile.saved(savings.reuse.toLocaleString(language)),
          savings.net_tokens_saved.toLocaleString(language),
        ]),
        panel(
          `${compile.candidates} (${savings.encoding})`,
          table(candidates, selected, context),
          ...others.map(details),
        ),
        panel(
          `${selected} (${compile.chosen})`,
          el("p", { class: "text", dir: "auto" }, prompt),
          copyRow(prompt, language),
          ...remarks.map((remark) => el("p", { class: "quiet", lang: "en" }, remark)),
        ),
      ];
    },
  });
}

function table(candidates: Candidate[], selected: string, { language, strings }: Context): HTMLElement {
  const { compile } = strings;
  const most = Math.max(1, ...candidates.map(({ tokens }) => tokens));
  const headings = [compile.candidate, compile.tokens, compile.saving, compile.verdict];
  const rows = candidates.map(({ name, tokens, saving_rate, verdict }) =>
    el(
      "tr",
      { "aria-current": name === selected },
      el("th", { scope: "row" }, name, name === selected && el("small", {}, ` ${compile.chosen}`)),
      el(
        "td",
        { class: "measure" },
        el("div", {}, el("span", {}, tokens.toLocaleString(language)), bar(tokens / most, {})),
      ),
      el("td", {}, saving_rate.toLocaleString(language, { style: "percent" })),
      el("td", {}, verdictBadge(verdict, strings)),
    ),
  );
  const head = el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
}

function details({ name, text, violations }: Candidate): HTMLElement {
  const problems = violations.map(({ message }) => el("p", { class: "problem", lang: "en" }, message));
  return el("details", {}, el("summary", {}, name), el("p", { class: "text", dir: "auto" }, text), ...problems);
}
