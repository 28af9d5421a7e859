// Generated from the Rust types; do not edit. Offsets are UTF-8 bytes. To update it, run:
// UPDATE_DOCS=1 cargo test --workspace --all-features --test cli typescript

/** By name. Each is a string, a number, a coded message, a list of these, or `null` for a part that is left out. */
export type Arguments = Record<string, unknown>;

/** A range of totals. */
export type Band = "low" | "medium" | "high";

/** One version of the prompt. */
export interface Candidate {
  /** Lines that it has and the original lacks. */
  additions: string[];
  /** By each counter. */
  counts: TokenCount[];
  /** What the trust in it rests on. */
  evidence: Evidence;
  /** The language of most of it. */
  language: Language | null;
  /** `original`, `compact`, `xml`, `supplied`, `model`, `english` or `pruned`. */
  name: string;
  /** Why it lost, unless it is the original: `violated`, `no-shorter`, `small-saving`, `short-translation`, `worse`, `unconfirmed`, `unverified`, `unverified-small-saving`, or `outdone` by another. */
  objection: string | null;
  /** What was mended before it was counted. */
  repairs: string[];
  /** Why it is unverified, the riskiest first. */
  rewordings: Change[];
  /** The share of the original's tokens that it saves, by the first counter. */
  saving_rate: number;
  /** After any repair. */
  text: string;
  /** By the first counter. */
  tokens: number;
  /** Against the original, or against the context and the chosen stage. */
  verdict: Verdict;
  /** Why it is violated. */
  violations: Change[];
}

/** One place where the two prompts differ. */
export interface Change {
  /** What that wording leaves open. */
  args: Arguments;
  /** The clauses in the candidate; `null` for an omission. */
  candidate: Passage | null;
  /** Names the wording of `message`, for a client that has its own. */
  code: string;
  /** What changed, such as `number` or `negation`; `wording` for a rewording. */
  kind: string;
  /** How it changed. */
  message: string;
  /** The clauses in the original; `null` for an addition. */
  original: Passage | null;
  /** Why a rewording deserves a look: `opposite`, `roles`, `verb`, `fact`, `replaced`, `dropped` or `added`. */
  risk: string | null;
}

/** One thing that the prompt asks of its answer, and whether the answer has it. */
export interface Check {
  /** What that wording leaves open. */
  args: Arguments;
  /** Names the wording of `message`, for a client that has its own. */
  code: string;
  /** The byte after its last. */
  end: number;
  /** What was asked for, such as "at most 2 sentences". */
  expected: string;
  /** What is checked, such as `words`, `json` or `language`. */
  kind: string;
  /** The same, with what was found. It never quotes the answer. */
  message: string;
  /** Whether the answer obeys. */
  passed: boolean;
  /** The first byte of the instruction, in the prompt. */
  start: number;
}

export interface CheckRequest {
  /** Count in this encoding. */
  encoding?: "o200k_base" | "cl100k_base";
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Skip these rules. */
  ignore?: Rule[];
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** Count as this model does. Excludes `encoding`. */
  model?: string;
  /** Run only these rules. */
  select?: Rule[];
  /** Flag every pronoun and vague word. */
  strict?: boolean;
  /** The prompt. */
  text: string;
}

export interface ClassifyRequest {
  /** By the key of their question. */
  answers?: Record<string, string>;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** Ask no model. */
  offline?: boolean;
  /** The prompt. */
  text: string;
}

/** A message without its words, for a client that has its own. */
export interface CodedMessage {
  /** What the wording leaves open. */
  args: Arguments;
  /** Names the wording. */
  code: string;
}

/** The result of `compile`. */
export interface Compilation {
  /** The original first. */
  candidates: Candidate[];
  /** The same, for a client that has its own words. */
  coded_notes: CodedMessage[];
  /** What the original asks for. */
  contract: Contract;
  /** One for each model that was named. Absent if none was. */
  costs?: CostChange[];
  /** Why it was chosen, and how far it was checked. */
  fidelity: string;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** What the saving does and does not mean, and how to save more. */
  notes: string[];
  /** Items left out of lists over 1,000 long. Absent if none were. */
  omitted?: number;
  /** Its text. */
  prompt: string;
  /** What the choice saves, by the first counter. */
  savings: Savings;
  /** The name of the recommended candidate. */
  selected: string;
  /** Where the saving of a chosen stage comes from. */
  stage: StageCost | null;
  /** Reasons to doubt the saving. */
  warnings: Warning[];
}

