import { el } from "../../dom.ts";
import { EXAMPLES } from "../examples.ts";
import { marked } from "../marked.ts";
import { wordsOf } from "../messages/words.ts";
import { toolView } from "../tool.ts";
import { type Context, labelled, listPanel, panel, textBox, type View } from "../view.ts";

export function gradeView(context: Context): View {
  const { language, strings } = context;
  const { grade } = strings;
  const [prompt, answer] = [textBox("grade-prompt", 5), textBox("grade-answer", 5)];
  const band = (passed: boolean): string => (passed ? "high" : "low");
  const badge = (passed: boolean): HTMLElement =>
    el("span", { class: "badge", "data-band": band(passed) }, passed ? grade.passed : grade.failed);

  return toolView(context, {
    name: "grade",
    fields: [labelled(strings.prompt, prompt), labelled(grade.answer, answer)],
    example: [
      [prompt, EXAMPLES[language].rules],
      [answer, EXAMPLES[language].answer],
    ],
    async run(server, signal) {
      const request = { text: prompt.value, answer: answer.value };
      const { passed, checks, unchecked } = (await server.post("grade", request, signal)).body;
      // An instruction with several checks takes the colour of the first, so failures come first.
      const ranked = checks.toSorted((one, other) => Number(one.passed) - Number(other.passed));
      const passages = ranked.map((check) => ({
        ...check,
        message: wordsOf(check, language),
        band: band(check.passed),
      }));
      const summary = grade.summary(checks.filter((check) => check.passed).length, checks.length);
      return [
        el("p", { class: "panel verdict" }, ...(checks.length > 0 ? [badge(passed), summary] : [grade.noChecks])),
        panel(strings.prompt, marked(request.text, passages)),
        listPanel(
          grade.checks,
          ranked.map((check) => [badge(check.passed), " ", wordsOf(check, language)]),
        ),
        listPanel(
          grade.unchecked,
          unchecked.map(({ text }) => [text]),
        ),
      ];
    },
  });
}
