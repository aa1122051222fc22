// The search and the home page's live picture, where there is no site to fetch them from.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { hostPage, test } from "../support/hosting";
import { expect, follow } from "./fixtures";

async function expectWorkingHome(page: Page): Promise<void> {
  await page.locator("lockstep-showcase.alive").waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("死锁");
  await page.getByRole("group", { name: "Terms" }).getByRole("option").click();
  await expect(page.locator("dt").first()).toHaveText("deadlock");
}

test("they work in lockstep.html", async ({ page }) => {
  await page.goto(pathToFileURL(resolve("dist/lockstep.html")).href);
  await expectWorkingHome(page);
});

test("they work in the tab that the package's element opens", async ({ page, context, publish }) => {
  const site = await publish();
  const html = `<script type="module" src="${site.url}embed-module.js"></script><lockstep-lab link="#/speedup"></lockstep-lab>`;
  await page.goto(hostPage(site, html));
  const opening = context.waitForEvent("page");
  await page.frameLocator("iframe").locator(".heading a").click();
  const tab = await opening;
  await tab.locator(".picker").waitFor();
  await follow(tab, "Lockstep");
  await expectWorkingHome(tab);
  expect(site.requests.filter((path) => path.startsWith("assets-"))).toEqual([]);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("they work offline, though the search was never used online", async ({ page, publish }) => {
    const site = await publish();
    await page.goto(site.url);
    // The exercises are the last files to be kept.
    const isKept = () =>
      page.evaluate(async () => {
        const lists = await Promise.all(
          (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
        );
        return lists.flat().some(({ url }) => url.includes("/exercises/"));
      });
    await expect.poll(isKept, { timeout: 90_000 }).toBe(true);
    site.close();
    await page.reload();
    await expectWorkingHome(page);
  });
});