export interface CompileRequest {
  /** Let an unverified candidate win if it saves over 20%. */
  accept_unverified?: boolean;
  /** The language that the answer must be in. */
  answer_language?: string;
  /** Your own version, weighed as `supplied`. */
  candidate?: string;
  /** Who reads the result: a person too, a model or a program. */
  destination?: Destination;
  /** Count in this encoding. */
  encoding?: "o200k_base" | "cl100k_base";
  /** Tokens in each answer. */
  expected_output?: number;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** Count as this model does. Excludes `encoding`. */
  model?: string;
  /** Tokens spent on making `candidate`. */
  optimizer_tokens?: number;
  /** How many calls will use the result. */
  reuse?: number;
  /** Compile the project context and this stage alone. */
  stage?: number;
  /** The prompt. */
  text: string;
  /** Take this preserved candidate, whatever it saves. */
  use?: string;
}

/** What a prompt asks for, in its own words. */
export interface Contract {
  /** Limits on the work, exclusions included. */
  constraints: string[];
  /** Further tasks, and what the answer must take in. */
  coverage: string[];
  /** What must be handed back. */
  deliverables: string[];
  /** Names, paths and terms of art, each once. */
  entities: string[];
  /** What must be left out or not be done. */
  exclusions: string[];
  /** What no rewrite may change, in order. */
  facts: Fact[];
  /** The language of most of the prompt; `null` for one without rules. */
  language: Language | null;
  /** What the answer must look like. */
  output: Output;
  /** The first thing that it asks for. */
  task: string | null;
}

/** What calls to a model cost. Sums are in US dollars, for all the calls together. */
export interface Cost {
  /** The fewest tokens that the cache takes. Without it, a prompt of any length counts as cached. */
  cache_minimum?: number;
  /** The tokens of a call that the cache holds; 0 if the stable start is under the minimum. */
  cached_tokens: number;
  calls: number;
  /** Whether the configuration sets any part of the price. */
  configured: boolean;
  /** The most tokens that the model reads. */
  context?: number;
  /** Whether the input of some call is longer than `context`. */
  exceeds_context: boolean;
  /** False if no price for reading the cache is known. */
  has_cache: boolean;
  model: string;
  /** The part of either sum that is for output. */
  output: number;
  /** The day of the built-in prices, as `YYYY-MM-DD`. Absent for a model that only the configuration prices. */
  prices_date?: string;
  /** The first call writes the stable start of the prompt to the cache, and the others read it. */
  with_caching: number;
  without_caching: number;
}

/** What `reuse` calls to one model cost, or 1,000 if `reuse` is 1. A model without a price has neither cost. */
export interface CostChange {
  /** False if the tokens are estimated. */
  exact: boolean;
  model: string;
  /** Of the chosen candidate. */
  optimized: Cost | null;
  original: Cost | null;
}

export interface Count {
  characters: number;
  /** What the text costs as the input of many calls. Absent unless a model is named and has a price. */
  cost?: Cost;
  encoding: string;
  exact: boolean;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  tokens: number;
}

export interface CountRequest {
  /** Count in this encoding. */
  encoding?: "o200k_base" | "cl100k_base";
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Count as this model does. Excludes `encoding`. */
  model?: string;
  /** The prompt. */
  text: string;
}

/** Who reads the compiled prompt. */
export type Destination = "chat" | "system" | "workflow";

export interface Diff {
  /** In the old text's order. */
  changes: DiffChange[];
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Items left out of lists over 1,000 long. Absent if none were. */
  omitted?: number;
  tokens: TokenChange;
}

/** One instruction that an edit touched. */
export interface DiffChange {
  /** The instruction as it is; `null` for one that is gone. */
  after: Passage | null;
  /** The instruction as it was; `null` for a new one. */
  before: Passage | null;
  /** What happened to it. */
  kind: DiffKind;
  /** The words that show it, or what came or went whole: `ban`, `must`, `text` or `code`. A heading that was renamed has `heading`. */
  message: string;
  /** For one that came or went whole, an untouched instruction of the new text on the same subject. */
  related: Passage | null;
  /** The heading that it stands under. */
  section: string | null;
}

/** What happened to an instruction. */
export type DiffKind = "reversed" | "removed" | "weakened" | "strengthened" | "changed" | "added" | "reworded";

export interface DiffRequest {
  /** The prompt after it. */
  candidate: string;
  /** Count in this encoding. */
  encoding?: "o200k_base" | "cl100k_base";
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** Count as this model does. Excludes `encoding`. */
  model?: string;
  /** The prompt before the edit. */
  text: string;
}

/** One thing that a specific prompt has. */
export interface Dimension {
  /** The words that earned the points. */
  evidence: string | null;
  /** What would earn them. */
  hint: string | null;
  /** What it could earn. */
  max: number;
  /** Such as `goal_verb`. */
  name: string;
  /** What the prompt earned. */
  points: number;
}

