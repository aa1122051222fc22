import type { Page } from "@playwright/test";

/** Makes the browser say that its user saves data. The home page then runs no lab, and so starts no worker. */
export async function saveData(page: Page): Promise<void> {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "connection", { value: { saveData: true } }),
  );
}
