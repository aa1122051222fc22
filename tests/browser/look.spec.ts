import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { chooseLanguage, drawn, expect, LABS, press, test } from "./fixtures";

const STATES = [
  "routing?example=own-route",
  "occupancy?example=gt200",
  "speedup?n=16",
  "speedup?model=pipeline&n=40",
  "speedup?model=amdahl",
  "routing?to=99",
  "banks?mode=matrix",
  "array?program=LAOD",
  "array?example=laplace&step=70&breakpoints=25",
  "vector?example=partition&step=40",
  "vector?example=mips",
  "pipeline?example=table",
  "indexing?example=volume&step=160",
  "indexing?example=rounded-down",
  "network?nodes=4096&apply=pm2-3+reverse",
  "multistage?example=omega-blocks",
  "multistage?example=crossbar",
  "multistage?network=benes&nodes=32",
  "sort?example=mesh-merge",
  "systolic?example=symbols",
  "x86?example=alignment-bug",
  "x86?example=audio",
  "x86?example=widths",
  "x86?mode=instructions",
  "gpu?example=race-bug",
  "gpu?example=bounds-bug",
  "gpu?example=kernel-only",
  "gpu?example=matmul-tiled&device=h100",
  "gpu?program=int+main(",
  "threads?example=deadlock-bug",
  "threads?example=private-bug",
  "mpi?example=deadlock-bug",
  "mpi?example=halo&message=1",
  "mapreduce?example=dead-node",
  "cluster?example=relay",
  "cluster?example=mixed",
  "gpu-chip?zoom=sm&step=9",
  "gpu-chip?mode=simd-simt",
];

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    // Every rule still runs. These two spare the details of what passed, and a second tab to gather them in.
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await expect(page.locator("body")).not.toContainText("⁇");
}

for (const [width, colorScheme, lang] of [
  [1366, "light", "en"],
  [1366, "dark", "zh-Hant"],
  [390, "light", "zh-Hans"],
  [390, "dark", "en"],
] as const) {
  test.describe(`${width} px, ${colorScheme}, ${lang}`, () => {
    test.use({ viewport: { width, height: 768 }, colorScheme });

    for (const lab of [...LABS, "nowhere"]) {
      test(`${lab} passes WCAG 2.1 AA and fits the width`, async ({ page, open }) => {
        for (const link of [`${lab}?step=1`, ...STATES.filter((state) => state.startsWith(`${lab}?`))]) {
          await open(`#/${link}&lang=${lang}`);
          for (const more of await page.locator("button.more").all()) await more.click();
          await expectAccessible(page);
        }
      });
    }

    test("so does the home page", async ({ page, site }) => {
      await page.goto(`${site}#/?lang=${lang}`);
      await expect(page.locator(".card")).toHaveCount(LABS.length);
      await expectAccessible(page);
    });
  });
}

test("the embed dialog is accessible, and closes by keyboard", async ({ page, open }) => {
  await open("#/speedup");
  await press(page, "Embed");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.locator(".share > summary")).toBeFocused();
});

for (const lab of LABS) {
  test(`${lab}: picture, answer and transport fit 1366 × 768`, async ({ page, open }) => {
    await open(`#/${lab}`);
    const transport = await page.locator(".transport").boundingBox();
    const picture = await page
      .locator(":is(.panel:has(.headline), .machine .panel) :is(.picture, table:has(.gauge))")
      .first()
      .boundingBox();
    expect(picture && transport && picture.y + picture.height <= transport.y).toBe(true);
    expect(transport && transport.y + transport.height).toBeLessThanOrEqual(768);
  });
}

for (const [locale, title] of [
  ["zh-CN", "看懂并行机器如何工作"],
  ["zh-TW", "看懂平行機器如何運作"],
  ["zh-HK", "看懂平行機器如何運作"],
  ["fr-FR", "See how parallel machines work"],
]) {
  test.describe(locale as string, () => {
    test.use({ locale });

    test("the home page is readable in the browser's language before any wasm arrives", async ({
      page,
      context,
      site,
    }) => {
      await context.route(/\.(wasm|json)$/, () => {});
      await page.goto(site);
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(title as string);
      await expect(page.locator(".card:visible svg:not(:empty)")).toHaveCount(LABS.length);
    });
  });
}

test("a failed download leaves a message, not a blank page", async ({ page, context, site }) => {
  await context.route("**/page.wasm", (route) => route.abort());
  await page.goto(`${site}#/routing`);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
});

test("the chosen language and theme are remembered", async ({ page, open }) => {
  await open("#/routing?step=3");
  await press(page, "Switch between light and dark");
  await chooseLanguage(page, "zh-Hant");
  await expect(page).toHaveURL(/step=3&lang=zh-Hant/);
  await expect(page.locator(".narration")).toContainText("第 3 步");
  await open("#/occupancy");
  await drawn(page);
  await expect(page).toHaveTitle("SM 佔用率 · Lockstep");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});
