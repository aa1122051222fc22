import { readFileSync } from "node:fs";
import { test as base, expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { LABS as TABLE } from "../../web/build/labs";
import { serve } from "../support/server";

export { expect };

export const LABS = TABLE.map((lab) => lab.name);
export const data = (name: string) => readFileSync(`tests/conformance/data/${name}`, "utf8");

/** The links that users may have stored, with the modelled times that have improved since. */
export function goldenLinks(): { link: string; results: Record<string, unknown>; shows: string }[] {
  const improved = JSON.parse(data("improved-times.json"));
  const golden = JSON.parse(data("golden-links.json"));
  for (const entry of golden) {
    const time = improved[entry.link];
    if (!time) continue;
    entry.results.cycles = time.cycles;
    entry.shows = time.shows;
  }
  return golden;
}

type Scope = Page | FrameLocator;
export const drawn = (scope: Scope) => scope.locator('main[aria-busy="false"]').waitFor();
/** The code editor arrives after the first picture. */
export async function settled(page: Page) {
  await drawn(page);
  if (await page.locator(".editor").count()) await page.locator(".cm-content").waitFor();
}
export const field = (scope: Scope, name: string) => scope.locator(`[name="${name}"]`);
export const panel = (scope: Scope, id: string) => scope.locator(`[data-panel="${id}"]`);
export const position = (scope: Scope) => scope.locator(".position");

/** Opens the header's menu that `entry` is in, if it is in one that is closed. */
export async function inMenu(entry: Locator): Promise<Locator> {
  await entry.waitFor({ state: "attached" });
  const name = entry.locator("xpath=ancestor::details[contains(@class, 'menu') and not(@open)]/summary");
  if (await name.count()) await name.click();
  return entry;
}

function control(scope: Scope, role: "button" | "link", name: string | RegExp, exact = false): Locator {
  const inMenus = scope
    .locator(".tools .menu, .picker nav")
    .getByRole(role, { name, exact, includeHidden: true });
  return scope.getByRole(role, { name, exact }).or(inMenus).first();
}

export const press = async (scope: Scope, name: string) =>
  (await inMenu(control(scope, "button", name))).click();
export const chooseLanguage = async (scope: Scope, language: string) => {
  const list = await inMenu(field(scope, "lang"));
  await list.selectOption(language);
  const openMenu = scope.locator(".menu[open] > summary");
  if (await openMenu.count()) await openMenu.click();
};

/** Opens a tab of the workbench, beside the editor or under it. */
export const openTab = (scope: Scope, name: string) => scope.locator(`[data-tab="${name}"]`).click();

/** What the program has printed, with its tab open. */
export async function output(scope: Scope): Promise<Locator> {
  await openTab(scope, "output");
  return panel(scope, "output");
}
export const problems = (scope: Scope) => scope.locator(".dock").getByRole("alert");

/** Looks through the workbench's tabs for a panel, and leaves open the one that has it. */
export async function findPanel(scope: Scope, id: string): Promise<Locator> {
  await drawn(scope);
  for (const tab of await scope.getByRole("tab").all()) {
    if (await panel(scope, id).isVisible()) break;
    await tab.click();
    await expect(tab).toHaveAttribute("aria-selected", "true");
  }
  return panel(scope, id);
}

/** Brings a field into sight, from under the editor or from the folded settings. */
export async function findField(scope: Scope, name: string): Promise<Locator> {
  await drawn(scope);
  const ways = scope.locator('[data-tab="input"], .form .more[aria-expanded="false"]');
  for (const way of (await ways.all()).reverse()) {
    if (await field(scope, name).isVisible()) break;
    await way.click();
    await expect(way.and(scope.locator('[aria-expanded="false"], [aria-selected="false"]'))).toHaveCount(0);
  }
  return field(scope, name);
}

/**
 * Moves to another address of the same document, and waits until the page has heard of it. The
 * browser tells the page a moment later, so a test that looked at once could see the page it left.
 */
async function navigate(page: Page, move: () => Promise<unknown>): Promise<void> {
  const listener = await page.evaluateHandle(() => ({
    heard: new Promise((done) => addEventListener("hashchange", () => setTimeout(done), { once: true })),
  }));
  await move();
  await listener.evaluate(({ heard }) => heard);
}
export const followLink = (link: Locator) => navigate(link.page(), async () => (await inMenu(link)).click());
export const follow = (page: Page, name: string | RegExp) => followLink(control(page, "link", name, true));
export const go = (page: Page, link: string) =>
  navigate(page, () => page.evaluate((link) => location.assign(link), link));
export const back = (page: Page) => navigate(page, () => page.goBack());

/** Every test also checks that nothing throws and that no request leaves the test's own servers. */
export const test = base.extend<
  { open: (link: string) => Promise<void>; watch: undefined },
  { site: string; host: string }
>({
  site: [
    async ({ browserName: _ }, use) => {
      const site = await serve();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],
  // A second origin, for a course site that embeds the first.
  host: [
    async ({ browserName: _ }, use) => {
      const site = await serve();
      await use(`http://localhost:${new URL(site.url).port}/host?html=`);
      site.close();
    },
    { scope: "worker" },
  ],
  watch: [
    async ({ context, site, host }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => {
        const url = request.url();
        if (![site, host, "blob:", "data:"].some((start) => url.startsWith(start))) faults.push(url);
      });
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  open: async ({ page, site }, use) => {
    await use(async (link) => {
      await page.goto("about:blank");
      await page.goto(site + link);
      await drawn(page);
    });
  },
});
