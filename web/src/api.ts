// The HTTP API of `hone serve`: the fields that are used here, and a client. Offsets are UTF-8 bytes.

export type Answers = Record<string, string>;
export type Intent = "coding" | "writing" | "image" | "video" | "audio" | "research" | "analysis" | "general";
export type Verdict = "preserved" | "unverified" | "violated";

export interface Span {
  start: number;
  end: number;
}

export interface Question {
  key: string;
  text: string;
  choices: string[];
}

export interface Enhancement {
  intent: Intent;
  tier: number;
  scores: { specificity: number; context: number; format: number; overall: number };
  questions: Question[];
  rewrite: string;
  additions: string[];
  source: string;
}

export interface Finding extends Span {
  rule: string;
  message: string;
  hint: string | null;
}

export interface Change {
  kind: string;
  message: string;
  original: Span | null;
  candidate: Span | null;
}

export interface Candidate {
  name: string;
  text: string;
  tokens: number;
  saving_rate: number;
  verdict: Verdict;
  violations: Change[];
}

export interface Routes {
  classify: { request: { text: string; answers: Answers }; reply: Enhancement };
  check: { request: { text: string }; reply: { findings: Finding[] } };
  count: { request: { text: string }; reply: { tokens: number } };
  refine: {
    request: { text: string; unsafe_fixes: boolean };
    reply: {
      refined: string;
      edits: { rule: string }[];
      suggestions: Finding[];
      tokens: { before: number; after: number };
      score: { before: { total: number }; after: { total: number } };
    };
  };
  compile: {
    request: { text: string; candidate?: string; reuse: number };
    reply: {
      selected: string;
      prompt: string;
      candidates: Candidate[];
      savings: { net_tokens_saved: number; reuse: number; encoding: string };
      warnings: { message: string }[];
      notes: string[];
    };
  };
  verify: {
    request: { text: string; candidate: string };
    reply: { verdict: Verdict; violations: Change[]; rewordings: Change[]; additions: string[] };
  };
}

/** The server answered, but with no result. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Reply<Body> {
  body: Body;
  /** The `Hone-Cache` header, which is there only if the server has a provider on. */
  cache: string | null;
}

export class Server {
  /** @param url ends in a slash */
  constructor(
    private readonly url: string,
    private readonly token: string,
  ) {}

  post<Route extends keyof Routes>(
    route: Route,
    request: Routes[Route]["request"],
    signal: AbortSignal,
  ): Promise<Reply<Routes[Route]["reply"]>> {
    return this.send(route, { method: "POST", body: JSON.stringify(request), signal });
  }

  async countModels(signal: AbortSignal): Promise<number> {
    const { body } = await this.send<{ models: unknown[] }>("models", { signal });
    return body.models.length;
  }

  private async send<Body>(route: string, request: RequestInit): Promise<Reply<Body>> {
    const headers = new Headers({ "Content-Type": "application/json" });
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    // A redirect would hand the prompt to an address that the user did not choose.
    const response = await fetch(`${this.url}v1/${route}`, { ...request, headers, redirect: "error" });
    if (!response.ok) {
      const refusal = (await response.json().catch(() => null)) as { error?: string } | null;
      throw new Refusal(response.status, refusal?.error ?? `HTTP ${response.status}`);
    }
    return { body: (await response.json()) as Body, cache: response.headers.get("Hone-Cache") };
  }
}

/** What the server takes as a token, and so what is safe in a header. */
export const TOKEN_PATTERN = "\\s*[!-~]*\\s*";
