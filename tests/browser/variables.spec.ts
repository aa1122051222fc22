import type { Page } from "@playwright/test";
import { expect, panel, position, settled, test } from "./fixtures";

const PROGRAM = `struct Point { int x, y; };
int main() {
  Point p = {1, 2};
  int count = 5;
  Point* q = &p;
  q->y = 7;
  count = 5;
  count = count + p.y;
  return 0;
}`;
/** Each statement is a step, and step 6 is the one that adds. */
const LINK = `#/intrinsics?program=${encodeURIComponent(PROGRAM)}&step=6`;

const variables = (page: Page) => panel(page, "variables");
const showVariables = (page: Page) => page.getByRole("tab", { name: "Variables" }).click();
const atStep = (page: Page, step: number) => expect(position(page)).toContainText(`${step} /`);

/** Puts the pointer on the first character of `text`, in this line of the editor. */
async function pointAt(page: Page, line: number, text: string): Promise<{ x: number; y: number }> {
  const column = PROGRAM.split("\n")[line - 1]?.indexOf(text) ?? 0;
  const point = await page
    .locator(".cm-line")
    .nth(line - 1)
    .evaluate((element, column) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const { left, width, top, height } = range.getBoundingClientRect();
      return { x: left + ((column + 0.5) * width) / (element.textContent ?? "").length, y: top + height / 2 };
    }, column);
  await page.mouse.move(point.x, point.y);
  return point;
}

test("a variable unfolds, stays so from step to step, and leaves the link and the history alone", async ({
  page,
  open,
}) => {
  await open(LINK);
  await showVariables(page);
  await expect(variables(page).locator(".changed")).toContainText("count = 12");
  const address = () => page.evaluate(() => [location.hash, history.length]);
  const before = await address();
  await variables(page)
    .getByRole("button", { name: /^q → p/ })
    .click();
  await expect(variables(page)).toContainText("y = 7");
  expect(await address()).toEqual(before);
  for (let steps = 0; steps < 3; steps++) await page.keyboard.press("ArrowLeft");
  await expect(variables(page)).toContainText("y = 2");
});

test("the keyboard unfolds a variable, and goes back through its writes", async ({ page, open }) => {
  await open(LINK);
  await showVariables(page);
  await variables(page).getByRole("group", { name: "Variables" }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(variables(page).getByRole("button", { name: /^p = / })).toHaveAttribute(
    "aria-expanded",
    "true",
  );
  await page.keyboard.press("ArrowDown");
  for (let stops = 0; stops < 3; stops++) await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("button", { name: "Go back to what last wrote p.y" })).toBeFocused();
  await page.keyboard.press("Enter");
  await atStep(page, 4);
  await expect(page.getByText("This step wrote p.y.")).toBeVisible();
  await page.keyboard.press("Enter");
  await atStep(page, 1);
  await page.keyboard.press("Enter");
  await expect(page.getByText("This step was the first to write p.y.")).toBeVisible();
});

test("a write of the same value counts", async ({ page, open }) => {
  await open(LINK);
  await showVariables(page);
  await page.getByRole("button", { name: "Go back to what last wrote count" }).click();
  await atStep(page, 5);
});

test("the editor shows the value under the pointer, and keeps it true while the run is stepped", async ({
  page,
  open,
}) => {
  await open(LINK);
  await settled(page);
  await pointAt(page, 6, "y");
  await expect(page.locator(".code-values")).toHaveText("q->y = 7");
  for (let steps = 0; steps < 3; steps++) await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".code-values")).toHaveText("q->y = 2");
});

test("the line of help has the value at the cursor, but not of a text that no longer runs", async ({
  page,
  open,
}) => {
  await open(LINK);
  await settled(page);
  const { x, y } = await pointAt(page, 8, "ount");
  await page.mouse.click(x, y);
  await expect(page.locator(".code-help")).toHaveText("count = 12");
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" @");
  await page.mouse.click(x, y);
  await expect(page.locator(".code-help")).not.toContainText("count =");
});

test("a cell of the GPU's heat map goes back to what last wrote it", async ({ page, open }) => {
  const program = `__global__ void k(int* a) { a[threadIdx.x] = 1; }
int main() {
  int* a;
  cudaMallocManaged(&a, 128 * sizeof(int));
  k<<<1, 128>>>(a);
  cudaDeviceSynchronize();
}`;
  await open(`#/gpu?program=${encodeURIComponent(program)}&tab=memory`);
  await page.keyboard.press("End");
  await expect(position(page)).toHaveText(/^(\d+) \/ \1$/);
  await panel(page, "memory").getByRole("img").first().click();
  await expect(page.getByText(/This step wrote a\[\d+\]/)).toBeVisible();
});
