import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { chooseLanguage, drawn, expect, field, panel, position, press, settled, test } from "./fixtures";

const code = (page: Page) => page.locator(".cm-content");
const ranLine = (page: Page) => page.locator(".code-ran");
const chosenTab = (page: Page) => page.locator('.machine [role="tab"][aria-selected="true"]');

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await code(page).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

async function expectExample(page: Page, name: string): Promise<void> {
  await expect(page).toHaveURL(new RegExp(`example=${name}&`));
  expect(page.url()).not.toContain("program");
}

test("an example's comments follow the language, and its link stays short", async ({ page, open }) => {
  await open("#/vector?example=chain&lang=zh-Hans");
  await expect(code(page)).toContainText("先关掉链接");
  await code(page).focus();
  await page.keyboard.press("F9");
  await expect(page).toHaveURL(/breakpoints=1/);
  await expectExample(page, "chain");

  await chooseLanguage(page, "zh-Hant");
  await expect(code(page)).toContainText("先關掉鏈結");
  await expect(page.locator(".code-breakpoint")).toHaveCount(1);
  await chooseLanguage(page, "en");
  await expect(code(page)).toContainText("Turn chaining off");
  await expectExample(page, "chain");
});

test("an edited example keeps the comments that were seen, until the edit is undone", async ({
  page,
  open,
}) => {
  await open("#/vector?example=chain&lang=zh-Hans");
  await typeAtEnd(page, "V5 ← V4 + V0");
  await expect(page).toHaveURL(/program/);
  const edited = page.url();
  await chooseLanguage(page, "en");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  await expect(code(page)).toContainText("先关掉链接");

  await code(page).press("ControlOrMeta+z");
  await expectExample(page, "chain");
  await expect(code(page)).toContainText("Turn chaining off");

  await open(edited.slice(edited.indexOf("#")).replace("zh-Hans", "zh-Hant"));
  await expect(code(page)).toContainText("先关掉链接");
  await expect(code(page)).toContainText("V5 ← V4 + V0");
});

test("English comments that the user has made their own are not translated", async ({ page, open }) => {
  await open("#/vector?example=chain");
  await typeAtEnd(page, "V5 ← V4 + V0");
  await expect(page).toHaveURL(/program/);
  await chooseLanguage(page, "zh-Hans");
  await expect(page.getByRole("button", { name: "播放" })).toBeVisible();
  await expect(code(page)).toContainText("Turn chaining off");
});

test("Save writes the comments that are shown, and an error is marked in its place", async ({
  page,
  open,
}) => {
  await open("#/vector?example=chain&lang=zh-Hant");
  await settled(page);
  const download = page.waitForEvent("download");
  await panel(page, "program").getByRole("button", { name: "儲存" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("先關掉鏈結");
  await typeAtEnd(page, "V5 ← V4 § V0");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("§");
});

test("a kernel that is given its main keeps the comment that was seen", async ({ page, open }) => {
  await open("#/gpu?example=kernel-only&lang=zh-Hans");
  await press(page, "把它写进程序");
  await expect(code(page)).toContainText("int main");
  await expect(code(page)).toContainText("核函数可以没有 main");
});

test("a phone has the current line in sight, and it and the listings of compare are translated", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open("#/array?lang=zh-Hans");
  await expect(page.locator(".current-line")).toContainText(/ROUTE A, d +; R = 前面第 d 个 PE 的 A/);
  await open("#/mpi?example=workers");
  await page.getByRole("tab", { name: "Code" }).click();
  await expect(ranLine(page)).toBeInViewport();
  await open("#/compare?example=short&lang=zh-Hant");
  await expect(panel(page, "programs")).toContainText("// 每個元素一個執行緒。");
});

test("the line that makes the point is in view, with the lines around it", async ({ page, open }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await open("#/array?example=laplace");
  await expect(ranLine(page)).toContainText("from the north");
  await expect(page.locator(".cm-line", { hasText: "; east" })).toBeInViewport({ ratio: 0.9 });
  await open("#/mpi?example=workers");
  await expect(ranLine(page)).toContainText("MPI_ANY_SOURCE");
  await chooseLanguage(page, "zh-Hans");
  await expect(page.getByRole("button", { name: "播放" })).toBeVisible();
  await expect(ranLine(page)).toBeInViewport();
});

test("typing far from the opening line does not scroll the editor back to it", async ({ page, open }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await open("#/x86");
  await expect(ranLine(page)).toContainText("paddusb");
  await typeAtEnd(page, "; mine");
  await code(page).press("ControlOrMeta+End");
  for (const key of ["Enter", "n", "o", "p"]) {
    await page.keyboard.press(key);
    await drawn(page);
  }
  for (let letter = 0; letter < 3; letter++) await page.keyboard.press("Backspace");
  await expect(page.locator(".narration")).toContainText("paddusb");
  await drawn(page);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await expect(page.locator(".cm-line", { hasText: "; mine" })).toBeInViewport();
});

test("an example opens the tab that shows its point, unless the link says where to look", async ({
  page,
  open,
}) => {
  await open("#/mapreduce?example=dead-node");
  await expect(chosenTab(page)).toHaveText("Nodes");
  await expect(page).toHaveURL(/tab=nodes/);
  await field(page, "example").selectOption("skew");
  await expect(chosenTab(page)).toHaveText("Dataflow");

  await page.getByRole("tab", { name: "Working" }).press("Enter");
  await field(page, "example").selectOption("chinese");
  await expect(page).toHaveURL(/example=chinese/);
  await drawn(page);
  await expect(chosenTab(page)).toHaveText("Working");

  await open("#/mapreduce");
  await press(page, "Slow");
  await expect(page).toHaveURL(/slow=1x/);
  await expect(chosenTab(page)).toHaveText("Dataflow");

  await open("#/mapreduce?example=dead-node&step=3");
  await expect(chosenTab(page)).toHaveText("Dataflow");
  await expect(position(page)).toContainText("3 /");
  await open("#/mapreduce?example=dead-node&tab=working");
  await expect(chosenTab(page)).toHaveText("Working");
});
