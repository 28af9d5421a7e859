import type { Backend, Update } from "prompthone-web/src/coach/coaching.ts";

/** A worker that is stopped in mid-request is woken and asked once more. */
const TRIES = 2;

/** True once the extension has been reloaded, updated or removed, which leaves this script behind in the tab. */
export function isOrphaned(): boolean {
  return !(chrome as Partial<typeof chrome>).runtime?.id;
}

export const askBackground: Backend = (draft, signal, deliver) => {
  let hasResult = false;
  const ask = (triesLeft: number): void => {
    if (isOrphaned() || signal.aborted) return;
    if (triesLeft === 0) return deliver({ trouble: hasResult ? "unreachable" : "engine" });

    const port = chrome.runtime.connect();
    const close = (): void => {
      if (!isOrphaned()) port.disconnect();
    };
    signal.addEventListener("abort", close);
    port.onMessage.addListener((update: Update) => {
      hasResult ||= update.coaching !== undefined;
      deliver(update);
      if (!update.pending) close();
    });
    port.onDisconnect.addListener(() => ask(triesLeft - 1));
    port.postMessage(draft);
  };
  ask(TRIES);
};
