// Takes the README's picture, and pictures of every view, scheme, width and language in target/screenshots.

import { join } from "node:path";

import type { Page } from "@playwright/test";
import { EXAMPLES } from "prompthone-web/src/page/examples.ts";
import { startHone } from "prompthone-web/tests/support/servers.ts";

import { Browser } from "./tests/support/browser.ts";

const ROOT = join(import.meta.dirname, "..");
const WIDTHS = { wide: 1200, narrow: 375 };

async function shoot(page: Page, name: string): Promise<void> {
  for (const [size, width] of Object.entries(WIDTHS)) {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.setViewportSize({ width, height: 720 });
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(400);
      await page.screenshot({
        path: join(ROOT, `target/screenshots/${name}-${size}-${colorScheme}.png`),
        fullPage: true,
      });
    }
  }
}

const hone = await startHone();
try {
  for (const language of ["en", "tr"] as const) {
    const browser = await Browser.launch({ locale: language, reducedMotion: "reduce" });
    const chat = await browser.chat();
    await chat.coach(EXAMPLES[language].vague);
    await chat.button("TypeScript").click();
    await chat.card.locator("ins", { hasText: "TypeScript" }).waitFor();
    if (language === "en") {
      await chat.page.setViewportSize({ width: 780, height: 640 });
      await chat.page.waitForTimeout(400);
      await chat.page.screenshot({ path: join(ROOT, "docs/card.png") });
    }
    await shoot(chat.page, `card-${language}`);
    await shoot(await browser.open("options.html"), `settings-${language}`);
    for (const view of ["coach", "refine", "compile", "verify"]) {
      const page = await browser.open(`${hone.url}#${view}`);
      await page.locator(`.${view} .inputs [type=button]`).first().click();
      await shoot(page, `${view}-${language}`);
    }
    await browser.context.close();
  }
} finally {
  await hone.stop();
}
