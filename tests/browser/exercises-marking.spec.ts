// The columns of a class's rows, on the page and in the API. Student 2024001's right answers are 2.548 and 6.

import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { chooseLanguage, expect, field, press, test } from "./fixtures";

const SHEET = "#/exercises?v=1&q=amdahl+illiac-route&lang=en";
const MARKING = `${SHEET}&view=mark`;
const FORM = "ID,Start time,Email,Name,Student ID,Q2,Q1\n1,10/8/24 9:05,ann@example.org,Ann,2024001,6,2.548";
const UNPLACED = "Kennung,Name,Raum,Erste,Zweite\n2024001,Ann,12,2.548,6";

const scores = (page: Page) => page.locator("tbody td:nth-child(4)");
const chosen = (page: Page) => page.locator(".ex-column option:checked");

async function openFile(page: Page, file: string | { name: string; mimeType: string; buffer: Buffer }) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open a CSV file");
  await (await chooser).setFiles(file);
}

test("the page shows which columns it took, and marks go when one is changed", async ({ page, open }) => {
  await open(MARKING);
  await field(page, "rows").fill(FORM);
  await expect(chosen(page)).toHaveText(["5: Student ID", "7: Q1", "6: Q2"]);
  await expect(page.locator(".ex-column li")).toHaveText(["2024001", "2.548", "6"]);
  await press(page, "Mark");
  await expect(scores(page)).toHaveText(["2 / 2"]);
  await field(page, "student-column").selectOption("1");
  await expect(scores(page)).toHaveCount(0);
  await press(page, "Mark");
  await expect(page.locator("tbody td:nth-child(3)")).toHaveText(["1"]);
});

test("nothing is marked until the lecturer has placed the columns that are in doubt", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(MARKING);
  await field(page, "rows").fill(UNPLACED);
  await press(page, "Mark");
  await expect(page.getByRole("alert")).toContainText("No column is headed as the students’ numbers");
  await expect(scores(page)).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  for (const [name, column] of Object.entries({ "student-column": "1", column1: "4", column2: "5" })) {
    await field(page, name).selectOption(column);
    await expect(page.locator(`.ex-unplaced [name="${name}"]`)).toHaveCount(0);
  }
  await press(page, "Mark");
  await expect(scores(page)).toHaveText(["2 / 2"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await field(page, "rows").fill(FORM);
  await expect(chosen(page)).toHaveText(["5: Student ID", "7: Q1", "6: Q2"]);
});

test("the chosen columns and the common seed outlast a change of language, a reload and a wrong paste", async ({
  page,
  open,
}) => {
  const columns = ["1: Kennung", "4: Erste", "5: Zweite"];
  await open(`${MARKING}&seed=2024001`);
  await field(page, "rows").fill(UNPLACED.replace("2024001", "77"));
  for (const [name, column] of Object.entries({ "student-column": "1", column1: "4", column2: "5" })) {
    await field(page, name).selectOption(column);
    await expect(page.locator(`.ex-unplaced [name="${name}"]`)).toHaveCount(0);
  }
  await page.getByRole("checkbox").check();
  await chooseLanguage(page, "zh-Hans");
  await expect(page.getByRole("link", { name: "打印" })).toBeVisible();
  await expect(chosen(page)).toHaveText([/Kennung/, /Erste/, /Zweite/]);
  await expect(page.getByRole("checkbox")).toBeChecked();
  await chooseLanguage(page, "en");
  await expect(chosen(page)).toHaveText(columns);
  await page.reload();
  await expect(chosen(page)).toHaveText(columns);
  await field(page, "rows").fill(FORM);
  await expect(chosen(page).last()).toHaveText("6: Q2");
  await press(page, "Bring back the earlier text");
  await press(page, "Mark");
  await expect(scores(page)).toHaveText(["2 / 2"]);
  await open(`${MARKING}&seed=5`);
  await expect(page.getByRole("checkbox")).not.toBeChecked();
});

test("the class's rows can be had back after several wrong pastes", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(MARKING);
  for (const text of [
    FORM,
    "A letter to the dean",
    "x".repeat(600_000),
    "https://example.org/notes",
    "2.548",
  ])
    await field(page, "rows").fill(text);
  await page.reload();
  await page.getByText("Older texts").click();
  const older = page.locator(".ex-versions li");
  await expect(older).toHaveText([/A letter to the dean/, /2 lines.*ID,Start time.*Ann/]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await older.last().getByRole("button").click();
  await expect(field(page, "rows")).toHaveValue(FORM);
});

test("the rows are numbered as the notes count them", async ({ page, open }) => {
  await open(MARKING);
  const seeds = Array.from({ length: 24 }, (_, index) => 2024001 + index);
  await field(page, "rows").fill([...seeds, 2024022].map((seed) => `${seed},2.548,6`).join("\n"));
  await press(page, "Mark");
  const cells = (row: number) => page.locator(`tbody tr:nth-child(${row}) td`);
  await expect(cells(25).last()).toContainText("as number 22 in this list");
  await expect(cells(22).nth(0)).toHaveText("22");
  await expect(cells(22).nth(2)).toHaveText("2024022");
});

test("a large class is pasted whole, and its marking can be stopped and started again", async ({
  page,
  open,
}) => {
  await open(MARKING);
  const rows = Array.from({ length: 1000 }, (_, index) => `${2024001 + index},2.548,6`).join("\n");
  await field(page, "rows").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, rows);
  await expect(page.getByText("Rows of students: 1000")).toBeVisible();
  // The marking cannot finish while its engine is held back.
  await page.route("**/engine.wasm", () => {});
  await press(page, "Mark");
  await press(page, "Stop");
  await expect(page.getByRole("alert")).toHaveText("The run was stopped.");
  await page.unrouteAll();
  await press(page, "Mark");
  await expect(page.getByRole("status")).toContainText("1000 of 1000", { timeout: 60_000 });
  await expect(scores(page)).toHaveCount(250);
});

