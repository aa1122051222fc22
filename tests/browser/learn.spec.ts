import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { glossary, lessons, texts } from "../../web/build/lessons";
import {
  back,
  chooseLanguage,
  drawn,
  expect,
  field,
  follow,
  followLink,
  position,
  press,
  test,
} from "./fixtures";

const lab = (page: Page) => page.frameLocator("iframe");
const stop = (page: Page, number: number) => page.locator(".guide li").nth(number - 1);
const title = (page: Page) => page.getByRole("heading", { level: 1 });

test("a stop asks, sets the lab, and explains only when asked", async ({ page, open }) => {
  await open("#/learn?lesson=routing");
  await drawn(lab(page));
  await expect(field(lab(page), "to")).toHaveValue("36");
  await expect(lab(page).locator(".masthead")).toHaveCount(0);
  const entries = await page.evaluate(() => history.length);

  await stop(page, 1).getByRole("link", { name: "Run it" }).click();
  await expect(field(lab(page), "to")).toHaveValue("45");
  await expect(position(lab(page))).toHaveText("0 / ?");
  const why = stop(page, 1).locator("details p");
  await expect(why).toBeHidden();
  await stop(page, 1).getByText("See why").click();
  await expect(why).toBeVisible();
  await expect(why).toContainText("It takes 5.");
  await expect(position(lab(page))).toHaveText("10 / 10");

  await field(lab(page), "to").fill("9");
  await expect(position(lab(page))).toHaveText(/\/ 2$/);
  await stop(page, 1).getByRole("link").click();
  await expect(field(lab(page), "to")).toHaveValue("45");

  await stop(page, 3).getByRole("link").click();
  await expect(field(lab(page), "topology")).toHaveValue("hypercube");
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.reload();
  await expect(stop(page, 3)).toHaveAttribute("aria-current", "step");
  await expect(field(lab(page), "topology")).toHaveValue("hypercube");
  await open("#/learn?lesson=gpu&stop=4");
  await expect(stop(page, 4)).toBeInViewport({ ratio: 0.99 });
});

test("a stop can bring its own program", async ({ page, open }) => {
  await open("#/learn?lesson=x86&stop=1");
  await expect(lab(page).locator(".cm-content")).toContainText("mov eax, 200");
  await stop(page, 3).getByRole("link").click();
  await expect(lab(page).locator(".cm-content")).toContainText("movdqa");
});

test("lessons lead to their neighbours and their exercises", async ({ page, open }) => {
  await open("#/learn?lesson=routing&lang=en");
  await expect(page.getByRole("link", { name: /Previous/ })).toHaveCount(0);
  await follow(page, /Next/);
  await expect(title(page)).toHaveText("Array machine");
  await expect(title(page)).toBeFocused();
  await expect(lab(page).getByRole("heading", { level: 1 })).toHaveText("Array machine");
  const exercises = page.getByRole("link", { name: "Exercises for this lab" });
  await expect(exercises).toHaveAttribute("href", "#/exercises?lab=array&lang=en");
  await follow(page, /Previous/);
  await expect(title(page)).toHaveText("Illiac IV routing");
  await back(page);
  await expect(title(page)).toHaveText("Array machine");
});

test("the language and the theme reach the lab, and keep the stop and the edits", async ({ page, open }) => {
  await open("#/learn?lesson=banks&stop=2&theme=dark");
  await expect(lab(page).locator("html")).toHaveAttribute("data-theme", "dark");
  await drawn(lab(page));
  await expect(field(lab(page), "stride")).toHaveValue("9");
  await field(lab(page), "stride").fill("5");
  await press(page, "Switch between light and dark");
  await expect(lab(page).locator("html")).toHaveAttribute("data-theme", "light");
  await expect(page.getByRole("link", { name: "Glossary" })).toHaveAttribute("href", /theme=light/);
  await chooseLanguage(page, "zh-Hant");
  await expect(title(page)).toHaveText("交錯式記憶體");
  await expect(lab(page).getByRole("heading", { level: 1 })).toHaveText("交錯式記憶體");
  await expect(field(lab(page), "stride")).toHaveValue("5");
  await expect(stop(page, 2)).toHaveAttribute("aria-current");
});

test("a language that cannot be loaded leaves the page as it was", async ({ page, context, open }) => {
  await open("#/learn");
  await context.route("**/learn/zh-Hans.json", (route) => route.abort());
  await chooseLanguage(page, "zh-Hans");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(field(page, "lang")).toHaveValue("en");
  await follow(page, "Glossary");
  await expect(title(page)).toHaveText("Glossary");
});

