// The registers and the memory of the assembly labs: seeing them, editing them, and copying what is printed.

import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { drawn, expect, panel, position, press, test } from "./fixtures";

/** Adds 3 + 2 + 1 to the word in `x`, and prints it. */
const MIPS = `.data
x: .word 100
.text
main: li $t0, 3
lw $t1, x
again: add $t1, $t1, $t0
addi $t0, $t0, -1
bnez $t0, again
move $a0, $t1
li $v0, 1
syscall
`;
const mips = (rest: string): string => `#/vector?program=${encodeURIComponent(MIPS)}&${rest}`;
const editor = (page: Page): Locator => page.locator(".cell-editor");
const linked = (page: Page): string | null => new URLSearchParams(page.url().split("?")[1]).get("edits");
const tab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();

async function clickCell(page: Page, id: string, text: string): Promise<void> {
  await panel(page, id).getByText(text, { exact: true }).first().click({ force: true });
}

async function enter(page: Page, value: string): Promise<void> {
  await editor(page).getByRole("textbox").fill(value);
  await page.keyboard.press("Enter");
}

test.use({ viewport: { width: 1366, height: 768 } });

for (const [link, ids] of [
  ["array", ["machine", "memory"]],
  ["bsp", ["machine", "contents"]],
  ["vector", ["space-time", "vectors", "memory"]],
  ["vector?example=mips", ["stages", "registers", "memory"]],
  ["x86", ["lanes", "vectors", "general", "memory"]],
] as const) {
  test(`${link} opens with its picture, its registers and its memory in view`, async ({ page, open }) => {
    await open(`#/${link}`);
    for (const id of ids) await expect(panel(page, id).locator(".picture")).toBeInViewport({ ratio: 0.95 });
  });
}

test("an edit takes effect at its step, is in the link, and can be removed", async ({ page, open }) => {
  await open(mips("step=2"));
  await clickCell(page, "registers", "$t1 = 100");
  await enter(page, "1.5");
  await expect(editor(page).getByRole("alert")).toHaveText(/1.5 is not a whole number/);
  await expect(editor(page).getByRole("textbox")).toHaveValue("1.5");
  await expect(page.locator(".messages")).toBeEmpty();

  await enter(page, "0x10");
  await expect(editor(page)).toHaveCount(0);
  await expect(panel(page, "registers")).toContainText("$t1 = 16");
  await expect(panel(page, "registers").locator(".edited.corner")).toHaveCount(1);
  await expect(position(page)).toHaveText(/^2 \//);
  await expect.poll(() => linked(page)).toBe("2:$t1=0x10");
  await page.keyboard.press("ArrowLeft");
  await expect(panel(page, "registers")).toContainText("$t1 = 0");
  await page.keyboard.press("End");
  await tab(page, "Output");
  await expect(panel(page, "console").locator("pre")).toHaveText("22");

  await page.reload();
  await drawn(page);
  await tab(page, "Edits");
  await panel(page, "edits").getByRole("button", { name: "Remove", exact: true }).click();
  await expect(panel(page, "console").locator("pre")).toHaveText("106");
});

test("the keyboard opens a cell, cancels, edits it, and stays on it", async ({ page, open }) => {
  await open(mips("step=2"));
  const picture = panel(page, "memory").locator(".picture");
  await page.keyboard.press("Tab");
  await picture.focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".cursor")).toHaveText("i32[x] = 100");
  await page.keyboard.press("Enter");
  await expect(editor(page).getByRole("textbox", { name: "i32[x]" })).toBeFocused();
  await page.keyboard.type("9");
  await page.keyboard.press("Escape");
  await expect(picture).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(editor(page).getByRole("textbox")).toHaveValue("100");
  await page.keyboard.type("-7");
  await page.keyboard.press("Enter");
  await expect(picture).toBeFocused();
  await expect.poll(() => linked(page)).toBe("2:i32[x]=-7");
});

test("edits are switched off when the program changes, until they are switched on", async ({
  page,
  open,
}) => {
  await open(mips(`edits=${encodeURIComponent("1:$t0=4")}`));
  await expect(panel(page, "console")).toContainText("110");
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type("#");
  await expect(page.locator(".messages")).toContainText("switched off");
  await expect(panel(page, "console")).toContainText("106");
  await tab(page, "Edits");
  await press(page, "Switch on again");
  await expect.poll(() => linked(page)).toBe("1:$t0=4");
  await expect(page.locator(".messages")).toBeEmpty();
});

test("a read-only register says so, and a cell goes back to what wrote it", async ({ page, open }) => {
  await open(mips("step=12"));
  await tab(page, "Registers");
  await clickCell(page, "all-registers", "$zero = 0");
  await expect(editor(page)).toContainText("always holds 0");
  await expect(editor(page).getByRole("textbox")).not.toBeEditable();
  await page.keyboard.press("Escape");
  await clickCell(page, "registers", "$t1 = 106");
  await press(page, "Go back to what last wrote $t1");
  await expect(position(page)).toHaveText(/^9 \//);
});

test("a lane and a byte of x86 are edited in their own types", async ({ page, open }) => {
  const program =
    "section .data\nv: dd 1.5, 2.5, 3.5, 4.5\nsection .text\nmovups xmm0, [v]\naddps xmm0, xmm0\n";
  await open(`#/x86?program=${encodeURIComponent(program)}&step=1&lanes=f32`);
  await clickCell(page, "vectors", "2.5");
  await enter(page, "-0.25");
  await expect.poll(() => linked(page)).toBe("1:xmm0.f32[1]=-0.25");
  await clickCell(page, "memory", "3F");
  await expect(editor(page).getByRole("textbox", { name: "f32[v]" })).toHaveValue("1.5");
});

test("a vector register is paged, reached by its element, and exported whole", async ({ page, open }) => {
  await open("#/vector?step=83");
  const vectors = panel(page, "vectors");
  await vectors.getByRole("button", { name: "next" }).click();
  await expect(vectors.getByText("15", { exact: true }).first()).toBeVisible();
  await vectors.getByRole("textbox").fill("63");
  await page.keyboard.press("Enter");
  // The last element of A × (B + C) is 64 × (65 + 66).
  await expect(vectors).toContainText("8384");
  await vectors.locator("summary").click();
  const download = page.waitForEvent("download");
  await vectors.getByRole("button", { name: "CSV" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split(/\r?\n/);
  expect(lines.at(-1)).toMatch(/^V4,5,14,(\d+,){61}8384$/);
});

test("what MIPS, array and BSP programs print is text in a fixed pitch that can be copied", async ({
  page,
  open,
}) => {
  for (const [link, id, text] of [
    [mips(""), "console", "106"],
    ["#/array", "output", "2016 2080"],
    ["#/bsp", "output", "100 102 104"],
  ]) {
    await open(link);
    await expect(panel(page, id).locator("pre")).toContainText(text);
    await expect(panel(page, id).locator("pre")).toHaveCSS("font-family", /monospace/);
    await panel(page, id).locator("summary").click();
    await expect(panel(page, id).getByRole("button", { name: "Copy" })).toBeVisible();
  }
});
