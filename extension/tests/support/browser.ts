// Chromium with the built extension. Every site is a local page.

import { join } from "node:path";

import { type BrowserContext, chromium, expect, type Page } from "@playwright/test";
import { LAUNCH_OPTIONS } from "prompthone-web/tests/support/chromium.ts";

import { Chat } from "./chat.ts";
import { serveSites } from "./sites.ts";

export const EXTENSION = join(import.meta.dirname, "../../dist/chrome");

export class Browser {
  private constructor(
    readonly context: BrowserContext,
    private readonly id: string,
  ) {}

  static async launch(options: Parameters<typeof chromium.launchPersistentContext>[1] = {}): Promise<Browser> {
    const context = await chromium.launchPersistentContext("", {
      ...LAUNCH_OPTIONS,
      ...options,
      args: [
        ...LAUNCH_OPTIONS.args,
        `--disable-extensions-except=${EXTENSION}`,
        `--load-extension=${EXTENSION}`,
        ...(options.args ?? []),
      ],
    });
    await serveSites(context);
    const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
    return new Browser(context, new URL(worker.url()).host);
  }

  async open(url: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(url.includes("://") ? url : `chrome-extension://${this.id}/${url}`);
    return page;
  }

  /** A chat page where the coach waits for `pause` instead of the clock. */
  async chat(url = "https://chatgpt.com/"): Promise<Chat> {
    const chat = new Chat(await this.open(url));
    await chat.takeOverClock();
    return chat;
  }

  /** Stands in for the user's yes, since a headless browser shows no dialog. */
  async allow(origin: string): Promise<void> {
    const page = await this.open("chrome://extensions");
    await page.evaluate(`chrome.developerPrivate.addHostPermission("${this.id}", "${origin}/*")`);
    await page.close();
  }

  /** Gives the toolbar button a shortcut, as a user can. */
  async openPopupOn(keybinding: string): Promise<void> {
    const page = await this.open("chrome://extensions");
    const command = JSON.stringify({ extensionId: this.id, commandName: "_execute_action", keybinding });
    await page.evaluate(`chrome.developerPrivate.updateExtensionCommand(${command})`);
    await page.close();
  }

  /** Connects a server through the settings page, which it returns. */
  async connect(url: string, token = ""): Promise<Page> {
    await this.allow("http://127.0.0.1");
    const page = await this.open("options.html");
    await page.getByLabel("Server address").fill(url);
    await page.getByLabel("Token").fill(token);
    await page.getByRole("button", { name: "Connect", exact: true }).click();
    await expect(page.getByRole("status")).not.toHaveText(/Not connected|Asking/);
    return page;
  }

  /** Runs in the background worker. */
  async inWorker<Result>(script: string | (() => Result | Promise<Result>)): Promise<Result> {
    const [worker] = this.context.serviceWorkers();
    if (!worker) throw new Error("the worker is not running");
    return worker.evaluate(script);
  }

  /** As the browser does after 30 idle seconds. */
  async stopWorker(page: Page): Promise<void> {
    const devtools = await this.context.newCDPSession(page);
    const stopped = new Promise<void>((resolve) => {
      devtools.on("ServiceWorker.workerVersionUpdated", ({ versions }) => {
        if (versions.some(({ runningStatus }) => runningStatus === "stopped")) resolve();
      });
    });
    await devtools.send("ServiceWorker.enable");
    await devtools.send("ServiceWorker.stopAllWorkers");
    await stopped;
    await devtools.detach();
  }
}
