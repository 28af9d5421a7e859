// The HTTP API of `hone serve`: its generated types, and a client.

import type { ClassifyRequest, ErrorReply, Models, Passage, Routes } from "./api-types.ts";

export type * from "./api-types.ts";
export type Answers = NonNullable<ClassifyRequest["answers"]>;
export type Span = Pick<Passage, "start" | "end">;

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
    const { body } = await this.send<Models>("models", { signal });
    return body.models.length;
  }

  private async send<Body>(route: string, request: RequestInit): Promise<Reply<Body>> {
    const headers = new Headers({ "Content-Type": "application/json" });
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    // A redirect would hand the prompt to an address that the user did not choose.
    const response = await fetch(`${this.url}v1/${route}`, { ...request, headers, redirect: "error" });
    if (!response.ok) {
      const refusal = (await response.json().catch(() => null)) as Partial<ErrorReply> | null;
      throw new Refusal(response.status, refusal?.error ?? `HTTP ${response.status}`);
    }
    return { body: (await response.json()) as Body, cache: response.headers.get("Hone-Cache") };
  }
}

/** What the server takes as a token, and so what is safe in a header. */
export const TOKEN_PATTERN = "\\s*[!-~]*\\s*";
