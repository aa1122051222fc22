import type { Locator, Page } from "@playwright/test";
import { retype } from "../support/as-user";
import {
  back,
  drawn,
  expect,
  field,
  findPanel,
  go,
  openTab,
  panel,
  position,
  press,
  problems,
  settled,
  test,
} from "./fixtures";

const PROGRAM_LABS = ["array", "bsp", "vector", "x86", "intrinsics", "gpu", "threads", "mpi", "mapreduce"];

const box = async (part: Locator) => (await part.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
const tab = (page: Page, name: string) => page.locator(`[data-tab="${name}"]`);
const pageScrolls = (page: Page) =>
  page.evaluate(() => {
    const { scrollHeight, scrollWidth } = document.documentElement;
    return scrollHeight > innerHeight || scrollWidth > innerWidth;
  });
const linesInSight = (page: Page) =>
  page
    .locator(".cm-scroller")
    .evaluate((code) => code.clientHeight / Number.parseFloat(getComputedStyle(code).lineHeight));

for (const lab of PROGRAM_LABS) {
  test(`${lab} fills the window, with 22 lines of a long program`, async ({ page, open }) => {
    await open(`#/${lab}`);
    await settled(page);
    await page.locator(".cm-content").press("ControlOrMeta+End");
    await page.keyboard.insertText("\n".repeat(30));
    await expect.poll(() => linesInSight(page)).toBeGreaterThanOrEqual(22);
    for (const name of ["output", "problems", "variables", "input"])
      await expect(tab(page, name)).toBeInViewport({ ratio: 1 });

    for (const [width, height] of [
      [1366, 768],
      [1920, 1080],
      [820, 1180],
      [390, 844],
    ] as const) {
      await page.setViewportSize({ width, height });
      await expect.poll(() => pageScrolls(page)).toBe(false);
      await expect(position(page)).toBeInViewport({ ratio: 1 });
    }
  });

  test(`${lab} has each of its panels in a tab`, async ({ page, open }) => {
    await open(`#/${lab}?panels=program`);
    const ids = await page.locator("[data-panel]").evaluateAll((all) => all.map((it) => it.dataset.panel));
    await open(`#/${lab}`);
    for (const id of ids) await expect(await findPanel(page, id as string), id).toBeVisible();
  });
}

test("a short program gives its room to the picture, until it grows", async ({ page, open }) => {
  await open("#/vector");
  const narrow = (await box(page.locator(".editor"))).width;
  await retype(page, "V3 ← A\n".repeat(20));
  await expect.poll(async () => (await box(page.locator(".editor"))).width).toBeGreaterThan(narrow + 80);
});

test("the tab is in the link, and is no entry in the history", async ({ page, open }) => {
  await open("#/routing");
  await go(page, "#/gpu?step=30");
  await drawn(page);
  await openTab(page, "memory");
  await expect(page).toHaveURL(/step=30.*&tab=memory$/);
  await page.keyboard.press("ArrowRight");
  await expect(position(page)).toContainText("31 /");
  await expect(page).toHaveURL(/step=31.*&tab=memory$/);
  await page.reload();
  await expect(panel(page, "memory").locator(".picture")).toBeVisible();
  await expect(panel(page, "lanes")).toHaveCount(0);
  await back(page);
  await expect(panel(page, "network")).toBeVisible();
});

test("a tab that the lab lacks opens its first", async ({ page, open }) => {
  await open("#/gpu?tab=nowhere");
  await expect(tab(page, "warps")).toHaveAttribute("aria-selected", "true");
  await open("#/gpu?tab=Working");
  await expect(panel(page, "working")).toBeVisible();
});

test("the arrow keys move along the tabs, and do not step", async ({ page, open }) => {
  await open("#/gpu?step=30");
  await tab(page, "warps").press("ArrowRight");
  await expect(tab(page, "memory")).toBeFocused();
  await expect(panel(page, "memory")).toBeVisible();
  await page.keyboard.press("End");
  await expect(panel(page, "working")).toBeVisible();
  await expect(position(page)).toContainText("30 /");
});

test("errors show themselves, and the user's tab comes back once they are mended", async ({ page, open }) => {
  await open("#/gpu");
  await openTab(page, "variables");
  await retype(page, "int main() { return x; }");
  await expect(problems(page)).toContainText("x is not declared");
  await expect(tab(page, "problems")).toHaveText("Problems1");
  await retype(page, "int main() { return 0; }");
  await expect(tab(page, "variables")).toHaveAttribute("aria-selected", "true");
});

test("a program reads what is typed under Input", async ({ page, open }) => {
  const program = '#include <stdio.h>\nint main() { int n = 0; scanf("%d", &n); printf("%d", 2 * n); }';
  await open(`#/threads?program=${encodeURIComponent(program)}`);
  await openTab(page, "input");
  await field(page, "stdin").fill("21");
  await openTab(page, "output");
  await expect(panel(page, "output").locator("pre")).toHaveText("42");
});

test("the dividers move by pointer and by key, and the picture follows", async ({ page, open }) => {
  await open("#/gpu");
  const picture = panel(page, "lanes").locator(".picture");
  const before = await box(picture);
  const divider = page.getByRole("separator", { name: "Width of the code" });
  const { x, y } = await box(divider);
  await page.mouse.move(x + 5, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 100);
  await page.mouse.up();
  expect((await box(divider)).x).toBeCloseTo(x + 200, -1);
  await expect.poll(async () => (await box(picture)).width).toBeLessThan(before.width - 150);
  await divider.press("Enter");
  await expect.poll(async () => (await box(picture)).width).toBe(before.width);

  const dock = await box(page.locator(".dock"));
  await page.getByRole("separator", { name: "Height of the code" }).press("ArrowUp");
  expect((await box(page.locator(".dock"))).height).toBeGreaterThan(dock.height + 10);
});

test("any pane can fill the window", async ({ page, open }) => {
  await open("#/gpu");
  for (const selector of [".editor", ".dock", ".pane.machine"]) {
    const pane = page.locator(selector);
    await pane.getByRole("button", { name: "Fill the window" }).press("Enter");
    await expect.poll(async () => (await box(pane)).width).toBeGreaterThan(1300);
    expect((await box(pane)).height).toBeGreaterThan(600);
    await page.keyboard.press("Enter");
    await expect.poll(async () => (await box(pane)).width).toBeLessThan(800);
  }
});

test("on a phone the code is a tab, and the current line stays over the picture", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open("#/gpu?step=26");
  await expect(page.locator(".editor")).toBeHidden();
  await expect(page.locator(".current-line")).toContainText("s[t] += s[t + d];");
  await press(page, "Step forward");
  await expect(page.locator(".current-line")).toContainText("__syncthreads();");
  await press(page, "Run to the end");
  await expect(page.locator(".current-line")).not.toContainText("__syncthreads();");
  await openTab(page, "code");
  await expect(page.locator(".code-ran")).toBeInViewport();
  await expect(panel(page, "output")).toBeVisible();
  await openTab(page, "warps");
  await expect(panel(page, "sms").locator(".picture")).toBeVisible();
});

