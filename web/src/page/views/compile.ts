import type { Candidate, Compilation } from "../../api.ts";
import { bar, button, type Child, el, fill } from "../../dom.ts";
import { EXAMPLES } from "../examples.ts";
import { marked } from "../marked.ts";
import { wordsOf } from "../messages/words.ts";
import { toolView } from "../tool.ts";
import { type Context, copyRow, figures, labelled, panel, textBox, verdictBadge, type View } from "../view.ts";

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
    example: [
      [box, EXAMPLES[language].wordy],
      [own, ""],
    ],
    async run(server, signal) {
      const request = { text: box.value, candidate: own.value.trim() || undefined, reuse: reuse.valueAsNumber };
      const compilation = (await server.post("compile", request, signal)).body;
      const result = el("div", { class: "result" });
      const show = (chosen: string): void => {
        fill(result, ...report(compilation, chosen, accept, context));
      };
      const accept = (name: string): void => {
        show(name);
        result.querySelector<HTMLElement>(".chosen button")?.focus();
      };
      show(compilation.selected);
      return [result];
    },
  });
}

/** `chosen` is the server's choice, or a candidate that the user has read and accepted. */
function report(compilation: Compilation, chosen: string, accept: (name: string) => void, context: Context): Child[] {
  const { language, strings } = context;
  const { compile } = strings;
  const { selected, candidates, savings, warnings, notes, coded_notes } = compilation;
  const winner = candidates.find(({ name }) => name === chosen);
  if (!winner) return [];
  const saved = savings.reuse * (savings.original_tokens - winner.tokens) - savings.optimizer_tokens;
  const reasonFor = ({ name, objection, evidence }: Candidate): string => {
    if (name !== chosen) return compile.objections[objection ?? "outdone"] ?? "";
    if (name !== selected) return compile.reasons.accepted;
    if (name === "original") return candidates.length > 1 ? compile.reasons.noneWon : compile.reasons.noOther;
    return evidence.kind === "judged" ? compile.reasons.judged(evidence.model ?? "") : compile.reasons.preserved;
  };
  const version = (candidate: Candidate): HTMLElement => {
    const { name, text, verdict, violations, rewordings } = candidate;
    const label = compile.names[name] ?? name;
    const changes = verdict === "violated" ? violations : rewordings;
    const band = verdict === "violated" ? "low" : "medium";
    const passages = changes.flatMap((change) =>
      (change.candidate?.marks ?? []).map(({ start, end }) => ({
        start,
        end,
        message: wordsOf(change, language),
        band,
      })),
    );
    const actions = copyRow(text, language);
    if (verdict === "unverified" && name !== chosen) {
      actions.prepend(button({ class: "button primary" }, compile.accept, () => accept(name)));
    }
    const section = panel(
      name === chosen ? `${label} (${compile.chosen})` : label,
      el("p", { class: "reason" }, reasonFor(candidate)),
      marked(text, passages),
      changes.length > 0 && el("ul", {}, ...changes.map((change) => el("li", {}, wordsOf(change, language)))),
      actions,
    );
    section.classList.toggle("chosen", name === chosen);
    return section;
  };
  // The server's warnings are about its own choice.
  const remarks = [
    ...(chosen === selected ? warnings : []),
    ...coded_notes.map((note, at) => ({ ...note, message: notes[at] ?? "" })),
  ];
  return [
    figures([compile.saved(savings.reuse.toLocaleString(language)), saved.toLocaleString(language)]),
    panel(`${compile.candidates} (${savings.encoding})`, table(candidates, chosen, context)),
    version(winner),
    ...candidates.filter(({ name }) => name !== chosen && name !== "original").map(version),
    el("div", {}, ...remarks.map((remark) => el("p", { class: "quiet" }, wordsOf(remark, language)))),
  ];
}

function table(candidates: Candidate[], selected: string, { language, strings }: Context): HTMLElement {
  const { compile } = strings;
  const most = Math.max(1, ...candidates.map(({ tokens }) => tokens));
  const headings = [compile.candidate, compile.tokens, compile.saving, compile.verdict];
  const rows = candidates.map(({ name, tokens, saving_rate, verdict }) =>
    el(
      "tr",
      { "aria-current": name === selected },
      el(
        "th",
        { scope: "row" },
        compile.names[name] ?? name,
        name === selected && el("small", {}, ` ${compile.chosen}`),
      ),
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