test("the home page and the course map have the same lessons in the same order", async ({ page, site }) => {
  const expected = [...lessons.keys()].map((name) => `#/learn?lesson=${name}`);
  const links = page.locator('a[href*="lesson="]:visible');
  const addresses = () => links.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  await page.goto(site);
  await expect.poll(addresses).toEqual(expected);
  await follow(page, "Lessons");
  await expect(title(page)).toHaveText("Course map");
  expect(await addresses()).toEqual(expected);
  await expect(page.locator(".card svg:not(:empty)")).toHaveCount(lessons.size);
  await follow(page, /Cray-1, chaining/);
  await expect(title(page)).toHaveText("Vector machine");
});

test("an unknown lesson is named, as text, over the map", async ({ page, open }) => {
  await open("#/learn?lesson=%3Ci%3Ecray");
  await expect(page.getByRole("alert")).toContainText("“<i>cray”");
  await expect(page.locator(".card")).toHaveCount(lessons.size);
  await open("#/learn?lesson=+GPU-Chip&stop=99");
  await expect(title(page)).toHaveText("Inside a GPU");
});

test("the glossary is searched in any language, however it is typed", async ({ page, open }) => {
  await open("#/learn?page=glossary");
  const rows = page.locator("dl > div");
  expect(glossary.length).toBeGreaterThanOrEqual(60);
  await expect(rows).toHaveCount(glossary.length);
  for (const typed of ["deadlock", " DeadLock ", "ｄｅａｄｌｏｃｋ", "死锁", "死結"]) {
    await field(page, "q").fill(typed);
    await expect(rows.locator("dt")).toHaveText(["deadlock", "死锁", "死結"]);
  }
  await field(page, "q").fill("(?*");
  await expect(page.getByRole("status")).toContainText("No term matches");
  await field(page, "q").fill("warp");
  await page.reload();
  await expect(rows.locator("dt").first()).toHaveText("warp");
  await followLink(rows.getByRole("link").first());
  await expect(title(page)).toHaveText("Thread indexing");
});

test("each erratum has a link, which opens the run that shows it", async ({ page, open }) => {
  await open("#/learn?page=errata&lang=zh-Hans");
  await expect(page.locator("main li a")).toHaveCount(texts.flatMap((text) => text.errata).length);
  await followLink(page.locator("li", { hasText: "奇偶交换排序" }).getByRole("link"));
  await expect(title(page)).toHaveText("并行排序");
  await expect(position(page)).toHaveText("5 / 6");
});

for (const [name, viewport, view] of [
  ["a desktop", { width: 1366, height: 768 }, "lang=en&theme=light"],
  ["a phone", { width: 360, height: 740 }, "lang=zh-Hant&theme=dark"],
] as const) {
  test(`every page is accessible, and fits ${name}`, async ({ page, open }) => {
    await page.setViewportSize(viewport);
    for (const query of ["", "lesson=occupancy&stop=1&", "page=glossary&", "page=errata&"]) {
      await open(`#/learn?${query}${view}`);
      for (const why of await page.locator(".guide summary").all()) await why.click();
      // The labs have their own checks.
      const { violations } = await new AxeBuilder({ page })
        .options({ iframes: false })
        .setLegacyMode()
        .analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes[0]?.html])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        viewport.width,
      );
    }
  });
}

test("on a phone the lab is under the lesson, a tap away in each direction", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await open("#/learn?lesson=occupancy&lang=zh-Hans");
  await expect(page.locator("iframe")).not.toBeInViewport({ ratio: 0.5 });
  await stop(page, 2).getByRole("link", { name: "运行" }).click();
  await expect(page.locator("iframe")).toBeInViewport({ ratio: 0.99 });
  await expect(field(lab(page), "registers")).toHaveValue("65");
  await press(page, "回到课文");
  await expect(stop(page, 2)).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Enter");
  await expect(stop(page, 2).getByText("占用率降到 50%")).toBeVisible();
});

test("a lesson drives its lab inside a sandboxed frame", async ({ page, site, host }) => {
  const frame = `<iframe sandbox="allow-scripts" width="1300" height="700" src="${site}#/learn?lesson=routing"></iframe>`;
  await page.goto(host + encodeURIComponent(frame));
  const inner = lab(page).frameLocator("iframe");
  await drawn(inner);
  await lab(page).getByRole("link", { name: "Run it" }).first().click();
  await expect(field(inner, "to")).toHaveValue("45");
});
