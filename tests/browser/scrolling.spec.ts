// One document serves every route, so the page must itself put each one where the user expects it.

import type { Page } from "@playwright/test";
import { back, drawn, expect, field, go, test } from "./fixtures";

const scrolled = (page: Page) => page.evaluate(() => scrollY);

async function scrollToEnd(page: Page): Promise<number> {
  await page.evaluate(() => {
    scrollTo(0, document.documentElement.scrollHeight);
    return new Promise((done) => addEventListener("scroll", done, { once: true }));
  });
  return scrolled(page);
}

test.use({ viewport: { width: 375, height: 667 } });

for (const link of ["#/", "#/learn", "#/learn?page=glossary", "#/learn?lesson=sort&stop=1", "#/exercises"])
  test(`${link}: Back returns to the place that was left, and a link to the top`, async ({ page, site }) => {
    await page.goto(site + link);
    await field(page, "lang").waitFor({ state: "attached" });
    await page.locator("main:visible a").first().waitFor();
    const start = await scrolled(page);
    const place = await scrollToEnd(page);
    expect(place).toBeGreaterThan(start + 500);
    for (const away of ["#/speedup", "#/learn?page=errata"]) {
      await go(page, away);
      await drawn(page);
      await expect.poll(() => scrolled(page)).toBe(0);
      await back(page);
      await expect.poll(() => scrolled(page)).toBe(place);
    }
    await go(page, "#/learn?page=errata");
    await drawn(page);
    await scrollToEnd(page);
    await go(page, link);
    await expect.poll(() => scrolled(page)).toBe(start);
  });

test("a link to the home page opens at its top", async ({ page, open }) => {
  await open("#/learn?page=glossary");
  await scrollToEnd(page);
  await go(page, "#/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("See how parallel machines work");
  await expect.poll(() => scrolled(page)).toBe(0);
});
