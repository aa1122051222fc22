import type { Locator } from "@playwright/test";
import { expect, field, panel, position, press, test } from "./fixtures";

/** Clicks at these shares of a shape's width and height. */
async function clickIn(shape: Locator, across: number, down: number) {
  const box = await shape.boundingBox();
  if (!box) throw new Error("The shape is not drawn.");
  await shape.page().mouse.click(box.x + across * box.width, box.y + down * box.height);
}

test("a click on an element or a thread gives its arithmetic", async ({ page, open }) => {
  await open("#/indexing");
  await clickIn(panel(page, "grid").locator(".band").first(), 20.5 / 76, 35.5 / 62);
  await expect(panel(page, "thread")).toContainText("x = 1 × 16 + 4 = 20");
  await expect(panel(page, "thread")).toContainText("y = 2 × 16 + 3 = 35");
  await expect(field(page, "block_idx")).toHaveValue("1, 2");
  await clickIn(panel(page, "block").locator(".block-lines"), 9.5 / 16, 5.5 / 16);
  await expect(panel(page, "thread")).toContainText("warp 2, lane 25");
  await expect(panel(page, "thread").locator(".headline")).toHaveText("(25, 37)");
  await expect(panel(page, "block")).toContainText("Thread (9, 5) has element (25, 37)");
});

test("strides move by button and by key, and add nothing to the history", async ({ page, open }) => {
  await open("#/indexing?step=0");
  const entries = await page.evaluate(() => history.length);
  await press(page, "Next divergence");
  await expect(position(page)).toHaveText("33 / 160");
  await expect(page.locator(".narration")).toContainText(
    "24 threads pass the check, and 8 are past the data",
  );
  for (const [key, step] of [
    ["]", 41],
    ["}", 73],
    ["{", 40],
    ["[", 33],
  ] as const) {
    await page.keyboard.press(key);
    await expect(position(page)).toHaveText(`${step} / 160`);
  }
  await expect(page.getByRole("button", { name: "Previous divergence" })).toBeDisabled();
  await expect(page).toHaveURL(/step=33$/);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("a large grid is summarised, and zooms in to its blocks", async ({ page, open }) => {
  await open("#/indexing?example=long-vector&zoom=6&step=9");
  await expect(panel(page, "grid")).not.toContainText("block 1");
  await press(page, "Zoom in");
  await expect(panel(page, "grid")).toContainText("block 7");
  await expect(position(page)).toHaveText("9 / 1,048,576");
  await field(page, "example").selectOption("image-4096");
  await expect(panel(page, "grid")).toContainText("Each box drawn here holds several blocks");
});

test("a grid that is too small can be mended", async ({ page, open }) => {
  await open("#/indexing?example=rounded-down");
  await press(page, "Cover the data");
  await expect(panel(page, "grid").locator(".headline")).toHaveText("4");
  await expect(panel(page, "totals")).not.toContainText("no thread");
});
