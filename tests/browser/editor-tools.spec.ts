import type { Page } from "@playwright/test";
import { expect, press, settled, test } from "./fixtures";

const PROGRAM = "int main() {\n  int counter = 0;\n  counter++;\n  return counter - 1;\n}";
const link = (lab: string, program: string): string => `#/${lab}?program=${encodeURIComponent(program)}`;
const editor = (page: Page) => page.locator(".cm-content");
const lastLine = (page: Page) => page.locator(".cm-line").last();
const options = (page: Page) =>
  page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li");

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await editor(page).press("Control+End");
  await page.keyboard.press("Enter");
  await page.keyboard.type(text);
}

test("a replacement by keyboard is an edit, which a reload keeps", async ({ page, open }) => {
  await open(link("gpu", PROGRAM));
  await settled(page);
  await editor(page).press("Control+f");
  await page.keyboard.type("counter");
  await expect(page.locator(".cm-searchMatch")).toHaveCount(3);
  await page.keyboard.press("Control+h");
  await page.keyboard.type("total");
  await page.getByRole("button", { name: "replace all" }).press("Enter");
  await page.keyboard.press("Escape");
  await expect(editor(page)).toBeFocused();
  await page.reload();
  await expect(page.locator(".cm-line")).toHaveText(PROGRAM.replaceAll("counter", "total").split("\n"));
});

test("a button opens find and replace, in the reader's language", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 760 });
  await open("#/array?lang=zh-Hant&tab=code");
  await settled(page);
  await press(page, "尋找與取代");
  await expect(page.getByRole("textbox", { name: "尋找" })).toBeFocused();
  await expect(page.getByRole("button", { name: "全部取代" })).toBeInViewport();
});

for (const [lab, typed, completed] of [
  ["gpu", "cudaMallocMan", "cudaMallocManaged"],
  ["intrinsics", "_mm256_sqrt_p", "_mm256_sqrt_pd"],
  ["threads", "omp_get_thread_n", "omp_get_thread_num"],
  ["mpi", "MPI_Allred", "MPI_Allreduce"],
  ["mapreduce", "split_w", "split_words"],
  ["x86", "vpmaddw", "vpmaddwd"],
  ["vector", "move $ze", "move $zero"],
  ["array", "ROU", "ROUTE"],
  ["bsp", "pri", "print"],
] as const) {
  test(`${lab} completes ${completed} at Tab`, async ({ page, open }) => {
    await open(`#/${lab}`);
    await settled(page);
    await typeAtEnd(page, typed);
    await expect(options(page).first()).toContainText(completed.replace("move ", ""));
    await page.keyboard.press("Tab");
    await expect(lastLine(page)).toHaveText(completed);
  });
}

test("Enter takes a name only once an arrow has chosen it, and that shows its help", async ({
  page,
  open,
}) => {
  await open(link("gpu", PROGRAM));
  await settled(page);
  await typeAtEnd(page, "coun");
  await expect(options(page)).toHaveText(["counter"]);
  await page.keyboard.press("Enter");
  await page.keyboard.type("__syncthr");
  await expect(options(page).first()).toContainText("__syncthreads");
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".cm-completionInfo")).toContainText("block");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toContainText("}coun__syncthreads");
});

test("nothing is completed in a comment, in a string or during composition", async ({ page, open }) => {
  await open(link("gpu", PROGRAM));
  await settled(page);
  await page.clock.install();
  const expectNoList = async (): Promise<void> => {
    await page.clock.runFor(1000);
    await expect(options(page)).toHaveCount(0);
  };
  for (const text of ["// coun", '"coun']) {
    await typeAtEnd(page, text);
    await expectNoList();
  }
  await typeAtEnd(page, "");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "coun", selectionStart: 4, selectionEnd: 4 });
  await expect(lastLine(page)).toHaveText("coun");
  await expectNoList();
});

test("a click on an error goes to its line", async ({ page, open }) => {
  await open(link("gpu", PROGRAM.replace("counter++", "cuonter++")));
  await settled(page);
  await page
    .locator(".errors")
    .getByRole("button", { name: /Line 3/ })
    .click();
  await expect(editor(page)).toBeFocused();
  await expect(page.locator(".cm-editor")).toHaveAttribute("data-cursor-line", "3");
});
