// The parts of the card that are drawn afresh from a result.

import type { Enhancement } from "../api.ts";
import { type Coaching, isReady, type Reference } from "../coach/coaching.ts";
import type { State } from "../coach/session.ts";
import { bar, type Child, el } from "../dom.ts";
import type { Language } from "../language.ts";
import { diffView } from "./diff-view.ts";
import { CARD_STRINGS, type CardStrings } from "./strings.ts";

const SNIPPET_CONTEXT = 24;

export function band(score: number): keyof CardStrings["bands"] {
  if (score < 2.5) return "low";
  return score < 3.8 ? "medium" : "high";
}

export function formatScore(score: number, language: Language): string {
  return score.toLocaleString(language, { minimumFractionDigits: 1 });
}

/** Whether there is nothing to score or ask. With answers, the draft is fine only once they are applied. */
export function isCalm({ coaching, answers }: State): boolean {
  return coaching !== undefined && isReady(coaching.enhancement) && Object.keys(answers).length === 0;
}

export function summary({ intent, scores: { overall } }: Enhancement, isCalm: boolean, language: Language): Child[] {
  const strings = CARD_STRINGS[language];
  // A newer server may know an intent that has no name here.
  const intents: Partial<Record<string, string>> = strings.intents;
  const label = el("span", { class: "intent" }, intents[intent] ?? intent);
  if (isCalm) return [el("span", { class: "ring calm", "aria-hidden": true }, "✓"), el("h2", {}, strings.ready), label];

  const score = formatScore(overall, language);
  const ring = el("span", { class: "ring", "data-band": band(overall), role: "img" }, score);
  ring.ariaLabel = strings.overall(score);
  ring.style.setProperty("--share", String(overall / 5));
  return [ring, el("h2", {}, strings.bands[band(overall)]), label];
}

export function scoreBars({ scores }: Enhancement, strings: CardStrings): Child[] {
  return (["specificity", "context", "format"] as const).map((name) => {
    const [label, score] = [strings.scores[name], scores[name]];
    const meter = bar(score / 5, {
      "data-band": band(score),
      role: "meter",
      "aria-label": label,
      "aria-valuemax": 5,
      "aria-valuenow": score,
      "aria-valuetext": strings.outOfFive(score),
    });
    return el("div", {}, el("p", { "aria-hidden": true }, label, el("b", {}, `${score}/5`)), meter);
  });
}

export function referenceList(text: string, references: Reference[], strings: CardStrings): Child[] {
  const items = references.map(({ rule, start, end }) => {
    const before = text.slice(Math.max(0, start - SNIPPET_CONTEXT), start);
    const after = text.slice(end, end + SNIPPET_CONTEXT);
    const snippet = el(
      "q",
      { dir: "auto" },
      start > SNIPPET_CONTEXT ? before.replace(/^\S*\s*/, "…") : before,
      el("mark", {}, text.slice(start, end)),
      end + SNIPPET_CONTEXT < text.length ? after.replace(/\s*\S*$/, "…") : after,
    );
    return el("li", {}, snippet, el("small", {}, strings.rules[rule]));
  });
  return items.length > 0 ? [el("h3", {}, strings.references), el("ul", {}, ...items)] : [];
}

export function rewriteView(text: string, { enhancement, tokens }: Coaching, language: Language): Child[] {
  const strings = CARD_STRINGS[language];
  const { rewrite, additions, questions } = enhancement;
  const counts = strings.tokens(tokens.before.toLocaleString(language), tokens.after.toLocaleString(language));
  return [
    el("div", { class: "heading" }, el("h3", {}, strings.rewrite), el("span", { class: "tokens" }, counts)),
    rewrite.trimEnd() === text
      ? el("p", { class: "unchanged" }, questions.length > 0 ? strings.unchangedYet : strings.unchanged)
      : diffView(text, rewrite, additions, strings),
  ];
}
