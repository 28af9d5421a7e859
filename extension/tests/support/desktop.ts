// A screen of 1366×768 with a real window on it, for what only the browser's own interface can do.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { Browser } from "./browser.ts";

export const HAS_DESKTOP = ["Xvfb", "xdotool"].every((tool) => !spawnSync(tool, ["-help"]).error);

export class Desktop {
  private constructor(
    readonly browser: Browser,
    private readonly env: NodeJS.ProcessEnv,
    readonly close: () => Promise<void>,
  ) {}

  static async open(): Promise<Desktop> {
    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [display] = (await once(createInterface(screen.stdout), "line")) as [string];
    const env = { ...process.env, DISPLAY: `:${display}` };
    try {
      const args = ["--ozone-platform=x11", "--window-position=0,0", "--window-size=1366,768"];
      const browser = await Browser.launch({ headless: false, viewport: null, env, args });
      return new Desktop(browser, env, () => browser.context.close().finally(() => screen.kill()));
    } catch (error) {
      screen.kill();
      throw error;
    }
  }

  /** @param keys as xdotool names them, with spaces between */
  press(keys: string): void {
    execFileSync("xdotool", ["key", ...keys.split(" ")], { env: this.env });
  }
}
