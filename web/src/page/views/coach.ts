import type { Enhancement, Reply, Server } from "../../api.ts";
import { Card } from "../../card/card.ts";
import { attachStyledShadow } from "../../card/shadow.ts";
import { CARD_STRINGS } from "../../card/strings.ts";
import {
  type Backend,
  classify,
  type Coaching,
  type Draft,
  referencesIn,
  troubleOf,
  type Update,
} from "../../coach/coaching.ts";
import { TextareaEditor } from "../../coach/editor.ts";
import { Session, type State } from "../../coach/session.ts";
import { button, el, fill } from "../../dom.ts";
import { EXAMPLES } from "../examples.ts";
import { type Context, labelled, textBox, type View } from "../view.ts";

export function coachView({ language, strings, connection, signal }: Context): View {
  const { coach } = strings;
  const box = textBox("coach-prompt", 9, false);
  box.placeholder = coach.placeholder;
  const empty = el("p", { class: "empty" }, coach.empty);
  const host = el("div", { hidden: true });
  const steps = el("ol", { class: "steps", "aria-labelledby": "answered-by" });
  const trace = el("div", { class: "row", hidden: true }, el("span", { id: "answered-by" }, coach.answeredBy), steps);

  const show = (state?: State): void => {
    host.hidden = !state || (host.hidden && !state.coaching);
    empty.hidden = !host.hidden;
    trace.hidden = !state?.coaching;
    const cardStrings = CARD_STRINGS[language];
    const waiting = state?.trouble ? cardStrings.troubles[state.trouble] : cardStrings.working;
    fill(empty, state ? waiting : coach.empty);
    for (const { chip, text } of examples) chip.ariaPressed = String(text === state?.text);
    if (state) card.render(state);
    if (!state?.coaching) return;

    // The server tries these in order.
    const { cached, enhancement } = state.coaching;
    const isOffline = enhancement.source === "offline";
    const step = (name: string, answered: boolean): HTMLElement => el("li", { "aria-current": answered }, name);
    const model = step(isOffline ? coach.model : enhancement.source, !cached && !isOffline);
    fill(steps, step(coach.cache, cached), model, step(cardStrings.offline, isOffline));
  };
  const backend: Backend = (draft, abort, deliver) => {
    ask(connection.server, draft, abort, deliver).catch((error: unknown) => {
      if (!abort.aborted) void connection.check();
      deliver({ trouble: troubleOf(error) });
    });
  };
  const editor = new TextareaEditor(box);
  const session = new Session(editor, backend, show, signal);
  const card = new Card(language, session);
  attachStyledShadow(host).append(card.element);

  const examples = (["vague", "refined", "sharp"] as const).map((name) => {
    const text = EXAMPLES[language][name];
    // Written as typing would, so the browser's undo brings back what was there.
    const chip = button({ class: "chip", "aria-pressed": false }, coach.examples[name], () => {
      editor.type(text);
      session.coach();
    });
    return { text, chip };
  });
  const chips = el("div", { class: "row" }, el("span", {}, coach.try), ...examples.map(({ chip }) => chip));
  const inputs = el("div", { class: "inputs" }, labelled(strings.prompt, box), chips, trace);
  return {
    element: el("div", { class: "columns coach" }, inputs, el("div", {}, empty, host)),
    refresh: () => session.refresh(),
  };
}

/** The offline result comes at once, and a model's after it. */
async function ask(
  server: Server,
  draft: Draft,
  signal: AbortSignal,
  deliver: (update: Update) => void,
): Promise<void> {
  const count = async (text: string): Promise<number> => (await server.post("count", { text }, signal)).body.tokens;
  const [offline, report, before, models] = await Promise.all([
    classify(server, { ...draft, offline: true }, signal),
    server.post("check", { text: draft.text }, signal),
    count(draft.text),
    draft.offline ? 0 : server.countModels(signal),
  ]);
  const references = referencesIn(draft.text, report.body.findings);
  const coachingOf = async ({ body: enhancement, cache }: Reply<Enhancement>): Promise<Coaching> => {
    const tokens = { before, after: await count(enhancement.rewrite) };
    return { enhancement, references, tokens, cached: cache === "hit" };
  };
  deliver({ coaching: await coachingOf(offline), pending: models > 0 });
  if (models === 0) return;
  const reply = await classify(server, draft, signal);
  deliver({ coaching: await coachingOf(reply), trouble: reply.trouble });
}
