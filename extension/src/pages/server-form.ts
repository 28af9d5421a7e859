import { Server, TOKEN_PATTERN } from "prompthone-web/src/api.ts";
import { CARD_STRINGS } from "prompthone-web/src/card/strings.ts";
import { troubleOf } from "prompthone-web/src/coach/coaching.ts";
import { button, el, fill, form } from "prompthone-web/src/dom.ts";
import type { Language } from "prompthone-web/src/language.ts";

import { changeSettings, loadSettings } from "../settings.ts";
import { originOf } from "../sites.ts";
import { forgetToken, loadToken, saveToken } from "../token.ts";
import { releaseServerAccess, requestServerAccess } from "./access.ts";
import { STRINGS } from "./strings.ts";

const USUAL_ADDRESS = "http://127.0.0.1:7468";
const TIMEOUT_MS = 10_000;

function countModels(url: string, token: string): Promise<number> {
  return new Server(url, token).countModels(AbortSignal.timeout(TIMEOUT_MS));
}

export async function serverForm(server: string | null, language: Language): Promise<HTMLElement> {
  const [strings, cardStrings] = [STRINGS[language], CARD_STRINGS[language]];
  const address = el("input", { class: "field", value: server ?? USUAL_ADDRESS, required: true, inputmode: "url" });
  const token = el("input", { class: "field", type: "password", pattern: TOKEN_PATTERN, autocomplete: "off" });
  token.value = server ? await loadToken(server) : "";
  const status = el("p", { role: "status" }, server ? cardStrings.askingServer : strings.notConnected);
  /** Its outcome is stale once anything else has been reported. */
  let checking: AbortController | undefined;
  const report = (message: string, isProblem = false): void => {
    checking?.abort();
    fill(status, message);
    status.classList.toggle("problem", isProblem);
  };
  const reportConnected = (url: string, models: number): void =>
    report(models > 0 ? strings.connected(url) : `${strings.connected(url)} ${strings.noModels}`);
  const check = async (url: string): Promise<void> => {
    const { signal } = (checking = new AbortController());
    try {
      const models = await countModels(url, token.value);
      if (!signal.aborted) reportConnected(url, models);
    } catch (error) {
      if (!signal.aborted) report(`${strings.notWorking(url)} ${cardStrings.troubles[troubleOf(error)]}`, true);
    }
  };
  if (server) void check(server);

  const use = async (next: string | null): Promise<void> => {
    const previous = originOf((await loadSettings()).server ?? "");
    await (next ? saveToken(next, token.value.trim()) : forgetToken());
    await changeSettings(() => ({ server: next }));
    if (previous) await releaseServerAccess(previous);
    disconnect.hidden = !next;
  };
  const connect = async (): Promise<void> => {
    const typed = address.value.includes("://") ? address.value.trim() : `http://${address.value.trim()}`;
    const origin = originOf(typed);
    if (!origin) return report(strings.badAddress, true);
    if (!(await requestServerAccess(origin))) return report(strings.denied, true);

    const url = new URL(typed);
    const next = url.origin + url.pathname.replace(/\/*$/, "/");
    report(cardStrings.askingServer);
    try {
      const models = await countModels(next, token.value.trim());
      await use(next);
      reportConnected(next, models);
    } catch (error) {
      await releaseServerAccess(origin);
      report(cardStrings.troubles[troubleOf(error)], true);
    }
  };
  const disconnect = button({ class: "button", hidden: !server }, strings.disconnect, () => {
    token.value = "";
    void use(null).then(() => report(strings.notConnected));
  });

  return form(
    { class: "panel" },
    () => void connect(),
    el("h2", {}, strings.server),
    el("p", { class: "quiet" }, strings.serverHelp),
    el("label", {}, strings.address, address),
    el("label", {}, strings.token, token),
    el("div", { class: "row" }, el("button", { class: "button primary" }, strings.connect), disconnect),
    status,
  );
}
