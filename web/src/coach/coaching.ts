// What the card shows for one draft, whether the built-in engine or a server worked it out.

import {
  type Answers,
  type Enhancement,
  type Finding,
  type Question,
  Refusal,
  type Reply,
  type Server,
  type Span,
} from "../api.ts";
import { toUtf16 } from "../offsets.ts";

const REFERENCE_RULES = ["ambiguous-pronoun", "vague-referent", "bare-imperative"] as const;
const MOST_REFERENCES = 4;

export interface Draft {
  text: string;
  answers: Answers;
  /** Ask no model. */
  offline?: boolean;
}

/** Its offsets are UTF-16 units. */
export interface Reference extends Span {
  rule: (typeof REFERENCE_RULES)[number];
}

/** Why the result is not a model's, or why there is none. */
export type Trouble = "unreachable" | "token" | "consent" | "busy" | "refused" | "no-model" | "engine";

export interface Coaching {
  enhancement: Enhancement;
  references: Reference[];
  tokens: { before: number; after: number };
  cached: boolean;
}

export interface Update {
  coaching?: Coaching;
  /** Another update will follow. */
  pending?: boolean;
  trouble?: Trouble;
}

/** Answers a draft with one or more updates, and stops when the signal says so. */
export type Backend = (draft: Draft, signal: AbortSignal, deliver: (update: Update) => void) => void;

export function referencesIn(text: string, findings: Finding[]): Reference[] {
  const references = findings.flatMap(({ rule: name, start, end }) => {
    const rule = REFERENCE_RULES.find((known) => known === name);
    return rule ? [{ rule, start, end }] : [];
  });
  return toUtf16(text, references.slice(0, MOST_REFERENCES));
}

/** Whether the draft is fine as it is. An older server does not say. */
export function isReady({ ready, questions }: Pick<Enhancement, "questions"> & { ready?: boolean }): boolean {
  return ready ?? questions.length === 0;
}

/** A model's questions take the place of the stock ones. */
export function questionsOf({
  questions,
  model_questions,
}: Pick<Enhancement, "questions"> & Partial<Enhancement>): Question[] {
  const own = Array.isArray(model_questions) ? model_questions : [];
  return own.length > 0 ? own.map(({ key, text }) => ({ key, text, choices: [] })) : questions;
}

/** Calls `/v1/classify`. The reply is checked, since whatever listens at that address may have sent it. */
export async function classify(
  server: Server,
  draft: Draft,
  signal: AbortSignal,
): Promise<Reply<Enhancement> & { trouble?: Trouble }> {
  const reply = await server.post("classify", draft, signal);
  const { rewrite, source, scores, questions, additions } = reply.body as Partial<Enhancement>;
  const hasTexts = typeof rewrite === "string" && typeof source === "string" && typeof scores?.overall === "number";
  if (!hasTexts || !Array.isArray(questions) || !Array.isArray(additions)) throw new Refusal(200, "not an enhancement");
  return reply.cache !== null && source === "offline" ? { ...reply, trouble: "no-model" } : reply;
}

export function troubleOf(error: unknown): Trouble {
  if (error instanceof SyntaxError) return "refused";
  if (!(error instanceof Refusal)) return "unreachable";
  if (error.status === 401) return "token";
  return error.status === 429 ? "busy" : "refused";
}
