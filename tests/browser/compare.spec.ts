import { readFileSync } from "node:fs";
import { back, drawn, expect, field, followLink, panel, test } from "./fixtures";

test("nine machines agree, and each step reveals one of them", async ({ page, open }) => {
  await open("#/compare?step=4");
  const board = panel(page, "scoreboard");
  await expect(board).toContainText("runs agree. At this size: 3 6 9 12 15 13");
  await expect(board.locator(".gain")).toHaveCount(4);
  await page.keyboard.press("ArrowRight");
  await expect(board.locator('[aria-current="step"]')).toContainText(/Illiac IV.*63\.\d+×/);
  await expect(panel(page, "programs").getByRole("listitem")).toHaveCount(9);
  await expect(panel(page, "crossovers").getByRole("row", { name: /^MPI/ })).toContainText("from n = 4096");
});

test("a size that is too large for the new problem gives way", async ({ page, open }) => {
  await open("#/compare?sweep=0");
  await field(page, "problem").selectOption("matmul");
  await expect(panel(page, "scoreboard")).toContainText("32 × 32");
  await expect(panel(page, "programs")).toContainText("MPI_Bcast");
});

test("a machine opens in its lab, in the same language and with the same figure", async ({ page, open }) => {
  await open("#/compare?problem=sum&n=100&sweep=0&lang=zh-Hant");
  const row = panel(page, "scoreboard").getByRole("row", { name: /^OpenMP/ });
  const steps = await row.getByRole("link").last().innerText();
  await followLink(row.getByRole("link").first());
  await expect(page).toHaveURL(/#\/threads\?.*lang=zh-Hant/);
  await expect(panel(page, "output")).toContainText(`${steps} ns`);
  await back(page);
  await drawn(page);
  await expect(panel(page, "scoreboard")).toContainText("395");
});

test("the scoreboard is saved as CSV", async ({ page, open }) => {
  await open("#/compare?sweep=0");
  await panel(page, "scoreboard").locator("summary").click();
  const download = page.waitForEvent("download");
  await panel(page, "scoreboard").getByRole("button", { name: "CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/AVX,3\.9\d+,/);
});

test("on a phone, no program is cut off and the page does not scroll sideways", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await open("#/compare?problem=matmul&n=4&sweep=0");
  const overflows = await page
    .locator("html, .listings pre")
    .evaluateAll((all) => all.map((one) => one.scrollWidth > one.clientWidth));
  expect(overflows).toEqual(Array(10).fill(false));
});