test("a link that chooses panels and fields shows just those, with no tabs", async ({ page, open }) => {
  await open("#/gpu?embed=1&panels=program,memory,working&fields=stdin");
  await expect(page.locator(".panel:visible")).toHaveCount(3);
  await expect(page.getByRole("tab")).toHaveCount(0);
  await expect(page.locator(".field:visible [name]")).toHaveAttribute("name", "stdin");
  await open("#/mapreduce?embed=1&fields=text");
  await expect(page.locator(".field:visible [name]")).toHaveAttribute("name", "text");
});

test("a menu opens by key, and Esc or a click elsewhere closes it", async ({ page, open }) => {
  await open("#/gpu");
  const share = page.locator(".share > summary");
  const embed = page.getByRole("button", { name: "Embed" });
  await share.press("Enter");
  await embed.focus();
  await page.keyboard.press("Escape");
  await expect(embed).toBeHidden();
  await expect(share).toBeFocused();
  await share.click();
  await page.locator(".narration").click();
  await expect(embed).toBeHidden();
});

test("the page stays still while Tab goes through the transport", async ({ page, open }) => {
  await open("#/routing");
  await page.getByRole("button", { name: "Back to the start" }).focus();
  for (let key = 0; key < 6; key++) await page.keyboard.press("Tab");
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("a field for a list grows with its text", async ({ page, open }) => {
  await open("#/sort");
  const { height } = await box(field(page, "values"));
  await field(page, "values").fill("1234 ".repeat(64));
  await expect.poll(async () => (await box(field(page, "values"))).height).toBeGreaterThan(2 * height);
});

for (const [lab, name] of [
  ["routing", "to"],
  ["vector", "n"],
] as const) {
  test(`edits in ${lab} leave no nodes behind`, async ({ page, context, open }) => {
    await open(`#/${lab}`);
    await settled(page);
    const browser = await context.newCDPSession(page);
    const nodesAfterEdits = async (edits: number) => {
      for (let edit = 0; edit < edits; edit++) {
        const value = 20 + (edit % 2);
        await field(page, name).fill(`${value}`);
        await expect(page).toHaveURL(new RegExp(`[?&]${name}=${value}`));
        await drawn(page);
      }
      await browser.send("HeapProfiler.collectGarbage");
      return (await browser.send("Memory.getDOMCounters")).nodes;
    };
    const before = await nodesAfterEdits(4);
    // The browser's own undo history keeps a text node or two for each edit.
    expect(await nodesAfterEdits(20)).toBeLessThan(before + 3 * 20);
  });
}
