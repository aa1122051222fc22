import type { Page } from "@playwright/test";
import { drawn, expect, field, LABS, panel, settled, test } from "./fixtures";

const MOST_STOPS = 200;

/** What has the focus, and whether that can be seen. The editor shows it with its caret and its gutter. */
const focused = (page: Page) =>
  page.evaluate(() => {
    const at = document.activeElement as HTMLElement;
    const seen = at.matches(".cm-content") || getComputedStyle(at).outlineStyle !== "none";
    const kind = [".scrubber input", ".picture", ".cm-content"].find((selector) => at.matches(selector));
    return { kind, seen, html: at.outerHTML.slice(0, 80) };
  });

for (const lab of LABS) {
  test(`${lab}: Tab reaches every picture and leaves the editor, and each step is read aloud`, async ({
    page,
    open,
  }) => {
    await open(`#/${lab}?step=0`);
    await settled(page);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(field(page, "example")).toBeFocused();

    const stops: (string | undefined)[] = [];
    while (stops.at(-1) !== ".scrubber input" && stops.length < MOST_STOPS) {
      await page.keyboard.press("Tab");
      const { kind, seen, html } = await focused(page);
      expect(seen, html).toBe(true);
      stops.push(kind);
    }
    expect(stops.at(-1)).toBe(".scrubber input");
    for (const kind of [".picture", ".cm-content"])
      await expect(page.locator(kind)).toHaveCount(stops.filter((stop) => stop === kind).length);
    await expect(page.getByRole("img", { name: /\w/ })).toHaveCount(await page.locator(".picture").count());

    for (const step of [1, 2]) {
      await page.keyboard.press("ArrowRight");
      await expect(page.locator('.narration[aria-live="polite"][aria-atomic="true"]')).toHaveText(
        new RegExp(`^Step ${step}\\. .{15,}`),
      );
    }
  });
}

async function point(page: Page, id: string, ...keys: string[]) {
  await panel(page, id).locator(".picture").focus();
  for (const key of keys) await page.keyboard.press(key);
}

test("the keys pick two nodes of a network", async ({ page, open }) => {
  await open("#/routing?topology=mesh&nodes=16&from=9&to=10");
  await point(
    page,
    "network",
    "ArrowRight",
    "ArrowRight",
    "Enter",
    "ArrowDown",
    "ArrowDown",
    "ArrowRight",
    "Enter",
  );
  await expect(field(page, "from")).toHaveValue("1");
  await expect(field(page, "to")).toHaveValue("10");
  await expect(page.locator(".cursor")).toContainText("PU10");
});

test("the keys read a chart's points aloud, and choose one", async ({ page, open }) => {
  await open("#/occupancy");
  await page.getByRole("img", { name: "Varying the block size" }).focus();
  await page.keyboard.press("ArrowRight");
  const said = page.locator('.cursor[aria-live="polite"]');
  await expect(said).toContainText("Threads per block = 32");
  await page.keyboard.press("Enter");
  await expect(field(page, "threads")).toHaveValue("32");
  await page.keyboard.press("Tab");
  await expect(said).toBeEmpty();
});

test("after a click on a picture, the arrow keys still step", async ({ page, open }) => {
  await open("#/speedup?step=0");
  await page.locator(".picture").first().click();
  await drawn(page);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".narration")).toContainText("Step 1.");
});
