import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** Scans with axe, in the light and the dark scheme. */
export async function expectAccessible(page: Page, selector = "html"): Promise<void> {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The extension's card follows the site's theme a moment later.
    for (const card of await page.getByRole("dialog").all()) await expect(card).toHaveCSS("color-scheme", colorScheme);
    const { violations, passes } = await page.evaluate(
      (selector) => (window as unknown as { axe: typeof axe }).axe.run(selector, { preload: false }),
      selector,
    );
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary ?? ""}`)),
    ).toEqual([]);
    expect(passes.length).toBeGreaterThan(5);
  }
}
