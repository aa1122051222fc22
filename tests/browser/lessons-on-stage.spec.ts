// A lesson keeps its answers back, and can be given with a projector and a clicker.

import type { Page } from "@playwright/test";
import { back, drawn, expect, field, follow, panel, position, press, test } from "./fixtures";

const lab = (page: Page) => page.frameLocator("iframe");
const stop = (page: Page, number: number) => page.locator(".guide li").nth(number - 1);
const headline = (page: Page) => lab(page).locator(".headline").first();

test("no answer shows before it is asked for, nor that of a later stop", async ({ page, open }) => {
  await open("#/learn?lesson=routing");
  await expect(position(lab(page))).toHaveText("0 / ?");
  await stop(page, 1).getByRole("link").click();
  await expect(field(lab(page), "to")).toHaveValue("45");
  await expect(position(lab(page))).toHaveText("0 / ?");
  await stop(page, 1).getByText("See why").press("Enter");
  await expect(headline(page)).toHaveText("5 steps");
  await expect(panel(lab(page), "diameter")).toHaveCount(0);

  await stop(page, 2).getByText("See why").click();
  await expect(stop(page, 2)).toHaveAttribute("aria-current");
  await expect(panel(lab(page), "diameter")).toHaveCount(1);
  await page.reload();
  await expect(position(lab(page))).toHaveText("0 / ?");
  await page.keyboard.press("h");
  await expect(headline(page)).toHaveText("7 steps");

  await field(lab(page), "to").fill("9");
  await expect(position(lab(page))).toHaveText("0 / ?");
  await stop(page, 2).getByText("See why").click();
  await expect(headline(page)).toHaveText("2 steps");
});

test("a clicker gives a whole lesson, wherever the focus is", async ({ page, open }) => {
  await open("#/learn?lesson=network");
  await drawn(lab(page));
  for (const [number, steps, answer] of [
    [1, 1, "13 → 11"],
    [2, 2, "13 → 10"],
    [3, 1, "13 → 1"],
  ] as const) {
    await page.keyboard.press("PageDown");
    await expect(stop(page, number)).toHaveAttribute("aria-current");
    await expect(position(lab(page))).toHaveText("0 / ?");
    if (number === 2) await lab(page).locator(".play").focus();
    for (let step = 0; step < steps; step++) await page.keyboard.press("PageDown");
    await expect(headline(page)).toHaveText(answer);
    await expect(stop(page, number).locator("details p")).toBeHidden();
    await page.keyboard.press("PageDown");
    await expect(stop(page, number).locator("details p")).toBeVisible();
  }
  await page.keyboard.press("PageUp");
  await expect(position(lab(page))).toHaveText("0 / 1");
  await page.keyboard.press("PageUp");
  await expect(stop(page, 2)).toHaveAttribute("aria-current");
  await expect(stop(page, 2).locator("details p")).toBeHidden();
  await stop(page, 3).getByRole("link").click();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("PageDown");
  await expect(page).toHaveURL(/lesson=multistage$/);
});

test("projector mode reaches the lab, and lasts from lesson to lesson", async ({ page, open }) => {
  await open("#/learn?lesson=routing");
  await drawn(lab(page));
  await page.getByRole("button", { name: "Projector mode" }).press("Enter");
  await expect(lab(page).locator("html")).toHaveAttribute("data-projector");
  await follow(page, /Next/);
  await expect(page).toHaveURL(/lesson=array&projector=1$/);
  await expect(lab(page).locator("html")).toHaveAttribute("data-projector");
  await expect(page.locator("iframe")).toBeInViewport({ ratio: 0.99 });
  await expect(position(lab(page))).toBeInViewport();
  await press(page, "Leave projector mode");
  await expect(lab(page).locator("html")).not.toHaveAttribute("data-projector");
});

test("an embedded lesson leads to embedded lessons", async ({ page, open }) => {
  await open("#/learn?lesson=routing&embed=1");
  await follow(page, /Next/);
  await follow(page, /Previous/);
  await expect(page).toHaveURL(/lesson=routing&embed=1$/);
  await expect(page.locator(".masthead")).toHaveCount(0);
});

test("on a phone each stop shows its picture, and each way back finds the reader's place", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await open("#/learn?lesson=occupancy");
  const scrolled = () => page.evaluate(() => scrollY);
  for (const number of [1, 2]) {
    const run = stop(page, number).getByRole("link");
    await run.scrollIntoViewIfNeeded();
    const place = await scrolled();
    await run.click();
    await expect(field(lab(page), "registers")).toHaveValue(`${63 + number}`);
    await expect(lab(page).locator(".picture").first()).toBeInViewport({ ratio: 0.99 });
    await press(lab(page), "Show the answer");
    await panel(lab(page), "working").scrollIntoViewIfNeeded();
    await press(page, "Back to the lesson");
    expect(await scrolled()).toBe(place);
    await stop(page, number).getByText("See why").click();
  }
  await page.getByRole("link", { name: /Next/ }).scrollIntoViewIfNeeded();
  const place = await scrolled();
  await follow(page, /Next/);
  await back(page);
  await expect.poll(scrolled).toBe(place);
  await expect(stop(page, 2).locator("details p")).toBeVisible();
});
