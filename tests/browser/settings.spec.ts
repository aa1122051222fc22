// The engine's own tests cover which settings stay. These check that the page's gestures reach it as they assume.

import { expect, field, panel, test } from "./fixtures";

test("a size is drawn as it is typed, with no error in another field", async ({ page, open }) => {
  await open("#/indexing");
  await field(page, "size").clear();
  await page.keyboard.type("40x30\n", { delay: 50 });
  await expect(panel(page, "working")).toContainText("40");
  await expect(page.locator(".results:not(.stale)")).toBeVisible();
  await expect(page.locator("[aria-invalid]")).toHaveCount(0);

  await open("#/routing?topology=ring&to=50");
  await field(page, "nodes").clear();
  await page.keyboard.type("16", { delay: 50 });
  await expect(field(page, "to")).toHaveValue("9");
  await expect(page.locator(".field-notes")).toContainText("“50” no longer fits");
  await page.keyboard.type("0");
  await expect(field(page, "to")).toHaveValue("50");
});

test("the chosen GPU stays when another example is chosen", async ({ page, open }) => {
  await open("#/gpu?tab=time");
  await field(page, "device").selectOption("a100");
  await expect(panel(page, "comparison")).toContainText("A100");
  await panel(page, "comparison").getByRole("button", { name: "Pin" }).click();
  await field(page, "example").selectOption("daxpy");
  await expect(page.locator(".field-notes")).toContainText("Kept as you set it");
  await expect(field(page, "device")).toHaveValue("a100");
  await expect(field(page, "example")).toHaveValue("daxpy");
});
