import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Api from "../../web/js/types";
import { drawn, expect, field, follow, panel, position, press, test } from "./fixtures";

test("a link's layout lasts through edits, and changes no result", async ({ page, open }) => {
  await open("#/routing?panels=network,figures&fields=to&hide=heading");
  await field(page, "to").fill("27");
  await expect(page).toHaveURL(/to=27.*&panels=network,figures&fields=to&hide=heading$/);
  await expect(page.locator(".panel:visible")).toHaveCount(2);
  const { run, link }: typeof Api = await import(pathToFileURL(resolve("dist/lockstep.js")).href);
  expect(await run(page.url())).toEqual(await run("#/routing?to=27"));
  expect(await link({ lab: "routing", panels: "network", projector: true })).toMatch(
    /&panels=network&projector=1$/,
  );
  expect((await run("#/routing?projector=big")).diagnostics).toMatchObject([{ parameter: "projector" }]);
  await follow(page, "SM occupancy");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("SM occupancy");
  await expect(field(page, "threads")).toBeVisible();
});

test("a hidden field shows when it is at fault, and a wrong name is reported", async ({ page, open }) => {
  const warned = page.waitForEvent("console", (line) => line.text().startsWith("Lockstep"));
  await open("#/routing?to=99&fields=form");
  await expect(page.locator(".field:visible [name]")).toHaveAttribute("name", "to");
  expect((await warned).text()).toMatch(/“form” in fields is not among: .*from/);
});

for (const [width, height, least] of [
  [1024, 768, 1.19],
  [1366, 768, 1.25],
  [1920, 1080, 1.7],
] as const) {
  test(`projector mode enlarges a lab, and fits ${width} × ${height}`, async ({ page, open }) => {
    await page.setViewportSize({ width, height });
    await open("#/routing");
    const node = panel(page, "network").locator("text", { hasText: /^27$/ });
    const sizes = () =>
      Promise.all([node, position(page)].map(async (text) => (await text.boundingBox())?.width ?? 0));
    const [, before = 0] = await sizes();
    await press(page, "Projector mode");
    await expect(page).toHaveURL(/&projector=1$/);
    await page.reload();
    await drawn(page);
    expect((await sizes())[1]).toBeGreaterThan(before * least);
    const picture = panel(page, "network").locator(".picture");
    const scale = await picture.evaluate(
      (svg) => svg.getBoundingClientRect().width / Number(svg.getAttribute("width")),
    );
    expect(scale).toBeGreaterThan(least);
    const [drawing, transport] = await Promise.all(
      [picture, page.locator(".transport")].map((part) => part.boundingBox()),
    );
    expect((drawing?.y ?? 0) + (drawing?.height ?? 0)).toBeLessThanOrEqual(transport?.y ?? 0);
    await expect(position(page)).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    // A click still lands on what is under the pointer.
    await node.click({ force: true });
    await expect(panel(page, "network")).toContainText("From PU27");
    await press(page, "Leave projector mode");
    await expect(page).not.toHaveURL(/projector/);
    expect((await sizes())[1]).toBe(before);
  });
}

test("the header leads to the lesson and to a question, on a phone too", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 768 });
  await open("#/routing?to=27&step=2&lang=en");
  expect((await page.locator(".masthead").boundingBox())?.height).toBe(48);
  await page.locator(".menu.more > summary").click();
  await expect(page.getByRole("link", { name: "Lesson" })).toHaveAttribute(
    "href",
    "#/learn?lesson=routing&lang=en",
  );
  const question = await page.getByRole("link", { name: "Make a question" }).getAttribute("href");
  expect(new URLSearchParams(question?.replace("#/exercises?", "")).get("from")).toBe(
    new URL(page.url()).hash,
  );
});
