import {
  cpSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { hostPage, test } from "../support/hosting";
import { chooseLanguage, drawn, expect, field, go, position, press, settled } from "./fixtures";

test.use({ serviceWorkers: "allow" });

const NEXT = "assets-0123456789";
const assets = (): string => readdirSync("dist").find((name) => name.startsWith("assets-")) ?? "";

/** The paths that the browser has kept from a folder of assets. */
const kept = (page: Page, folder: string): Promise<string[]> =>
  page.evaluate(async (folder) => {
    const lists = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return lists.flat().flatMap(({ url }) => url.split(`${folder}/`).slice(1));
  }, folder);

async function keptWhole(page: Page, folder: string): Promise<void> {
  const paths = readdirSync(join("dist", assets()), { recursive: true, encoding: "utf8" });
  const isAsset = (path: string) =>
    statSync(join("dist", assets(), path)).isFile() && !/\.(br|gz)$/.test(path);
  const files = paths.filter(isAsset);
  await expect.poll(async () => (await kept(page, folder)).sort(), { timeout: 90_000 }).toEqual(files.sort());
}

const foldersUsed = (page: Page): Promise<string[]> =>
  page.evaluate(() => [
    ...new Set(
      performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/assets-\w+/) ?? []),
    ),
  ]);

/** Writes a release that differs from dist/ in the name of its folder. */
function nextRelease(folder: string): string {
  cpSync("dist", folder, { recursive: true });
  renameSync(join(folder, assets()), join(folder, NEXT));
  for (const name of ["index.html", "service-worker.js"])
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll(assets(), NEXT));
  return folder;
}

test("after one visit, labs that were never opened work offline", async ({ page, publish }) => {
  const site = await publish();
  await page.goto(site.url);
  await keptWhole(page, assets());
  site.close();
  for (const link of ["#/gpu?lang=zh-Hant", "index.html?from=course#/vector?lang=zh-Hans"]) {
    await page.goto("about:blank");
    await page.goto(site.url + link);
    await settled(page);
    await expect(page.locator(".picture").first()).toBeVisible();
  }
});

test("on a slow network the first lab comes first, and is kept first", async ({ page, publish }) => {
  const site = await publish();
  site.stalled = /\/editor\.js$/;
  await page.goto(`${site.url}#/array`);
  await expect.poll(() => site.requests.at(-1)).toMatch(/offline\.js$/);
  await page.waitForTimeout(1000);
  expect(site.requests).not.toContain("service-worker.js");
  await page.goto("about:blank");
  await page.goto(`${site.url}#/routing?to=27&step=3`);
  const own = ["offline.js", "page.js", "page.wasm", "starter/en.json", "starter/engine.wasm"];
  await expect.poll(async () => (await kept(page, assets())).sort()).toEqual(own);
  // Now the host accepts requests, and answers none.
  site.stalled = /^/;
  await page.reload();
  await expect(position(page)).toHaveText("3 / 6");
});

test("an open page keeps its release, and the next visit gets the new one", async ({
  context,
  page,
  folder,
  publish,
}) => {
  const site = await publish();
  await page.goto(`${site.url}#/routing`);
  await keptWhole(page, assets());
  site.root = nextRelease(folder);
  const later = await context.newPage();
  await later.goto(`${site.url}#/array`);
  await settled(later);
  await keptWhole(later, NEXT);
  // The host no longer has this catalog.
  await chooseLanguage(page, "zh-Hans");
  await expect(page.locator(".play")).toHaveText("播放");
  expect([await foldersUsed(page), await foldersUsed(later)]).toEqual([[assets()], [NEXT]]);
  await Promise.all([page, later].map((tab) => tab.goto(new URL("/host?html=", site.url).href)));
  await expect.poll(() => kept(page, assets())).toEqual([]);
  site.close();
  await page.goto(`${site.url}#/x86`);
  await settled(page);
  expect(await foldersUsed(page)).toEqual([NEXT]);
});

test("an update that is cut short leaves the old release whole", async ({ page, folder, publish }) => {
  const site = await publish();
  await page.goto(site.url);
  await keptWhole(page, assets());
  Object.assign(site, { root: nextRelease(folder), stalled: /\/lanes\/engine\.wasm$/ });
  await page.reload();
  await expect.poll(() => site.requests, { timeout: 60_000 }).toContain(`${NEXT}/lanes/engine.wasm`);
  site.close();
  await page.goto("about:blank");
  await page.goto(`${site.url}#/gpu`);
  await settled(page);
  expect(await foldersUsed(page)).toEqual([assets()]);
});

test("an update whose files have other names waits until it has them all", async ({
  page,
  folder,
  publish,
}) => {
  const site = await publish();
  await page.goto(site.url);
  await keptWhole(page, assets());
  await page.evaluate(async (folder) => {
    const cache = await caches.open((await caches.keys())[0] ?? "");
    await cache.delete(`${folder}/lanes/engine.wasm`);
    await cache.put(`${folder}/c/engine.wasm`, new Response("The engine, under its earlier name."));
  }, assets());
  Object.assign(site, { root: nextRelease(folder), stalled: /\/lanes\/engine\.wasm$/ });
  await page.reload();
  await expect.poll(() => site.requests, { timeout: 60_000 }).toContain(`${NEXT}/lanes/engine.wasm`);
  await page.waitForTimeout(2000);
  const state = await page.evaluate(
    async () => (await navigator.serviceWorker.getRegistration())?.installing?.state,
  );
  expect(state).toBe("installing");
});

test("an engine that was kept cut short is replaced on another try", async ({ page, folder, publish }) => {
  cpSync("dist", folder, { recursive: true });
  truncateSync(join(folder, assets(), "starter/engine.wasm"), 1000);
  const site = await publish({ root: folder });
  await page.goto(site.url);
  await keptWhole(page, assets());
  await go(page, "#/routing?to=27&step=3");
  await expect(page.locator(".standby:visible").getByRole("alert")).toContainText("could not be loaded");
  site.root = "dist";
  await press(page, "Try again");
  await expect(position(page)).toHaveText("3 / 6");
  site.close();
  await page.reload();
  await expect(position(page)).toHaveText("3 / 6");
});

test("an embedded lab does not fetch the rest of the product", async ({ page, publish }) => {
  const site = await publish();
  await page.goto(hostPage(site, `<iframe src="${site.url}#/routing?embed=1"></iframe>`));
  await drawn(page.frameLocator("iframe"));
  await page.waitForTimeout(3000);
  expect(site.requests.filter((path) => !/^$|\/starter\/|\/page\.|framed/.test(path))).toEqual([]);
});

test("a host that refuses the service worker loses nothing else", async ({ page, publish, folder }) => {
  cpSync("dist", folder, { recursive: true, filter: (path) => !path.endsWith("service-worker.js") });
  const site = await publish({ root: folder });
  await page.goto(`${site.url}#/routing`);
  await expect.poll(() => site.requests).toContain("service-worker.js");
  await field(page, "to").fill("27");
  await expect(position(page)).toHaveText("3 / 6");
});
