// Opening files, folders and zips.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { pasteOver } from "../support/as-user";
import { drop, pickFiles, pickFolder, writeFolder, zipOf } from "../support/projects";
import { drawn, expect, findField, openTab, panel, press, settled, test } from "./fixtures";

/** A program that prints the bytes of a file, after a number from its header. */
const reader = (path: string) => `#include <stdio.h>
#include "size.h"
int main(void) {
  printf("%d:", SIZE);
  FILE *in = fopen("${path}", "rb");
  for (int byte; in && (byte = fgetc(in)) != EOF;) printf(" %d", byte);
}`;
const says = (word: string) => `#include <stdio.h>\nint main(void) { puts("${word}"); }`;
const BYTES = Buffer.from([0, 255, 13, 10]);
const PROJECT = {
  "lab/src/main.c": reader("../data/in.bin"),
  "lab/include/size.h": "// int main() {}\n#define SIZE 7",
  "lab/data/in.bin": BYTES,
  "lab/.git/HEAD": "ref: refs/heads/main",
  "lab/build/copy.c": says("built"),
  "lab/main": "\x7fELF",
};

const tabs = (page: Page) => page.locator(".editor .tabs button");
const printed = (page: Page) => panel(page, "output").locator("pre");
const notice = (page: Page) => page.locator(".notice");

test.beforeEach(async ({ page, open }) => {
  await open("#/threads?example=hello");
  await settled(page);
  await openTab(page, "output");
});

const WAYS: Record<string, (page: Page, scratch: string) => Promise<void>> = {
  "a zip": (page) => pickFiles(page, { "lab.zip": zipOf({ ...PROJECT, "__MACOSX/lab/._main.c": BYTES }) }),
  "a folder": (page, scratch) => pickFolder(page, join(writeFolder(scratch, PROJECT), "lab")),
  "a dropped folder": (page, scratch) => drop(page, join(writeFolder(scratch, PROJECT), "lab")),
};
for (const [name, bring] of Object.entries(WAYS)) {
  test(`${name} opens with its header and data, and survives a reload`, async ({ page }, info) => {
    await bring(page, info.outputPath());
    await expect(printed(page)).toHaveText("7: 0 255 13 10");
    await expect(tabs(page)).toHaveText([/^Program/, "data/in.bin", "include/size.h"]);
    await expect(notice(page)).toContainText("The program is src/main.c.");
    await expect(notice(page)).toContainText(/Skipped.*\.git, build, main\./);
    await page.reload();
    await expect(printed(page)).toHaveText("7: 0 255 13 10");
  });
}

test("of several programs the user chooses one, and the history keeps the one before", async ({ page }) => {
  await pickFiles(page, { "mine.c": says("mine"), "old.h": "" });
  await expect(printed(page)).toHaveText("mine");
  const course = {
    "one/main.c": says("one"),
    "one/size.h": "#define SIZE 1",
    "two/main.c": reader("none"),
    "two/serial.c": says("serial"),
    "two/size.h": "#define SIZE 2",
  };
  await pickFiles(page, { "course.zip": zipOf(course) });
  const choices = page.locator(".program-choices button");
  await expect(choices).toHaveText(["one/main.c", "two/main.c", "two/serial.c"]);
  await expect(choices.first()).toBeFocused();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(printed(page)).toHaveText("2:");
  await expect(tabs(page)).toHaveText([/^Program/, "size.h"]);
  await expect(notice(page)).toContainText("other programs: one/main.c, one/size.h, serial.c.");

  await press(page, "History");
  await page.getByRole("button", { name: "Restore" }).last().click();
  await expect(printed(page)).toHaveText("mine");
  await expect(tabs(page)).toHaveText([/^Program/, "old.h"]);
});

test("a zip from a Chinese Windows has its names and texts decoded", async ({ page }) => {
  const gbk = Buffer.from("cafdbeddcec4bcfe", "hex");
  const zip = zipOf({ "size.h": "#define SIZE 1", "a.c": reader("数据文件.txt"), "________.txt": gbk });
  for (let at = zip.indexOf("________"); at >= 0; at = zip.indexOf("________")) gbk.copy(zip, at);
  await pickFiles(page, { "a.zip": zip });
  await expect(printed(page)).toHaveText(`1: ${Buffer.from("数据文件").join(" ")}`);
  await expect(notice(page)).toContainText("Converted to plain UTF-8: 数据文件.txt.");
});

