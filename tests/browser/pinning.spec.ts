import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { back, drawn, expect, field, LABS, panel, position, press, test } from "./fixtures";

test.use({ viewport: { width: 1366, height: 768 } });

const both = (live: string, pinned: string): string => `#/${live}&pin=${encodeURIComponent(`#/${pinned}`)}`;
const UNCHAINED = both("vector?chaining=0", "vector");
const summary = (page: Page): Locator => panel(page, "comparison");
const strip = (page: Page): Locator => page.locator(".pin-strip");

/** How far from its picture's left edge a number on an axis is. */
const tickX = (twin: Locator, label: string): Promise<string | null> =>
  twin
    .locator("svg.picture text.middle.quiet")
    .filter({ hasText: new RegExp(`^${label}$`) })
    .first()
    .getAttribute("x");

test("chained is pinned beside unchained, swapped and unpinned by keyboard", async ({ page, open }) => {
  await open("#/vector");
  await page.getByRole("button", { name: "Pin and compare" }).press("Enter");
  await expect(page.locator(".pin-button")).toHaveText("Unpin");
  await expect(page.locator(".pin-button")).toBeFocused();
  await field(page, "chaining").press("Space");
  await expect(strip(page)).toContainText("Chaining: on → off");
  await expect(summary(page)).toContainText("Up 1.79×");
  const twins = panel(page, "space-time");
  await expect(twins).toContainText([/Pinned.*80 cycles/, /Now.*143 cycles/]);
  for (const part of [summary(page), twins.first(), twins.last()])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect(
    (await new AxeBuilder({ page }).include(".pin-strip").include(".twins").analyze()).violations,
  ).toEqual([]);

  await page.getByRole("tab", { name: "Working" }).click();
  await expect(summary(page)).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "Swap" }).press("Enter");
  await expect(summary(page)).toContainText("Down 1.79×");
  await expect(field(page, "chaining")).toBeChecked();
  await page.getByRole("button", { name: "Pin again" }).press("Enter");
  await expect(summary(page)).toContainText("The same");
  await page.locator(".pin-button").press("Enter");
  await expect(page.locator(".twins, .pin-strip")).toHaveCount(0);
  await expect(page).not.toHaveURL(/pin/);
  await back(page);
  await expect(summary(page)).toContainText("The same");
});

test("naive is seen beside tiled, with the ratio, after a reload too", async ({ page, open }) => {
  await open("#/gpu?example=matmul-naive");
  await press(page, "Pin and compare");
  await field(page, "example").selectOption("matmul-tiled");
  await expect(page).toHaveURL(/matmul-tiled.*pin\.z=/);
  await page.reload();
  await expect(summary(page)).toContainText("Down");
  for (const part of [summary(page), panel(page, "lanes").first(), panel(page, "lanes").nth(1)])
    await expect(part).toBeInViewport({ ratio: 1 });
});

test("one transport steps both runs, and the shorter rests at its end", async ({ page, open }) => {
  // Six tasks take 6 + 5 × 3 steps, and two take 9.
  await open(`${both("pipeline?stages=1+1+3+1&tasks=2", "pipeline?stages=1+1+3+1&tasks=6")}&step=9`);
  await expect(position(page)).toHaveText("9 / 21");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".narration p")).toContainText(["Ended at step 9", "From 9 to 10"]);
  await page.keyboard.press("End");
  await expect(position(page)).toHaveText("21 / 21");
});

for (const [live, pinned, id, tick] of [
  ["vector?chaining=0", "vector", "space-time", "60"],
  ["threads?threads=1", "threads?threads=4", "lanes", "1000"],
  ["speedup?model=pipeline&n=4", "speedup?model=pipeline&n=9", "space-time", "5"],
]) {
  test(`${live}: the twins' times are on one scale`, async ({ page, open }) => {
    await open(both(live, pinned));
    const twins = panel(page, id);
    await expect(twins).toHaveCount(2);
    await expect(async () =>
      expect(await tickX(twins.first(), tick)).toBe(await tickX(twins.last(), tick)),
    ).toPass();
  });
}

test("the twins' charts have the same axes", async ({ page, open }) => {
  await open(both("speedup?example=amdahl&serial_fraction=0.5", "speedup?example=amdahl"));
  const numbers = async (twin: Locator): Promise<string[]> =>
    (await twin.locator("svg.picture text").allTextContents()).filter((text) => /^[\d,]+$/.test(text));
  const twins = panel(page, "processors");
  await expect(twins.locator("svg.picture")).toHaveCount(2);
  expect(await numbers(twins.first())).toEqual(await numbers(twins.last()));
});

test("a click on the pinned run's picture changes nothing", async ({ page, open }) => {
  await open(both("speedup?example=amdahl&serial_fraction=0.5", "speedup?example=amdahl"));
  const charts = panel(page, "processors").locator("svg.picture");
  const before = await field(page, "processors").inputValue();
  await charts.first().click({ position: { x: 150, y: 100 } });
  await drawn(page);
  await expect(field(page, "processors")).toHaveValue(before);
  await charts.last().click({ position: { x: 150, y: 100 } });
  await expect(field(page, "processors")).not.toHaveValue(before);
});

test("an embed shows both twins of a chosen panel, and the summary if it is chosen", async ({
  page,
  open,
}) => {
  await open(`${UNCHAINED}&embed=1&panels=space-time`);
  await expect(page.locator(".panel:visible")).toHaveCount(2);
  await expect(strip(page)).toHaveCount(0);
  await open(`${UNCHAINED}&embed=1&panels=comparison`);
  await expect(page.locator(".panel:visible")).toContainText(["Up 1.79×"]);
});

test("a link that is cut off in its pin says so, and has a way on", async ({ page, open }) => {
  await open("#/vector?chaining=0&pin.z=eJxT1i9L");
  await expect(page.locator(".messages")).toContainText("pinned run is cut off");
  await press(page, "Go on without it");
  await expect(panel(page, "space-time")).toContainText("143 cycles");
});

test("a pinned run that does not end can be stopped and unpinned", async ({ page, site }) => {
  const endless = encodeURIComponent("int main() { for (volatile long k = 0;; k++) {} }");
  await page.goto(site + both("gpu?example=daxpy", `gpu?limit=1000000000000&program=${endless}`));
  await expect(page.locator(".working progress")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
  await strip(page).getByRole("button", { name: "Unpin" }).click();
  await expect(panel(page, "lanes")).toBeVisible();
});

test("a new engine makes both runs again", async ({ page, open }) => {
  await page.clock.install();
  await open(both("vector?chaining=1", "vector"));
  await page.workers()[0].evaluate(() => {
    self.onmessage = null;
  });
  await field(page, "chaining").uncheck();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await page.clock.fastForward(31_000);
  await press(page, "Start it again");
  await expect(summary(page)).toContainText("Up 1.79×");
});

test("every lab can be pinned on a phone, with its summary and no sideways scroll", async ({
  page,
  open,
}) => {
  test.slow();
  await page.setViewportSize({ width: 390, height: 844 });
  for (const lab of LABS) {
    await open(`#/${lab}`);
    await press(page, "Pin and compare");
    await expect(summary(page).locator(".headline"), lab).toBeInViewport();
    await expect(page.locator("main"), lab).not.toContainText("⁇");
    await expect(page.locator(".twins").first(), lab).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), lab).toBeLessThanOrEqual(390);
  }
});
