// The user's answers, and the questions that they belong to. A key can be any text, since a model may have made it.

import type { Answers, Enhancement, Question } from "../api.ts";
import type { Backend } from "./coaching.ts";

/** Empty if there is none. */
export function answerTo(answers: Answers, key: string): string {
  return (Object.hasOwn(answers, key) ? answers[key] : undefined) ?? "";
}

export function withAnswer(answers: Answers, key: string, answer: string): Answers {
  return Object.fromEntries(Object.entries({ ...answers, [key]: answer }).filter(([, given]) => given));
}

/** The questions that are open or answered. Those on show keep their places. */
export function mergedQuestions(shown: Question[], open: Question[], answers: Answers): Question[] {
  const stays = ({ key }: Question): boolean => answerTo(answers, key) !== "" || open.some((it) => it.key === key);
  return [...new Map([...shown.filter(stays), ...open].map((question) => [question.key, question])).values()];
}

/** An edit keeps most words of the shorter text, and a new request in its place does not. */
export function isSameRequest(before: string, after: string): boolean {
  const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const [old, current] = [wordsOf(before), wordsOf(after)];
  return 2 * [...old].filter((word) => current.has(word)).length > Math.min(old.size, current.size);
}

/** Drops each answer whose question the edit has settled or made pointless. If the engine fails, all stay. */
export async function answersThatApply(
  answers: Answers,
  drafts: [before: string, after: string],
  backend: Backend,
  signal: AbortSignal,
): Promise<Answers> {
  const assess = (text: string): Promise<Enhancement | undefined> =>
    new Promise((resolve) => {
      backend({ text, answers: {}, offline: true }, signal, ({ coaching }) => resolve(coaching?.enhancement));
    });
  const [before, after] = await Promise.all(drafts.map(assess));
  if (!before || !after) return answers;
  const settles = ({ settled }: Partial<Enhancement>, key: string): boolean => settled?.includes(key) ?? false;
  const applies = (key: string): boolean =>
    before.intent === after.intent
      ? settles(before, key) || !settles(after, key)
      : after.questions.some((question) => question.key === key);
  return Object.fromEntries(Object.entries(answers).filter(([key]) => applies(key)));
}