/** A replacement of the bytes from `start` up to `end`. */
export interface Edit {
  /** The byte after the last one replaced. */
  end: number;
  /** The new text. */
  replacement: string;
  /** The rule that made it; the first one, where a later rule changed the same bytes. */
  rule: Rule;
  /** The first byte replaced. */
  start: number;
}

/** The result of `enhance`. */
export interface Enhancement {
  /** What the rewrite says and the draft does not. */
  additions: string[];
  /** From 0 to 6, by the draft's characters, code and lines. */
  complexity: number;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** What kind of thing the draft asks for. */
  intent: Intent;
  /** What the model would ask instead, if one wrote the rewrite. */
  model_questions: ModelQuestion[];
  /** What neither the draft nor the answers say, most useful first. */
  questions: Question[];
  /** Whether the draft, with the answers, is fine as it is. It then has no questions. */
  ready: boolean;
  /** The better prompt, or the draft itself if there is nothing to improve. */
  rewrite: string;
  /** Of the draft together with the answers. */
  scores: Scores;
  /** The keys of the task's questions that the draft or the answers plainly settle. */
  settled: string[];
  /** `offline`, or the provider and model that wrote the rewrite. */
  source: string;
  /** The kind of work within that intent. */
  task: Task;
  /** The smallest class of model that suits the draft, from 1 to 3. */
  tier: number;
}

export interface ErrorReply {
  error: string;
}

/** How a candidate was checked. */
export interface Evidence {
  /** `read` by rule, `tested` on cases, or `judged` by a model. */
  kind: string;
  /** The model that answered the cases, or that judged. */
  model: string | null;
  /** How it fared on the cases. */
  test: Trial | null;
}

/** A hard fact. */
export interface Fact {
  /** The byte after its last. */
  end: number;
  /** For a negation, a scope term, a condition or a modality: the start of the clause that it governs. */
  governs: string | null;
  /** Such as `number`, `negation` or `code`. */
  kind: string;
  /** Its first byte. */
  start: number;
  /** As the prompt spells it. A number comes with its bound and unit. */
  text: string;
}

export interface FailedGate {
  gate: "max-tokens" | "min-score";
  limit: number;
  message: string;
}

/** One fault, and the ways to mend it. */
export interface Finding {
  /** What that wording leaves open. */
  args: Arguments;
  /** Names the wording of `message`, for a client that has its own. */
  code: string;
  /** The same, for a client that has its own words. */
  coded_hint?: CodedMessage;
  /** The column of `start`, in characters from 1. */
  column: number;
  /** The byte after its last. */
  end: number;
  /** Alternatives, best first. Where there are several, only the user can choose. */
  fixes: Fix[];
  /** Advice for the user that no fix can carry out. */
  hint: string | null;
  /** The line of `start`, from 1. */
  line: number;
  /** What is wrong. */
  message: string;
  /** For `contradiction`: the other instruction. */
  related?: Related[];
  /** The rule that found it. */
  rule: Rule;
  /** How much it matters. */
  severity: Severity;
  /** Its first byte. */
  start: number;
  /** For `bare-imperative`: `bare_verb` or `verb_adjective`. */
  subtype?: string;
  /** For the reference rules: the flagged word, in lower case. */
  word?: string;
}

/** Edits that are applied together or not at all. */
export interface Fix {
  /** In order, without overlap. */
  edits: Edit[];
  /** How far it can be trusted. */
  safety: Safety;
  /** What it does, as a short command. */
  title: string;
}

/** The result of `grade`. */
export interface Grade {
  /** In the prompt's order. */
  checks: Check[];
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Items left out of lists over 1,000 long. Absent if none were. */
  omitted?: number;
  /** No check failed. That says nothing of the instructions in `unchecked`. */
  passed: boolean;
  /** The instructions that no check covers in full. */
  unchecked: Instruction[];
}

export interface GradeRequest {
  /** What a model answered. */
  answer: string;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** The prompt. */
  text: string;
}

export interface Health {
  status: "ok";
  version: string;
}

/** A sentence of the prompt that asks for something. */
export interface Instruction {
  /** The byte after its last. */
  end: number;
  /** Its first byte. */
  start: number;
  /** Its words. */
  text: string;
}

/** What kind of thing a prompt asks for. */
export type Intent = "coding" | "writing" | "image" | "video" | "audio" | "research" | "analysis" | "general";

/** A language that has rules. Text in any other passes through unchanged. */
export type Language = "en" | "tr";

