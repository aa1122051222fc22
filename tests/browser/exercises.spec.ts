import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { csvParse } from "d3-dsv";
import { drawn, expect, field, follow, position, press, test } from "./fixtures";

const SHEET = "#/exercises?v=1&q=amdahl+hypercube-route&seed=2024001&lang=en";
const card = (page: Page, index = 0) => page.locator(".ex-question").nth(index);
const verdict = (page: Page, index = 0) => card(page, index).getByRole("status");

/** Works the sheet's two questions from their wording, as a student would. */
function solve(amdahl: string, route: string): [string, string] {
  const [serial, processors] = amdahl.match(/\d+/g).map(Number);
  const [from, to] = route.match(/\d+/g).slice(-2).map(Number);
  const speedup = 1 / (serial / 100 + (1 - serial / 100) / processors);
  return [speedup.toPrecision(3), String((from ^ to).toString(2).replaceAll("0", "").length)];
}
const solveShown = async (page: Page) =>
  solve(...((await page.locator(".ex-text").allTextContents()) as [string, string]));

async function answer(page: Page, index: number, text: string) {
  await field(page, `a${index + 1}`).fill(text);
  await card(page, index).getByRole("button", { name: "Check" }).click();
}

async function copied(page: Page, name: string) {
  await press(page, name);
  return (await field(page, "link").inputValue()).replace(/^[^#]*/, "");
}

test("a worksheet is picked, answered and handed in as a link", async ({ page, open }) => {
  await open("#/exercises?lang=en");
  await expect(page.getByText("cannot hide answers")).toBeVisible();
  for (const name of ["Amdahl’s law", "A route on a hypercube"])
    await page.getByRole("checkbox", { name }).check();
  await field(page, "title").fill("Week <b>3</b>");
  await press(page, "Open the worksheet");
  await expect(page.locator("h1")).toHaveText("Week <b>3</b>");
  const first = await page.locator(".ex-text").allTextContents();
  await field(page, "seed").fill("2024001");
  await expect(page.locator(".ex-text")).not.toHaveText(first);
  const [speedup, steps] = await solveShown(page);
  await answer(page, 0, `S = ${speedup}×`);
  await answer(page, 1, `${steps} steps`);
  for (const index of [0, 1]) await expect(verdict(page, index)).toContainText("Correct");
  const link = await copied(page, "Copy my answers");
  await page.evaluate(() => localStorage.clear());
  await open(link);
  await expect(field(page, "a2")).toHaveValue(`${steps} steps`);
  await expect(field(page, "seed")).toHaveValue("2024001");
});

test("a wrong answer opens the lab at the step that shows why", async ({ page, open }) => {
  await open("#/exercises?q=pipeline-time&seed=7&lang=en");
  await answer(page, 0, "soon");
  await expect(verdict(page)).toContainText("“soon” is not one number");
  await expect(page.locator("iframe")).toHaveCount(0);
  await answer(page, 0, "９");
  await expect(verdict(page)).toContainText("Wrong");
  await drawn(page.frameLocator("iframe"));
  await expect(position(page.frameLocator("iframe"))).toContainText(/\b9\b/);
});

test("typed work outlasts a reload, another seed and the lecturer's link", async ({ page, open }) => {
  await open(SHEET);
  await field(page, "a1").pressSequentially("1 / (0.05 + 0.95 / 16) and so on, up to 9.14");
  await page.reload();
  await expect(field(page, "a1")).toHaveValue(/9\.14$/);
  await press(page, "Other numbers");
  await expect(field(page, "a1")).toHaveValue("");
  await open(SHEET);
  await expect(field(page, "a1")).toHaveValue(/9\.14$/);
});

test("a program is checked, and one that never ends is stopped without holding the page up", async ({
  page,
  open,
}) => {
  await open("#/exercises?q=gpu-reverse&lang=en");
  await page.locator(".cm-content").waitFor();
  const starter = (await page.locator(".cm-line").allTextContents()).join("\n");
  const attempt = async (work: string) => {
    await page.getByRole("textbox", { name: "Your program" }).fill(starter.replace("\n\n", `\n${work}\n`));
    await page.keyboard.press("Control+Enter");
  };
  await attempt("if (i < n) y[i] = x[n - 1 - i];");
  await expect(verdict(page)).toContainText("Right on every input");
  await attempt("if (i == 0) for (int k = 0; k < n; k++) y[k] = x[n - 1 - k];");
  await expect(verdict(page)).toContainText("Too slow");
  await attempt("for (volatile unsigned k = 0;; k++) {}");
  await expect(verdict(page)).toContainText("was stopped");
  expect(page.workers().length).toBeGreaterThan(0);
});

test("a lab's state becomes a question that travels in a link", async ({ page, open }) => {
  await open(`#/exercises?from=${encodeURIComponent("#/routing?v=1&from=0&to=36&step=4")}&lang=en`);
  await press(page, "Open the question");
  await expect(page.getByRole("alert")).toHaveText("Write the question first.");
  await field(page, "text").fill("<img src=x> 从 PU0 到 PU36 要几步？");
  await page.reload();
  await field(page, "result").selectOption("distance");
  await open(await copied(page, "Copy link"));
  await expect(page.locator(".ex-text")).toHaveText("<img src=x> 从 PU0 到 PU36 要几步？");
  await answer(page, 0, "７步");
  await expect(verdict(page)).toContainText("Correct");
  await press(page, "Show the solution");
  await expect(page.locator(".ex-solution strong")).toHaveText("Answer: 7");
});

test("a class list prints a page each, blank or solved", async ({ page, open }) => {
  await open(`${SHEET}&view=print&theme=dark`);
  await field(page, "roster").fill("学号\t姓名\n101\t张三\n102\t李四\n103\t王五");
  await expect(page.locator(".ex-paper-head")).toContainText(["101 张三", "102 李四", "103 王五"]);
  await expect(page.locator(".ex-solution")).toHaveCount(0);
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(3);
  await page.getByLabel("With answers").check();
  await expect(page.locator(".ex-solution")).toHaveCount(6);
  const [, steps] = await solveShown(page);
  await expect(page.locator(".ex-solution strong").nth(1)).toHaveText(`Answer: ${steps}`);
  await expect(page.locator(".ex-solution p").first()).toContainText("=");
});

test("a class is marked from pasted rows and links, to CSV", async ({ page, open, site }) => {
  await open(SHEET);
  const [speedup, steps] = await solveShown(page);
  await follow(page, "Mark a class");
  const link = `${site}${SHEET}&a1=${speedup}&a2=99`;
  await field(page, "rows").fill(`Week 3\n2024001\t张三\t${speedup}\t${steps}\n\n=1+1\t\t@x\nAnn\t${link}`);
  await press(page, "Mark");
  await expect(page.getByRole("status")).toContainText("3 of 3");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as CSV")]);
  const rows = csvParse(readFileSync(await download.path(), "utf8").slice(1));
  expect(rows.map((row) => [row.Student, row.Score, row["Q2 verdict"]])).toEqual([
    ["2024001 张三", "2", "Correct"],
    ["'=1+1", "0", "Unreadable"],
    ["Ann", "1", "Wrong"],
  ]);
});

test("a class's file may be in GBK", async ({ page, open }) => {
  await open(`${SHEET}&view=mark`);
  const buffer = Buffer.concat([
    Buffer.from("d1a7bac52cd0d5c3fb", "hex"),
    Buffer.from(",Q1,Q2\r\n101,Ann,1,1\r\n"),
  ]);
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open a CSV file");
  await (await chooser).setFiles({ name: "class.csv", mimeType: "text/csv", buffer });
  await expect(field(page, "rows")).toHaveValue(/^学号,姓名/);
  await press(page, "Mark");
  await expect(page.locator("tbody tr")).toContainText(["101 Ann"]);
});

test("the API words, solves and marks in Node", async () => {
  const api = await import(pathToFileURL("dist/lockstep.js").href);
  const sheet = { questions: ["amdahl", "hypercube-route"], seed: 101 };
  const { questions, link } = await api.worksheet(sheet);
  const answers = solve(questions[0].text, questions[1].text);
  expect((await api.mark({ ...sheet, answers })).map((mark) => mark.verdict)).toEqual(["correct", "correct"]);
  const [, solved] = await api.mark(link, { working: true, lang: "zh-Hans" });
  expect(solved.expected).toBe(answers[1]);
  expect(solved.working.join("")).toContain("步");
  const { students, csv } = await api.markClass(link, `101,${answers}\n102,0,0`);
  expect(students.map((student) => student.score)).toEqual([2, 0]);
  expect(csvParse(csv)).toHaveLength(2);
  const shared = await api.markClass(link, `Ann,${answers}\nBo,${answers}`, { seed: 101 });
  expect(shared.students.map((student) => student.score)).toEqual([2, 2]);
  await expect(api.worksheet({ questions: ["amdhal"] })).rejects.toThrow("amdhal");
  for (const { id } of (await api.exercises()).filter((entry) => entry.kind === "program")) {
    const [{ expected }] = await api.mark({ questions: [id] });
    expect((await api.mark({ questions: [id], answers: [expected] }))[0].verdict, id).toBe("correct");
  }
});

test("it works in a sandboxed frame", async ({ page, host, site }) => {
  const frame = `<iframe sandbox="allow-scripts" width="900" height="700" src="${site}${SHEET}"></iframe>`;
  await page.goto(host + encodeURIComponent(frame));
  const inside = page.frameLocator("iframe");
  await field(inside, "a2").fill("99");
  await field(inside, "a2").press("Enter");
  await expect(inside.getByRole("status").nth(1)).toContainText("Wrong");
});

test("a bad link says why", async ({ page, open }) => {
  await open("#/exercises?q=amdhal&lang=zh-Hant");
  await expect(page.getByRole("alert")).toHaveText("沒有名為「amdhal」的習題。");
});

for (const [name, query] of Object.entries({
  catalogue: "lang=en",
  sheet: "q=convoys+gpu-sum&lang=zh-Hans&theme=dark",
  print: "q=convoys+gpu-sum&view=print&lang=zh-Hant",
  marking: "q=convoys&view=mark&theme=dark",
  author: "from=%23%2Foccupancy",
}))
  test(`the ${name} view is accessible, and fits a phone`, async ({ page, open }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await open(`#/exercises?${query}`);
    expect((await new AxeBuilder({ page }).exclude("iframe").analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    await expect(page.locator("main")).not.toContainText(/⁇|undefined/);
  });
