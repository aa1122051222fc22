import type { Page } from "@playwright/test";
import { expect, panel, press, settled, test } from "./fixtures";

const PROGRAM = `int twice(int x) {
  int doubled = 2 * x;
  return doubled;
}
int main() {
  int sum = 0;
  for (int i = 0; i < 30; i++) {
    // Each round adds a little.
    sum += twice(i);
  }
  return sum - 870;
}`;

const link = (rest: string): string => `#/intrinsics?program=${encodeURIComponent(PROGRAM)}&step=0&${rest}`;
const paused = (page: Page) => page.locator(".code-paused");
const line = (page: Page, text: string) => page.locator(".cm-line", { hasText: text });
const showVariables = (page: Page) => page.getByRole("tab", { name: "Variables" }).click();
const calls = (page: Page) => panel(page, "stack").getByRole("listitem");

test("a breakpoint on a comment stops in every round, and the pause is in the link", async ({
  page,
  open,
}) => {
  await open(link(""));
  await settled(page);
  await showVariables(page);
  await line(page, "Each round").click();
  await page.keyboard.press("F9");
  await expect(page.locator(".cm-lineNumbers .code-moved-breakpoint")).toHaveText("9");
  for (let round = 0; round <= 6; round++) await page.keyboard.press("F8");
  await expect(panel(page, "variables")).toContainText(/i\s*=?\s*6/);
  await expect(page.locator(".narration")).toContainText("Paused before line 9.");
  await expect(page).toHaveURL(/statement=\d+/);

  await page.reload();
  await settled(page);
  await expect(paused(page)).toHaveText("sum += twice(i);");
  await showVariables(page);
  await expect(panel(page, "variables")).toContainText(/sum\s*=?\s*30/);
});

test("Play at its fastest stops at a breakpoint", async ({ page, open }) => {
  await open(link("breakpoints=11"));
  await page.locator('select[name="speed"]').selectOption("7");
  await press(page, "Play");
  await expect(paused(page)).toHaveText("return sum - 870;");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

for (const [over, into, out, toCursor] of [
  ["F10", "F11", "Shift+F11", "Control+F10"],
  ["Meta+Quote", "Meta+Semicolon", "Meta+Shift+Semicolon", "Meta+Shift+Quote"],
] as const) {
  test(`${over} and the other keys step from inside the editor`, async ({ page, open }) => {
    await open(link(""));
    await settled(page);
    await line(page, "sum += twice").click();
    for (const [key, text] of [
      [toCursor, "sum += twice(i);"],
      [into, "int doubled = 2 * x;"],
      [over, "return doubled;"],
      [out, "sum += twice(i);"],
      [over, "for (int i = 0; i < 30; i++) {"],
    ] as const) {
      await page.keyboard.press(key);
      await expect(paused(page)).toHaveText(text);
    }
    await expect(page.locator(".cm-line")).toHaveText(PROGRAM.split("\n"));
  });
}

test("the buttons step, and a call in the stack leads to its line", async ({ page, open }) => {
  await open(link("breakpoints=2"));
  await settled(page);
  await showVariables(page);
  await press(page, "Run to the cursor");
  await expect(page.getByText("First put the cursor")).toBeVisible();

  await press(page, "Run to the end");
  await expect(calls(page)).toHaveText(["twice line 2", "main line 9"]);
  await calls(page).last().getByRole("button").press("Enter");
  await expect(page.locator(".cm-editor")).toHaveAttribute("data-cursor-line", "9");
  await press(page, "Step out");
  await expect(calls(page)).toHaveText(["main line 9"]);
  await expect(page.getByRole("button", { name: "Step out" })).toBeDisabled();
});

test("a language with no calls has no Step out, and a lab with no program no debugger", async ({
  page,
  open,
}) => {
  await open("#/array");
  await expect(page.locator(".stepping button")).toHaveText([/Step over/, /Run to the cursor/]);
  await open("#/routing");
  await expect(page.locator(".stepping")).toHaveCount(0);
});

test("the debugger's buttons add no row to the transport", async ({ page, open }) => {
  await open("#/gpu");
  for (const width of [1366, 1100, 390]) {
    await page.setViewportSize({ width, height: 768 });
    const measures = await page.locator(".controls").evaluate((controls) => {
      const buttons = controls.querySelector(".stepping");
      const withButtons = [controls.clientHeight, controls.scrollWidth];
      buttons?.classList.replace("stepping", "unseen");
      const without = [controls.clientHeight, controls.clientWidth];
      buttons?.classList.replace("unseen", "stepping");
      return { withButtons, without };
    });
    expect(measures.withButtons, `${width} px`).toEqual(measures.without);
  }
});

test("a long step over can be stopped from the editor", async ({ page, open }) => {
  const program = "int main() {\n  for (int i = 0; i < 20000000; i++) {}\n  return 0;\n}";
  await open(`#/intrinsics?program=${encodeURIComponent(program)}&step=0`);
  await settled(page);
  await page.locator(".cm-content").press("F10");
  await page.locator(".narration .working").waitFor();
  await page.keyboard.press("Escape");
  await expect(page.locator(".narration")).toContainText("Stopped");
  await press(page, "Step forward");
  await expect(page.locator(".narration")).toContainText("Step 1.");
});