/** Some words of a prompt. */
export interface Mark {
  /** The byte after their last. */
  end: number;
  /** Their first byte in the prompt. */
  start: number;
}

export interface ModelHealth {
  /** The tokens that the provider reported. */
  billed_tokens: number;
  /** Calls that have ended, in any way. */
  calls: number;
  /** What is left of the cooldown. */
  cooldown_ms: number;
  /** The share of faults in recent calls, once there are enough of them. */
  failure_rate: number | null;
  /** Calls that gave no answer, rejected replies included. */
  failures: number;
  /** `null` while the provider's list has not been read. */
  id: string | null;
  last_failure: string | null;
  provider: string;
  /** Replies that the engine turned down. */
  rejected: number;
  state: "ready" | "cooling_down" | "probing" | "missing_key";
  /** From 1 to 3. */
  tier: number;
}

/** A question that a model thought of for one draft. */
export interface ModelQuestion {
  /** Names its answer, and labels that in the rewrite. */
  key: string;
  /** One line of plain text. */
  text: string;
}

export interface Models {
  /** In the order in which they are tried. */
  models: ModelHealth[];
}

/** What a prompt says about its answer. Each field is `null` where it says nothing. */
export interface Output {
  /** Who will read it. */
  audience: string | null;
  /** A length, or a word such as "brief". */
  depth: string | null;
  /** Such as "table". */
  format: string | null;
  /** By its English name. */
  language: string | null;
}

/** A part of a prompt. */
export interface Passage {
  /** The byte after its last. */
  end: number;
  /** The very words that differ. */
  marks?: Mark[];
  /** Its first byte. */
  start: number;
  /** Its text; a long one is cut short and ends in `…`. */
  text: string;
}

/** Something that the prompt does not say, and should. */
export interface Question {
  /** Likely answers, if there are any; any other will do. */
  choices: string[];
  /** Names its answer in a request's `answers`. */
  key: string;
  /** In Turkish for a Turkish prompt, and otherwise in English. */
  text: string;
}

export interface RefineRequest {
  /** Count in this encoding. */
  encoding?: "o200k_base" | "cl100k_base";
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Skip these rules. */
  ignore?: Rule[];
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** Count as this model does. Excludes `encoding`. */
  model?: string;
  /** Run only these rules. */
  select?: Rule[];
  /** Flag every pronoun and vague word. */
  strict?: boolean;
  /** The prompt. */
  text: string;
  /** Also apply the fixes that can shift the meaning. */
  unsafe_fixes?: boolean;
}

/** The result of `refine`. Every offset refers to the original text. */
export interface Refinement {
  /** In order, without overlap. */
  edits: Edit[];
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Items left out of lists over 1,000 long. Absent if none were. */
  omitted?: number;
  /** The prompt with the edits applied. */
  refined: string;
  /** How specific the prompt was, and is. */
  score: ScoreChange;
  /** The findings that are left to the user. */
  suggestions: Finding[];
  tokens: TokenChange;
}

/** Another place that a finding is about. */
export interface Related {
  /** The column of `start`, in characters from 1. */
  column: number;
  /** The byte after its last. */
  end: number;
  /** The line of `start`, from 1. */
  line: number;
  /** What stands there. */
  message: string;
  /** Its first byte. */
  start: number;
}

/** The result of `check`. */
export interface Report {
  encoding: string;
  exact: boolean;
  /** The limits in the configuration that the prompt breaks. */
  failed_gates: FailedGate[];
  /** In order of position. */
  findings: Finding[];
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Items left out of lists over 1,000 long. Absent if none were. */
  omitted?: number;
  /** How specific the prompt is. */
  score: Score;
  tokens: number;
}

export type Rule = string;

/** How far a fix can be trusted. */
export type Safety = "safe" | "unsafe" | "display";

/** What the chosen candidate saves. Rates are fractions. */
export interface Savings {
  /** The fewest calls at which the net is not negative; `null` if nothing is saved. */
  break_even_reuse: number | null;
  /** The label of the counter that the figures come from. */
  encoding: string;
  /** False if they are estimates. */
  exact: boolean;
  /** Tokens per answer, given or estimated. */
  expected_output: number | null;
  /** The words of the prompt from which `expected_output` was estimated; `null` if it was given. */
  expected_output_estimated_from: string | null;
  /** `1 - optimized / original` */
  input_saving_rate: number;
  /** `reuse × (original - optimized) - optimizer tokens` */
  net_tokens_saved: number;
  /** Of the chosen candidate. */
  optimized_tokens: number;
  /** Spent on making candidates. */
  optimizer_tokens: number;
  /** Of the original. */
  original_tokens: number;
  /** How many calls the net is reckoned over. */
  reuse: number;
  /** `(original - optimized) / (original + expected output)` */
  total_saving_rate: number | null;
}

