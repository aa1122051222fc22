import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  data,
  drawn,
  expect,
  field,
  findPanel,
  openTab,
  output,
  panel,
  position,
  press,
  problems,
  settled,
  test,
} from "./fixtures";

const editor = (page: Page) => page.locator(".cm-content");

async function paste(page: Page, program: string) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(program);
}

test("the first example shows its warp, its counts and a clean bill", async ({ page, open }) => {
  await open("#/gpu");
  await expect(page.locator(".code-ran")).toContainText("s[t] += s[t + d]");
  await expect(page.locator(".code-margin", { hasText: "diverges" })).toHaveCount(2);
  await expect(panel(page, "figures")).toContainText("8 of 32");
  await expect(panel(page, "checks")).toContainText("No race");
  await panel(page, "lanes")
    .locator(".picture")
    .click({ position: { x: 160, y: 100 } });
  await expect(page).toHaveURL(/thread=4/);
  await expect(await findPanel(page, "variables")).toContainText("t = 4");
  await page.getByRole("button", { name: /next.*barrier/i }).click();
  await expect(page.locator(".narration")).toContainText("barrier");
});

test("a pasted program runs, and its link opens on the same output", async ({ page, open }) => {
  await open("#/gpu");
  await paste(page, data("cuda/matmul_tiled.cu"));
  await expect(panel(page, "output").locator("pre")).toHaveText(data("cuda/matmul_tiled.expected"));
  await expect(page).toHaveURL(/program\.z=/);
  await page.reload();
  await expect(panel(page, "output").locator("pre")).toHaveText(data("cuda/matmul_tiled.expected"));
});

test("several compile errors are shown at once, in the reader's language", async ({ page, open }) => {
  await open("#/gpu?lang=zh-Hans");
  await paste(page, "int main() {\n  int count = 0;\n  cout_of = 1;\n  return cuont;\n}");
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["cout_of", "cuont"]);
  await expect(problems(page)).toContainText("第 4 行");
});

test("a report jumps to its step, and goes when the bug is fixed", async ({ page, open }) => {
  await open("#/gpu?example=race-bug&step=0");
  await press(page, "Go there");
  await expect(page.locator(".narration")).toContainText("Data race in shared memory");
  await expect(page.locator(".code-ran")).toContainText("s[t] *= 2");
  await paste(
    page,
    readFileSync("core/labs/gpu/src/gpu/examples/race-bug.cu", "utf8").replace(
      "*= 2;",
      "*= 2; __syncthreads();",
    ),
  );
  await expect(panel(page, "checks")).toContainText("No race");
});

test("a program and its header open together, saved on Windows", async ({ page, open }) => {
  await open("#/gpu");
  await settled(page);
  const file = (name: string, ...parts: (string | number[])[]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.concat(parts.map((part) => Buffer.from(part as string))),
  });
  const gbk = [0xd7, 0xdc, 0xba, 0xcd];
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open");
  await (await chooser).setFiles([
    file("main.cu", '#include "Size.h"\r\nint main() { printf("', gbk, ' <b>%d</b>", N); }\r\n'),
    file("size.h", "#define N 42\r\n"),
  ]);
  await expect(panel(page, "output").locator("pre")).toHaveText("总和 <b>42</b>");
  await press(page, "size.h");
  await paste(page, "#define N 7");
  await expect(panel(page, "output").locator("pre")).toHaveText("总和 <b>7</b>");
});

test("a lone kernel gets a launch form", async ({ page, open }) => {
  await open("#/gpu");
  await paste(page, "__global__ void twice(int *a) { a[threadIdx.x + blockIdx.x * blockDim.x] *= 2; }");
  await openTab(page, "input");
  await field(page, "threads").fill("2");
  await field(page, "grid").fill("3");
  await expect(await output(page)).toContainText("a: 0 2 4 6 8 10");
});

test("a pinned run is compared with the next example", async ({ page, open }) => {
  await open("#/gpu?example=reduce-1");
  await press(page, "Pin and compare");
  await expect(page).toHaveURL(/pin\.z=/);
  await field(page, "example").selectOption("reduce-7");
  await expect(panel(page, "comparison")).toContainText(/Down 3\d(\.\d+)?×/);
  await page.getByRole("tab", { name: "Scheduler" }).click();
  await panel(page, "schedule").getByRole("button", { name: "Later" }).click();
  await expect(page).toHaveURL(/cycle=\d{3}/);
});

test("an endless kernel can be stopped, and its text is kept", async ({ page, open }) => {
  await open("#/gpu");
  await paste(page, "__global__ void k() { for (;;) {} }\nint main() { k<<<1, 32>>>(); }");
  await expect(page.locator("progress")).toBeVisible();
  await press(page, "Stop");
  await drawn(page);
  await expect(editor(page)).toContainText("for (;;)");
  await field(page, "example").selectOption("daxpy");
  await expect(position(page)).toContainText("/");
  await expect(panel(page, "checks")).toContainText("No race");
});
