import { faultyLabels } from "../support/labels";
import { expect, panel, test } from "./fixtures";

const CROWDED = ["banks?mode=matrix&size=16&banks=16", "bsp?step=6", "bsp?modules=67&elements=64&step=3"];

for (const width of [390, 1280, 1366, 1920]) {
  test(`at ${width} px, no label of a crowded picture is clipped or covered`, async ({ page, open }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const link of CROWDED) {
      await open(`#/${link}`);
      expect(await faultyLabels(page.locator(".panel .picture")), link).toEqual([]);
    }
  });
}

test("a matrix of 16 × 16 fits a small laptop, and each of its requests is named", async ({ page, open }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open("#/banks?mode=matrix&size=16&banks=16&step=16");
  await expect(panel(page, "schedule").getByText(/^\d+,0$/)).toHaveCount(16);
  await page.setViewportSize({ width: 1024, height: 720 });
  await open("#/banks?mode=matrix&size=16&banks=16");
  await expect(panel(page, "matrix").locator(".picture")).toBeVisible();
  await expect(panel(page, "matrix").locator(".scrolls")).toHaveCount(0);
});

test("on a phone, the BSP's modules have their numbers", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open("#/bsp?step=2&panels=machine");
  const numbers = Array.from({ length: 17 }, (_, module) => module).join("");
  await expect(panel(page, "machine").locator(".picture")).toContainText(numbers + numbers);
});

test("the figure that was solved for is the one highlighted", async ({ page, open }) => {
  for (const [settings, figure] of [
    // 10 = 1 / (s + (1 − s) / 64) gives s = 5.4 / 63.
    ["model=amdahl&solve=serial_fraction&speedup=10&processors=64", "serial fraction8.571%"],
    // 10 = 1 / (0.05 + 0.95 / P) gives P = 19.
    ["model=amdahl&solve=processors&speedup=10&serial_fraction=0.05", "processors needed19"],
    // 3 = 4n / (n + 3) gives n = 9.
    ["model=pipeline&solve=n&speedup=3&processors=4", "tasks9"],
    ["model=pipeline&n=9&processors=4", "speedup3×"],
  ] as const) {
    await open(`#/speedup?${settings}`);
    await expect(panel(page, "answer").locator(".figures > div").first()).toHaveText(figure);
  }
});