/** How specific a prompt is, from 0 to 100. */
export interface Score {
  /** The total in a word. */
  band: Band;
  /** What the total is made of. */
  dimensions: Dimension[];
  /** The sum of the dimensions' points. */
  total: number;
}

/** The scores of the original and of the result. */
export interface ScoreChange {
  /** Of the result. */
  after: Score;
  /** Of the original. */
  before: Score;
}

/** How well a prompt says what it wants, each from 1 to 5. */
export interface Scores {
  /** Whether it gives inputs, prior work, reasons and edge cases. */
  context: number;
  /** Whether it says what the answer should look like. */
  format: number;
  /** The three, weighted 0.40, 0.35 and 0.25, to one decimal. */
  overall: number;
  /** Whether it names the language, framework, audience or constraints. */
  specificity: number;
}

/** How much a finding matters. */
export type Severity = "advice" | "warning" | "error";

/** The size of one stage's prompt, with the saving from narrower scope apart from the cost of the tags. */
export interface StageCost {
  /** The stage. */
  number: number;
  /** The same content without tags. */
  plain_tokens: number;
  /** The original's tokens less `plain_tokens`. */
  scope_saving: number;
  /** The XML's tokens less `plain_tokens`. */
  tag_overhead: number;
}

/** The kind of work that a draft asks for, within its `Intent`. */
export type Task =
  | "chat"
  | "question"
  | "explain"
  | "new_code"
  | "debug"
  | "change_code"
  | "message"
  | "copy"
  | "document"
  | "creative"
  | "edit_text"
  | "translate"
  | "picture"
  | "film"
  | "music"
  | "speech"
  | "survey"
  | "examine_data"
  | "decide"
  | "trip"
  | "plan"
  | "advise"
  | "recommend"
  | "troubleshoot";

export interface TokenChange {
  after: number;
  before: number;
  encoding: string;
  exact: boolean;
}

/** A candidate's size by one counter. */
export interface TokenCount {
  /** The counter's label. */
  encoding: string;
  /** False for an estimate. */
  exact: boolean;
  /** The share of the original's tokens that the candidate saves. */
  saving_rate: number;
  /** A count, or an estimate. */
  tokens: number;
}

/** A candidate against the original, on the same cases. */
export interface Trial {
  /** How many were run. */
  cases: number;
  /** In percentage points. */
  difference: number;
  /** Its upper one. */
  high: number;
  /** Its lower one-sided 95% bound. */
  low: number;
  /** About how many more cases would settle an `inconclusive` verdict. */
  more_cases: number | null;
  /** By the original. */
  original_passed: number;
  /** By the candidate. */
  passed: number;
  /** The calls of either that failed or were cut off. */
  unanswered: number;
  /** `better`, `no-worse`, `worse` or `inconclusive`. */
  verdict: string;
}

/** Whether a rewrite asks for the same thing. No verdict proves equal meaning. */
export type Verdict = "preserved" | "unverified" | "violated";

/** The result of `verify`. */
export interface Verification {
  /** Added lines that fit what the original asks for, and so do not count against the candidate. */
  additions: string[];
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** Items left out of lists over 1,000 long. Absent if none were. */
  omitted?: number;
  /** The places where the wording differs and no hard fact does, the riskiest first. */
  rewordings: Change[];
  /** The worst that was found. */
  verdict: Verdict;
  /** The hard facts and instructions that changed. */
  violations: Change[];
}

export interface VerifyRequest {
  /** The rewrite. */
  candidate: string;
  /** Any JSON value. A reply copies its request's. */
  id?: unknown;
  /** The prompt's language. Without it, that is decided for each sentence. */
  language?: Language;
  /** The prompt. */
  text: string;
}

/** A reason to doubt a saving. */
export interface Warning {
  /** What the wording of `code` leaves open, for a client that has its own. */
  args: Arguments;
  /** `output-dominates`, `net-loss`, `below-cache-minimum`, `costs-more` or `estimated-count`. */
  code: string;
  /** The figures behind it. */
  message: string;
}

export interface Routes {
  check: { request: CheckRequest; reply: Report };
  classify: { request: ClassifyRequest; reply: Enhancement };
  compile: { request: CompileRequest; reply: Compilation };
  count: { request: CountRequest; reply: Count };
  diff: { request: DiffRequest; reply: Diff };
  grade: { request: GradeRequest; reply: Grade };
  refine: { request: RefineRequest; reply: Refinement };
  verify: { request: VerifyRequest; reply: Verification };
}
