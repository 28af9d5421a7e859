// The page's way to its own server, and the form that asks for the token when the server wants one.

import { Refusal, Server, TOKEN_PATTERN } from "../api.ts";
import { el, fill, form } from "../dom.ts";
import type { PageStrings } from "./strings.ts";

export class Connection {
  /** Kept in memory alone, so it goes with the page. */
  private token = "";

  get server(): Server {
    return new Server(new URL(".", location.href).href, this.token);
  }

  /** Hidden unless the server refuses the token. */
  tokenForm(strings: PageStrings["token"], onAccepted: () => void, signal: AbortSignal): HTMLElement {
    const input = el("input", { class: "field", type: "password", pattern: TOKEN_PATTERN, autocomplete: "off" });
    const problem = el("p", { class: "problem", role: "alert" });
    const check = async (): Promise<void> => {
      const outcome = await this.server.countModels(signal).catch((error: unknown) => error);
      const isRefused = outcome instanceof Refusal && outcome.status === 401;
      element.hidden = !isRefused;
      fill(problem, isRefused && this.token !== "" && strings.wrong);
      if (!isRefused && input.value) onAccepted();
    };
    const submit = (): void => {
      this.token = input.value.trim();
      void check();
    };
    const element = form(
      { class: "token panel", hidden: true },
      submit,
      el("label", {}, strings.label, input),
      el("button", { class: "button primary" }, strings.use),
      problem,
    );
    void check();
    return element;
  }
}
