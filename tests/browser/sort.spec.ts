import type { Locator } from "@playwright/test";
import { saved } from "../support/as-user";
import { faultyLabels } from "../support/labels";
import { expect, field, panel, position, press, test } from "./fixtures";

/** The picture takes the click, whichever of its shapes is under the pointer. */
const clickOn = (shape: Locator) => shape.click({ force: true });

test("the lab opens on Batcher's merge, with picture and answer above the transport", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  for (const [link, answer] of [
    ["#/sort", "22 routing, 3 compare"],
    ["#/sort?example=mesh-merge", "26 routing, 6 compare"],
    ["#/sort?example=large", "1448 routing, 469 compare"],
  ] as const) {
    await open(link);
    await expect(panel(page, "sorter").locator(".headline")).toHaveText(answer);
    const card = await panel(page, "sorter").boundingBox();
    const transport = await page.locator(".transport").boundingBox();
    expect((card?.y ?? Infinity) + (card?.height ?? 0)).toBeLessThanOrEqual(transport?.y ?? 0);
  }
});

test("a phase is reached by its stride, its tab or its frame", async ({ page, open }) => {
  await open("#/sort?example=mesh-merge&step=3");
  await press(page, "Next phase");
  await expect(position(page)).toHaveText("7 / 12");
  await clickOn(panel(page, "sorter").getByText("M5", { exact: true }));
  await expect(page.locator(".narration")).toContainText("M5 of M(4, 4)");
  await clickOn(panel(page, "storyboard").getByText("M1", { exact: true }));
  await expect(position(page)).toHaveText("1 / 12");
});

test("a merge of unsorted halves says where, and a full sort takes them", async ({ page, open }) => {
  await open("#/sort?task=merge");
  await field(page, "values").fill("3，−1，3，2.5，0");
  await expect(page.getByRole("alert")).toContainText("3 (value 1) comes before −1 (value 2)");
  await field(page, "task").selectOption("sort");
  await expect(panel(page, "working")).toContainText("Output: −1 0 2.5 3 3");
});

test("on a phone, no label leaves its picture or covers another", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const settings of [
    "example=batcher-sort",
    "example=mesh-sort&step=9",
    "n=16",
    "algorithm=bitonic&n=32",
  ]) {
    for (const language of ["en", "zh-Hant"]) {
      await open(`#/sort?${settings}&lang=${language}`);
      await panel(page, "sorter").locator("text").first().waitFor();
      const faults = await faultyLabels(page.locator(".panel .picture"));
      expect(faults, `${settings} in ${language}`).toEqual([]);
    }
  }
});

test("a long output can be read to its end, and saved whole", async ({ page, open }) => {
  await open("#/sort?algorithm=mesh&n=4096");
  const sorted = panel(page, "sorted");
  await sorted.locator(".output").focus();
  await page.keyboard.press("End");
  await expect(sorted.getByText("4095 4096")).toBeInViewport();
  const values = (await saved(sorted, "TXT")).toString().trim().split(/\s+/);
  expect(values).toEqual(Array.from({ length: 4096 }, (_, index) => String(index + 1)));
});
