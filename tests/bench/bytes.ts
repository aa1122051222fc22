import type { Browser } from "@playwright/test";
import { BUDGETS, kilobytesUntilUsable } from "../support/budgets";

/** What each page downloads until it is usable. */
export async function bytes(browser: Browser, site: string): Promise<string[][]> {
  const rows = [["Page", "Gzipped KB", "Budget"]];
  for (const { name, link, kilobytes } of BUDGETS) {
    const measured = await kilobytesUntilUsable(browser, site, link);
    rows.push([name, measured.toFixed(1), String(kilobytes)]);
  }
  return rows;
}
