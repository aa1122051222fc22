import type { Page } from "@playwright/test";
import { faultyLabels } from "../support/labels";
import { expect, field, panel, test } from "./fixtures";

const array = (page: Page) => panel(page, "array");

test("a cell shows its sum so far, in numbers or in symbols", async ({ page, open }) => {
  await open("#/systolic?step=2");
  await array(page).locator(".pe-busy").nth(1).hover({ force: true });
  await expect(array(page)).toContainText("y₁ = 1 × 1 + 2 × 2 = 5");
  await open("#/systolic?data=symbols&step=2");
  await expect(array(page)).toContainText("a₁₁x₁ + a₁₂x₂");
  await expect(panel(page, "pulses").locator("[aria-current]")).toContainText("a₂₁x₁");
});

test("a matrix pasted from a spreadsheet is multiplied, and a ragged one is explained", async ({
  page,
  open,
}) => {
  await open("#/systolic");
  await field(page, "a").fill("Week 3\r\n2\t0\t1\r\n\r\n1\t1\t1\r\n");
  await expect(panel(page, "working")).toContainText("y = (5, 6)");
  await expect(array(page).locator(".headline")).toHaveText("4 steps");
  await field(page, "a").fill("1 2 3\n4 5");
  await expect(page.getByRole("alert")).toContainText("row 2 has 2 entries, but row 1 has 3");
});

test("a large array is a map of few shapes, whose cells still tell their sums", async ({ page, open }) => {
  await open("#/systolic?design=output-stationary&data=symbols&m=64&k=64&n=64&step=80");
  expect(await array(page).locator(".picture *").count()).toBeLessThan(60);
  await array(page)
    .locator("rect.wire")
    .hover({ force: true, position: { x: 3, y: 3 } });
  await expect(array(page)).toContainText("a₁₁b₁₁ + … + a₁,₆₄b₆₄,₁");
});

test("nested arrays reach the API as rows", async ({ page, open, site }) => {
  await open("#/systolic");
  const output = await page.evaluate(async (module) => {
    const { run } = await import(module);
    const config = { lab: "systolic", design: "weight-stationary", a: [[1], [2]], b: [[3, 4]] };
    return (await run(config)).results.output.flat();
  }, `${site}lockstep.js`);
  expect(output).toEqual([3, 4, 6, 8]);
});

test("on a phone no label is clipped or covers another", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const design of ["matrix-vector", "fir", "output-stationary", "weight-stationary"]) {
    for (const data of ["own", "symbols"]) {
      await open(`#/systolic?design=${design}&data=${data}&step=4`);
      const clashes = await faultyLabels(array(page).locator(".picture"));
      expect(clashes, `${design}, ${data}`).toEqual([]);
      await expect(array(page).locator(".pe-busy").first()).toBeVisible();
    }
  }
});

test("the designs that multiply two matrices say so", async ({ page, open }) => {
  await open("#/systolic");
  await field(page, "design").selectOption({ label: "Matrix × matrix, output-stationary" });
  await expect(field(page, "b")).toBeVisible();
});
