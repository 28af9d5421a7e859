import { expect, type Locator } from "@playwright/test";

export async function showAllQuestions(card: Locator): Promise<void> {
  await expect(card.locator("fieldset").first()).toBeVisible();
  await expect(card).not.toHaveClass(/waiting/);
  // A click would move the focus.
  if (await card.locator(".more").isVisible()) await card.locator(".more").dispatchEvent("click");
}

/** Clicks a choice, wherever the engine ranks its question. */
export async function answer(card: Locator, choice: string): Promise<void> {
  await showAllQuestions(card);
  await card.getByRole("button", { name: choice, exact: true }).click();
}
