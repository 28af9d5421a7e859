import { expect, type Locator, type Page } from "@playwright/test";
import { answer } from "prompthone-web/tests/support/card.ts";

/** What `takeOverClock` records in the content script's world. */
declare const spy: { timers: Map<number, () => void>; resets: number; requests: number; updates: number };

/** A stand-in chat page, seen as its user sees it. */
export class Chat {
  readonly editor: Locator;
  readonly dot: Locator;
  readonly card: Locator;
  readonly status: Locator;

  constructor(readonly page: Page) {
    this.editor = page.locator("#place").locator("textarea, [contenteditable=true]");
    this.dot = page.locator("prompthone-coach .dot");
    this.card = page.locator("prompthone-coach").getByRole("dialog");
    this.status = this.card.getByRole("status");
  }

  button(name: string): Locator {
    return this.card.getByRole("button", { name, exact: true });
  }

  answer(choice: string): Promise<void> {
    return answer(this.card, choice);
  }

  /** Types at the caret, with Shift+Enter for a new line. */
  async type(text: string): Promise<void> {
    await this.editor.focus();
    for (const [at, line] of text.split("\n").entries()) {
      if (at > 0) await this.page.keyboard.press("Shift+Enter");
      if (line) await this.page.keyboard.insertText(line);
    }
  }

  /** Types a draft, pauses and opens the card. */
  async coach(draft: string): Promise<void> {
    await this.type(draft);
    await this.pause();
    await this.dot.click();
  }

  /** The whole rewrite and Apply are in sight together, and nothing lies over the rewrite. */
  async expectReadable(): Promise<void> {
    const rewrite = this.card.locator(".diff .text");
    for (const part of [rewrite, this.button("Apply")]) await expect(part).toBeInViewport({ ratio: 0.99 });
    const [text, buttons] = [await rewrite.boundingBox(), await this.card.locator(".bottom").boundingBox()];
    expect(text && text.y + text.height).toBeLessThanOrEqual(buttons?.y ?? 0);
  }

  state(): Promise<string> {
    return this.page.evaluate(() => window.chat.composer.text());
  }

  /** Like `coach`, for a draft with formatting. It returns the editor's whole state. */
  async coachHtml(html: string): Promise<unknown> {
    await this.type("x");
    await this.page.evaluate((html) => window.chat.composer.setHtml(html), html);
    await this.pause();
    await this.dot.click();
    return this.content();
  }

  content(): Promise<unknown> {
    return this.page.evaluate(() => window.chat.composer.content());
  }

  sent(): Promise<string[]> {
    return this.page.evaluate(() => window.chat.sent);
  }

  /** Holds back every timer of 1,300 ms, so that no test depends on how fast it runs. */
  async takeOverClock(): Promise<void> {
    await this.inContentScript(() => {
      const [set, clear, connect] = [
        window.setTimeout.bind(window),
        window.clearTimeout.bind(window),
        chrome.runtime.connect,
      ];
      Object.assign(globalThis, {
        spy: { timers: new Map(), resets: 0, requests: 0, updates: 0 },
        setTimeout(callback: () => void, delay: number) {
          if (delay !== 1300) return set(callback, delay);
          spy.timers.set(-++spy.resets, callback);
          return -spy.resets;
        },
        clearTimeout: (id: number) => spy.timers.delete(id) || clear(id),
      });
      chrome.runtime.connect = () => {
        spy.requests++;
        const port = connect();
        port.onMessage.addListener(() => spy.updates++);
        return port;
      };
    });
    await this.waitForSettings();
  }

  /** Storage answers in order, so the content script has its settings by the end of a later read. */
  async waitForSettings(): Promise<void> {
    await this.inContentScript(() => chrome.storage.local.get(null));
  }

  /** Lets the 1,300 ms pass. */
  pause(): Promise<void> {
    return this.inContentScript(() => {
      for (const [id, callback] of [...spy.timers]) if (spy.timers.delete(id)) callback();
    });
  }

  counts(): Promise<{ timers: number; resets: number; requests: number; updates: number }> {
    return this.inContentScript(() => ({ ...spy, timers: spy.timers.size }));
  }

  async hasContentScript(): Promise<boolean> {
    const { devtools, contextId } = await this.findContentScript();
    await devtools.detach();
    return contextId !== undefined;
  }

  async inContentScript<Result>(script: () => Result | Promise<Result>): Promise<Result> {
    await expect.poll(() => this.hasContentScript()).toBe(true);
    const { devtools, contextId } = await this.findContentScript();
    // tsx wraps named functions in a helper that the page lacks.
    const expression = `((__name) => (${script.toString()})())((f) => f)`;
    const reply = await devtools.send("Runtime.evaluate", {
      expression,
      contextId,
      awaitPromise: true,
      returnByValue: true,
    });
    await devtools.detach();
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception?.description);
    return reply.result.value as Result;
  }

  private async findContentScript() {
    const devtools = await this.page.context().newCDPSession(this.page);
    let contextId: number | undefined;
    devtools.on("Runtime.executionContextCreated", ({ context }) => {
      if (context.origin.startsWith("chrome-extension://")) contextId = context.id;
    });
    await devtools.send("Runtime.enable");
    return { devtools, contextId };
  }
}
