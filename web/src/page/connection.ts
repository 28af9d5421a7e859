// The page's way to its own server. It asks for the token when the server wants one, and waits for one that is away.

import { Server, TOKEN_PATTERN } from "../api.ts";
import { troubleOf } from "../coach/coaching.ts";
import { el, fill, form } from "../dom.ts";
import type { PageStrings } from "./strings.ts";

const RETRY_MS = 2000;

/** Kept in memory alone, so it goes with the page. */
let token = "";

export class Connection {
  /** Hidden unless the server refuses the token. */
  readonly tokenForm: HTMLElement;
  private readonly problem = el("p", { class: "problem", role: "alert" });
  private wasWorking = true;
  private checking?: AbortController;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly strings: PageStrings["token"],
    private readonly onRecovered: () => void,
    private readonly lifetime: AbortSignal,
  ) {
    const input = el("input", { class: "field", type: "password", pattern: TOKEN_PATTERN, autocomplete: "off" });
    const submit = (): void => {
      token = input.value.trim();
      void this.check();
    };
    this.tokenForm = form(
      { class: "token panel", hidden: true },
      submit,
      el("label", {}, strings.label, input),
      el("button", { class: "button primary" }, strings.use),
      this.problem,
    );
  }

  get server(): Server {
    return new Server(new URL(".", location.href).href, token);
  }

  /** For the start, and after each request that fails. */
  async check(): Promise<void> {
    clearTimeout(this.retry);
    this.checking?.abort();
    const signal = AbortSignal.any([this.lifetime, (this.checking = new AbortController()).signal]);
    const trouble = await this.server.countModels(signal).then(() => undefined, troubleOf);
    if (signal.aborted) return;

    this.tokenForm.hidden = trouble !== "token";
    fill(this.problem, trouble === "token" && token !== "" && this.strings.wrong);
    // A proxy answers with a status of its own for a server that is away.
    if (trouble && trouble !== "token") this.retry = setTimeout(() => void this.check(), RETRY_MS);
    const hasRecovered = !trouble && !this.wasWorking;
    this.wasWorking = !trouble;
    if (hasRecovered) this.onRecovered();
  }
}