test("each worksheet has its own rows", async ({ page, open }) => {
  await open(MARKING);
  await field(page, "rows").fill(FORM);
  await open("#/exercises?q=gustafson+convoys&view=mark&lang=en");
  await expect(field(page, "rows")).toHaveValue("");
  await field(page, "rows").fill("2024001,2.548,61\n2024002,1.1,62");
  await press(page, "Mark");
  await expect(page.getByText("No one has question 1 right")).toBeVisible();
  await open(MARKING);
  await expect(field(page, "rows")).toHaveValue(FORM);
});

for (const name of ["exercise-forms.xlsx", "exercise-chaoxing.xls"])
  test(`the workbook ${name} is marked, and the rows that it replaced can be had back`, async ({
    page,
    open,
  }) => {
    await open(MARKING);
    await field(page, "rows").fill(FORM);
    await openFile(page, `tests/conformance/data/${name}`);
    await expect(field(page, "rows")).toHaveValue(/2024002/);
    await press(page, "Mark");
    await expect(scores(page)).toHaveText(["2 / 2", "0 / 2"]);
    await expect(page.getByText("Answers that could not be read: 1.")).toBeVisible();
    await press(page, "Bring back the earlier text");
    await expect(field(page, "rows")).toHaveValue(FORM);
  });

test("a file may be in UTF-16, and a damaged workbook is named as one", async ({ page, open }) => {
  await open(MARKING);
  const buffer = Buffer.from("\uFEFF學號\t姓名\t第1題\t第2題\r\n2024001\t李安\t2.548\t6\r\n", "utf16le");
  await openFile(page, { name: "class.txt", mimeType: "text/plain", buffer });
  await expect(chosen(page)).toHaveText(["1: 學號", "3: 第1題", "4: 第2題"]);
  await openFile(page, {
    name: "class.xlsx",
    mimeType: "application/zip",
    buffer: Buffer.from("PK\x03\x04 cut"),
  });
  await expect(page.getByRole("alert")).toContainText("The workbook cannot be read");
  await press(page, "Mark");
  await expect(scores(page)).toHaveText(["2 / 2"]);
});

test("the API reports the columns, refuses a doubt, and takes the caller's word", async () => {
  const { markClass } = await import(pathToFileURL("dist/lockstep.js").href);
  const { students, columns } = await markClass(SHEET, FORM);
  expect(students).toMatchObject([{ student: "Ann 2024001", seed: "2024001", score: 2 }]);
  expect(columns).toMatchObject({ student: 5, names: [4], answers: [7, 6] });
  const refusal = await markClass(SHEET, UNPLACED).catch((error: unknown) => error);
  expect(refusal.message).toContain("No column is headed");
  expect(refusal.columns).toMatchObject({ student: null, headings: expect.arrayContaining(["Kennung"]) });
  const placed = await markClass(SHEET, UNPLACED, { columns: { student: "Kennung", answers: ["Erste", 5] } });
  expect(placed.students[0].score).toBe(2);
});
