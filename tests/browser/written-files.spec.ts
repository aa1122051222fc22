// The Files tab, and the files that the API returns.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { drawn, expect, openTab, panel, press, test } from "./fixtures";

const WRITER = String.raw`#include <stdio.h>
int main(void) {
  FILE *out = fopen("out/a.ppm", "wb");
  fwrite("P6 2 1 255\n\xff\0\0", 1, 14, out);
  fclose(out);
  out = fopen("<b>.txt", "w");
  fputs("<img src=x> 总和", out);
  fclose(out);
}`;
const PICTURE = Buffer.from("P6 2 1 255\n\xff\0\0", "latin1");

function link(lab: string, others: Record<string, string> = {}): string {
  return `#/${lab}?${new URLSearchParams({ program: WRITER, ...others })}`;
}
const files = (page: Page) => panel(page, "files");
const pixels = (page: Page) =>
  files(page)
    .locator("canvas")
    .evaluateAll((all: HTMLCanvasElement[]) =>
      all.map((canvas) => canvas.getContext("2d")?.getImageData(0, 0, 2, 1).data.join()),
    );

for (const lab of ["threads", "mpi", "gpu", "intrinsics"]) {
  test(`${lab} shows a half-written picture, as of the step`, async ({ page, open }) => {
    await open(link(lab, { step: "0" }));
    await openTab(page, "files");
    await expect(files(page)).toContainText("more to write");
    await expect(files(page).getByRole("listitem")).toHaveCount(0);
    await files(page).getByRole("button", { name: "Go to the end" }).click();
    await expect(files(page)).toContainText("only 1 of its 2 pixels");
    await expect.poll(() => pixels(page)).toEqual(["255,0,0,255,0,0,0,0"]);
  });
}

test("the keyboard previews and downloads files, and their text stays text", async ({ page, open }) => {
  await open(link("threads", { tab: "files", files: '{"in.pgm": "P2 2 1 9 0 9", "a.h": ""}' }));
  await page.keyboard.press("End");
  const rows = files(page).locator("button.file");
  await expect(rows).toHaveText([/<b>.txt.*18 bytes/, /out\/a.ppm.*14 bytes/, /in.pgm.*given/]);
  await rows.first().press("Enter");
  await expect(files(page).locator("pre")).toHaveText("<img src=x> 总和");
  await rows.last().press("Enter");
  await expect.poll(() => pixels(page)).toEqual(["0,0,0,255,255,255,255,255"]);

  const button = files(page).getByRole("button", { name: "Download out/a.ppm" });
  const [download] = await Promise.all([page.waitForEvent("download"), button.press("Enter")]);
  expect(download.suggestedFilename()).toBe("a.ppm");
  expect(readFileSync(await download.path())).toEqual(PICTURE);
});

test("a pinned run shows the same file", async ({ page, open }) => {
  await open(link("threads", { tab: "files" }));
  await page.keyboard.press("End");
  await drawn(page);
  await press(page, "Pin and compare");
  await expect(files(page).locator("canvas")).toHaveCount(2);
  await files(page).last().locator("button.file").first().click();
  await expect(files(page).locator("pre")).toHaveCount(2);
});

test("mapreduce lists its data, and a program with no files has no such tab", async ({ page, open }) => {
  await open(`#/mapreduce?tab=files&files=${encodeURIComponent('{"stop": {"base64": "AP8="}}')}`);
  await expect(files(page).locator("pre")).toHaveText("0000 00 ff");
  await open("#/threads");
  await expect(page.locator('[data-tab="files"]')).toHaveCount(0);
});

test("the API and the element take and give bytes", async ({ page, site, host }) => {
  const program = `#include <stdio.h>
    int main(void) { fputc(fgetc(fopen("in", "rb")) + 1, fopen("out", "wb")); fputs("hi", fopen("t", "w")); }`;
  const html = `<script src="${site}embed.js"></script><lockstep-lab link="#/threads?example=hello"></lockstep-lab>`;
  await page.goto(host + encodeURIComponent(html));
  const written = await page.evaluate(
    async ({ site, program }) => {
      const given = { program, files: { in: new Uint8Array([199]) } };
      const { run } = await import(`${site}lockstep.js`);
      const lab = document.querySelector("lockstep-lab");
      await lab?.set(given);
      return [(await run({ lab: "threads", ...given })).results.files, (await lab?.results())?.files];
    },
    { site, program },
  );
  const expected = { out: new Uint8Array([200]), t: "hi" };
  expect(written).toEqual([expected, expected]);
});
