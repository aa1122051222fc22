import { expect, field, findPanel, panel, test } from "./fixtures";

test("the lab opens on a packed add, with its output and its speedup", async ({ page, open }) => {
  await open("#/intrinsics");
  await expect(panel(page, "lanes")).toContainText("_mm_add_ps");
  await expect(panel(page, "vectors")).toContainText("sum");
  await expect(panel(page, "output")).toContainText("103 of 103 sums agree");
  await expect(await findPanel(page, "working")).toContainText("Speedup =");
});

test("an older generation names the extension that it lacks", async ({ page, open }) => {
  await open("#/intrinsics?example=dot");
  await field(page, "generation").selectOption("avx2");
  await expect(page.getByText("_mm256_fmadd_ps needs FMA").first()).toBeVisible();
});

test("a misaligned load stops the run at its line", async ({ page, open }) => {
  await open("#/intrinsics?example=aligned-bug");
  await expect(panel(page, "checks")).toContainText("The run stops at line 11.");
  await expect(page.getByText("16 bytes at byte 4 of a").first()).toBeVisible();
});
