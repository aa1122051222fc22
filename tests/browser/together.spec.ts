// The workbench's and the stage's features, each in the company of another.

import { retype } from "../support/as-user";
import { expect, field, findPanel, panel, press, problems, settled, test } from "./fixtures";

const LOOP = "int main() {\n  int sum = 0;\n  for (int i = 0; i < 3; i++)\n    sum += i;\n  return 0;\n}";
const withProgram = (lab: string, program: string) => `#/${lab}?program=${encodeURIComponent(program)}`;

test("F8 finds a breakpoint's first round in a run that opened at its end", async ({ page, open }) => {
  await open(`${withProgram("threads", LOOP)}&breakpoints=4`);
  await settled(page);
  await page.keyboard.press("F8");
  await expect(page.locator(".narration")).toContainText("before line 4");
  await expect(await findPanel(page, "variables")).toContainText("i = 0");
});

test("a breakpoint keeps its line when the program is pasted over", async ({ page, open }) => {
  await open(`${withProgram("threads", LOOP)}&breakpoints=4`);
  await settled(page);
  await retype(page, LOOP.replace("3", "5"));
  await expect(page.locator(".cm-content")).toContainText("i < 5");
  await expect(page.locator(".cm-lineNumbers .code-breakpoint")).toHaveText("4");
});

test("a phone opens a broken program on its code, and a filled editor still tells the error", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(withProgram("mpi", "int main() { return x; }"));
  await expect(problems(page)).toContainText("x is not declared");
  await press(page, "Fill the window");
  await expect(page.locator(".narration")).toContainText("x is not declared");
});

test("an example's comments are hidden with its answer", async ({ page, open }) => {
  await open("#/bsp?example=peak&hide=answer");
  await settled(page);
  await expect(page.locator(".cm-content")).toContainText("; …");
  await expect(page.locator("main")).not.toContainText("MFLOPS");
  await page.keyboard.press("h");
  await expect(page.locator(".cm-content")).toContainText("MFLOPS");
  await expect(field(page, "example")).toHaveValue("peak");
});

test("H hides the answer straight after a box is ticked", async ({ page, open }) => {
  await open("#/vector");
  await field(page, "chaining").uncheck();
  await expect(panel(page, "space-time").locator(".headline")).toHaveText("143 cycles");
  await page.keyboard.press("h");
  await expect(page.locator(".headline")).toHaveCount(0);
});

test("a projected editor shows the line that has run", async ({ page, open }) => {
  await open("#/gpu?example=matmul-tiled&pin=%23%2Fgpu%3Fexample%3Dmatmul-naive&projector=1");
  await expect(page.locator(".code-ran")).toBeInViewport();
});
