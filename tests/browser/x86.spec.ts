import { expect, field, findPanel, position, press, settled, test } from "./fixtures";

test("the first example opens on a saturating add, and the stride skips to the next vector instruction", async ({
  page,
  open,
}) => {
  await open("#/x86");
  await expect(page.locator(".narration")).toContainText("paddusb");
  await expect(await findPanel(page, "functions")).toContainText("scalar");
  const before = await position(page).textContent();
  await press(page, "Next vector");
  await expect(position(page)).not.toHaveText(before ?? "");
  await expect(page.locator(".narration")).toContainText("movdqa");
});

test("an earlier generation refuses the program by name, and keeps its text", async ({ page, open }) => {
  await open("#/x86?example=widths");
  await settled(page);
  await field(page, "generation").selectOption("sse2");
  await expect(page.locator("main")).toContainText("needs AVX");
  await expect(page.locator(".cm-content")).toContainText("vpaddw");
});

test("the API runs a fragment, and the wasm engine's lanes are the CPU's", async ({ page, open, site }) => {
  await open("#/x86");
  const eax = await page.evaluate(async (module) => {
    const { run } = await import(module);
    const program = "mov $0xc8ff1001, %eax\nmovd %eax, %xmm0\npaddusb %xmm0, %xmm0\nmovd %xmm0, %eax";
    return (await run({ lab: "x86", program })).results.registers.rax;
  }, `${site}lockstep.js`);
  expect(eax).toBe("00000000ffff2002");
});