test("data joins the program, and is edited, renamed, saved and removed", async ({ page }, info) => {
  await pickFiles(page, { "a.c": reader("in"), "size.h": "#define SIZE 1" });
  await expect(printed(page)).toHaveText("1:");
  await drop(page, join(writeFolder(info.outputPath(), { "raw.bin": BYTES }), "raw.bin"));
  await expect(page.locator(".binary-file")).toContainText("4 bytes");
  await page.getByLabel("File name").fill("in");
  await page.keyboard.press("Enter");
  await expect(printed(page)).toHaveText("1: 0 255 13 10");
  const save = page.locator(".editor").getByRole("button", { name: "Save" });
  const [download] = await Promise.all([page.waitForEvent("download"), save.press("Enter")]);
  expect(readFileSync(await download.path())).toEqual(BYTES);
  await press(page, "Remove");
  await expect(printed(page)).toHaveText("1:");

  await pickFiles(page, { in: "A" });
  await expect(printed(page)).toHaveText("1: 65");
  await page.locator(".cm-content").press("End");
  await page.keyboard.type("B");
  await expect(printed(page)).toHaveText("1: 65 66");
});

test("what is damaged or too large is refused, and changes nothing", async ({ page }) => {
  const many = Object.fromEntries(Array.from({ length: 257 }, (_, index) => [`${index}.txt`, ""]));
  const huge = zipOf({ "zeros.bin": "0" });
  huge.writeUInt32LE(1 << 30, huge.indexOf("PK\x01\x02") + 24);
  for (const [zip, message] of [
    [zipOf(PROJECT).subarray(0, 200), "a.zip is damaged"],
    [zipOf(many), "more than 256 files"],
    [huge, "more than 64 MB"],
    [zipOf({ "a.exe": BYTES }), "nothing to open"],
  ] as const) {
    await pickFiles(page, { "a.zip": zip });
    await expect(notice(page)).toContainText(message);
  }
  await drawn(page);
  await expect(tabs(page)).toHaveCount(1);
  await expect(printed(page)).toContainText("hello from");
});

test("a kernel is the program where there is no main", async ({ page, open }) => {
  await open("#/gpu");
  const kernel = '#include "n.cuh"\n__global__ void fill(int *a) { a[threadIdx.x] = N; }';
  await pickFiles(page, { "k.zip": zipOf({ "fill.cu": kernel, "n.cuh": "#define N 77" }) });
  await expect(printed(page)).toContainText("a: 77 77");
});

test("a link may spell C++ with plain plus signs", async ({ page, open }) => {
  await open("#/threads?example=hello&language=c++&seed=2");
  await expect(page.locator(".tabs .language")).toHaveText("C++");
});

test("other sources are linked, unless the program includes them", async ({ page }) => {
  const sources = {
    "main.c":
      '#include <stdio.h>\n#include "one.c"\nint two(void);\nint main(void) { printf("%d", one() + two()); }',
    "one.c": "int one(void) { return 1; }",
    "lib/two.c": "int two(void) { return 20; }",
  };
  await pickFiles(page, { "a.zip": zipOf(sources) });
  await expect(printed(page)).toHaveText("21");
});

test("a file's extension sets the language, until a paste replaces its text", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const size = `#include <stdio.h>\nint main(void) { printf("%d", (int)sizeof('a')); }`;
  const language = page.locator(".tabs .language");
  await pickFiles(page, { "a.cpp": size });
  await expect(printed(page)).toHaveText("1");
  await expect(language).toHaveText("C++");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(".editor").getByRole("button", { name: "Save" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("lockstep-threads.cpp");

  await pickFiles(page, { "a.c": size });
  await expect(printed(page)).toHaveText("4");
  await expect(language).toHaveText("C");

  await pasteOver(page.locator(".cm-content"), '#include <iostream>\nint main() { std::cout << "hi"; }');
  await expect(printed(page)).toHaveText("hi");
  await expect(language).toHaveText("C++");
  await expect(await findField(page, "language")).toHaveValue("auto");
});
