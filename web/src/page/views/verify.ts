import type { Change } from "../../api.ts";
import { type Child, el } from "../../dom.ts";
import { EXAMPLES } from "../examples.ts";
import { marked, type Passage } from "../marked.ts";
import { wordsOf } from "../messages/words.ts";
import { toolView } from "../tool.ts";
import { type Context, labelled, listPanel, panel, textBox, verdictBadge, type View } from "../view.ts";

export function verifyView(context: Context): View {
  const { language, strings } = context;
  const { verify } = strings;
  const [original, rewrite] = [textBox("verify-original", 5), textBox("verify-candidate", 5)];
  const describe = (change: Change): Child[] => {
    const kind = change.risk ?? change.kind;
    return [el("code", {}, verify.kinds[kind] ?? kind), wordsOf(change, language)];
  };

  return toolView(context, {
    name: "verify",
    fields: [labelled(verify.original, original), labelled(verify.candidate, rewrite)],
    example: [
      [original, EXAMPLES[language].original],
      [rewrite, EXAMPLES[language].rewrite],
    ],
    async run(server, signal) {
      const request = { text: original.value, candidate: rewrite.value };
      const { verdict, violations, rewordings, additions } = (await server.post("verify", request, signal)).body;
      const side = (name: "original" | "candidate", text: string): HTMLElement => {
        const passages = (changes: Change[], band: string): Passage[] =>
          changes.flatMap((change) => {
            const [passage, message] = [change[name], wordsOf(change, language)];
            return (passage?.marks ?? (passage ? [passage] : [])).map(({ start, end }) => ({
              start,
              end,
              message,
              band,
            }));
          });
        return panel(verify[name], marked(text, [...passages(violations, "low"), ...passages(rewordings, "medium")]));
      };
      return [
        el("p", { class: "panel verdict" }, verdictBadge(verdict, strings), verify.meanings[verdict]),
        el("div", { class: "sides" }, side("original", request.text), side("candidate", request.candidate)),
        listPanel(verify.violations, violations.map(describe)),
        listPanel(verify.rewordings, rewordings.map(describe)),
        listPanel(
          verify.additions,
          additions.map((addition) => [addition]),
        ),
      ];
    },
  });
}
