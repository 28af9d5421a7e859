import type { Finding } from "../../api.ts";
import { diffView } from "../../card/diff-view.ts";
import { CARD_STRINGS } from "../../card/strings.ts";
import { el } from "../../dom.ts";
import { EXAMPLES } from "../examples.ts";
import { wordsOf } from "../messages/words.ts";
import { toolView } from "../tool.ts";
import { type Context, copyRow, figures, labelled, listPanel, panel, textBox, type View } from "../view.ts";

export function refineView(context: Context): View {
  const { language, strings } = context;
  const [{ refine }, card] = [strings, CARD_STRINGS[language]];
  const box = textBox("refine-prompt", 9);
  const unsafe = el("input", { id: "refine-unsafe", type: "checkbox" });
  const change = (before: number, after: number): string =>
    `${before.toLocaleString(language)} → ${after.toLocaleString(language)}`;
  const describe = (finding: Finding): string => {
    const { hint, coded_hint } = finding;
    const message = wordsOf(finding, language);
    return hint && coded_hint ? `${message}: ${wordsOf({ ...coded_hint, message: hint }, language)}` : message;
  };

  return toolView(context, {
    name: "refine",
    fields: [labelled(strings.prompt, box), el("label", { class: "check" }, unsafe, refine.unsafe)],
    example: [[box, EXAMPLES[language].wordy]],
    async run(server, signal) {
      const text = box.value;
      const { body } = await server.post("refine", { text, unsafe_fixes: unsafe.checked }, signal);
      const { refined, edits, suggestions, tokens, score } = body;
      return [
        figures(
          [refine.tokens, change(tokens.before, tokens.after)],
          [refine.score, change(score.before.total, score.after.total)],
          [refine.edits, String(edits.length)],
        ),
        panel(
          card.rewrite,
          refined === text ? el("p", { class: "quiet" }, card.unchanged) : diffView(text, refined, [], card),
          copyRow(refined, language),
        ),
        listPanel(
          refine.suggestions,
          suggestions.map((finding) => [el("code", {}, finding.rule), describe(finding)]),
        ),
      ];
    },
  });
}
