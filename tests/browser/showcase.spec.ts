// The live picture at the top of the home page.

import type { Page } from "@playwright/test";
import { saveData } from "../support/data-saver";
import { back, drawn, expect, field, follow, press, test } from "./fixtures";

const showcase = (page: Page) => page.locator("lockstep-showcase:visible");
const lab = (page: Page) => page.frameLocator("lockstep-showcase iframe");
const alive = (page: Page) => page.locator("lockstep-showcase.alive").waitFor();
const traces = (page: Page) =>
  page.evaluate(() => [history.length, location.hash, scrollY, localStorage.length, sessionStorage.length]);

async function clickNode(page: Page, node: number): Promise<void> {
  const label = await lab(page).locator(".picture").getByText(`${node}`, { exact: true }).boundingBox();
  if (!label) throw new Error(`Node ${node} is not drawn.`);
  await page.mouse.click(label.x + label.width / 2, label.y + label.height / 2);
}

test("it plays, sends a word between any two nodes, and leaves no trace", async ({ page, site }) => {
  await page.goto(site);
  const before = await traces(page);
  const place = await showcase(page).boundingBox();
  await alive(page);
  expect(await showcase(page).boundingBox()).toEqual(place);
  await expect(lab(page).locator(".position")).toHaveText("7 / 7");

  // Node 27 is two rows and two columns from node 9.
  await clickNode(page, 9);
  await clickNode(page, 27);
  await expect(lab(page).locator(".headline").first()).toHaveText("4 steps");
  await expect(lab(page).locator(".position")).toHaveText("4 / 4");
  expect(await traces(page)).toEqual(before);
  await page.keyboard.press("/");
  await expect(page.locator(".search input")).toBeFocused();
});

test("it follows the theme and the language, and comes back with Back", async ({ page, site }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site);
  await alive(page);
  await press(page, "Switch between light and dark");
  await expect(lab(page).locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(lab(page).locator(".play")).toHaveText("Play");
  await expect(lab(page).locator(".position")).toHaveText("0 / 7");
  await field(page, "lang").selectOption("zh-Hans");
  await expect(lab(page).locator(".headline").first()).toHaveText("7 步");

  await page.getByRole("link", { name: "打开这个实验" }).getByText("打开这个实验").click();
  await drawn(page);
  await back(page);
  await alive(page);
});

test("with a data saver it stays a still picture, which leads to the lab", async ({ page, site }) => {
  await saveData(page);
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(site);
  await field(page, "lang").waitFor();
  await expect(showcase(page).locator("svg")).toBeVisible();
  await follow(page, "Lessons");
  await drawn(page);
  expect(fetched.filter((url) => /showcase|engine/.test(url))).toEqual([]);
  await back(page);
  await showcase(page).locator("svg").click();
  await expect(page).toHaveURL(/#\/routing/);
});
