import type { Page } from "@playwright/test";
import { retype } from "../support/as-user";
import { drawn, expect, field, output, press, problems, test } from "./fixtures";

const SHEET = "#/exercises?q=hypercube-route&seed=1&lang=en";
const COUNTING = "for (volatile unsigned long k = 0;; k++) {}";
const IN_MAIN = `int main() { ${COUNTING} }`;

// gpu.spec.ts has the CUDA lab's.
const ENDLESS = {
  array: ".scalar k\nagain: ADD k, 1\nJUMP again",
  bsp: "ARRAY X(16)\nDO K = 1, 1000000000\nX = X + 1\nEND",
  vector: "main: addiu $t0, $t0, 1\nj main",
  x86: "again: inc rax\njmp again",
  intrinsics: IN_MAIN,
  threads: `int main() {\n#pragma omp parallel\n${COUNTING} }`,
  mpi: `#include <mpi.h>\nint main() { MPI_Init(0, 0); ${COUNTING} }`,
  mapreduce: `void map(int line, const char* text) { ${COUNTING} }\nvoid reduce(char* key, long v[], int n) {}`,
};

/** So that no machine, however fast, reaches the lab's limit first. Returns the function that lets go. */
const holdAfterOneSlice = (page: Page) =>
  page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const { promise: released, resolve: release } = Promise.withResolvers<void>();
    let turn = Promise.resolve();
    Worker.prototype.postMessage = function (message: unknown) {
      turn.then(() => post.call(this, message));
      turn = released;
    };
    return release;
  });

for (const [lab, program] of Object.entries(ENDLESS)) {
  test(`${lab}: an endless loop can be stopped, edited and left`, async ({ page, open }) => {
    await open(`#/${lab}`);
    const example = await field(page, "example").inputValue();
    const release = await holdAfterOneSlice(page);
    await retype(page, program);
    await expect(page.locator(".working progress")).toBeVisible();
    await press(page, "Stop");
    await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
    await expect(page.locator(".cm-line")).toHaveText(program.split("\n"));
    await release.evaluate((now) => now());
    await retype(page, "?");
    await expect(problems(page)).toContainText("?");
    await field(page, "example").selectOption(example);
    await drawn(page);
    await expect(page.locator(".results:not(.stale) .picture").first()).toBeVisible();
  });
}

test("a lab's engine that goes silent is replaced once, with the program intact", async ({ page, open }) => {
  await page.clock.install();
  let started = 0;
  page.on("worker", () => started++);
  await open("#/array");
  await page.workers()[0].evaluate(() => {
    self.onmessage = null;
  });
  await retype(page, "PRINT 6 * 7");
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await page.clock.fastForward(31_000);
  await expect(page.locator(".messages")).toContainText("The simulator stopped");
  await page.clock.fastForward(100_000);
  expect(started).toBe(1);
  await press(page, "Start it again");
  await expect(await output(page)).toContainText("42");
  expect(started).toBe(2);
});

for (const death of ["traps", "is killed"]) {
  test(`the exercises' worker is replaced if it ${death}`, async ({ page, open }) => {
    await page.clock.install();
    await open(SHEET);
    await field(page, "a1").fill("soon");
    await expect(page).toHaveURL(/a1=soon/);
    await page.workers()[0].evaluate((traps) => {
      const trap = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
      if (traps) TextDecoder.prototype.decode = trap;
      else self.postMessage = () => {};
    }, death === "traps");
    await press(page, "Check");
    if (death !== "traps") await page.clock.fastForward(31_000);
    await expect(page.getByRole("alert")).toContainText("The simulator stopped");
    await press(page, "Check");
    await expect(page.locator(".ex-verdict")).toContainText("“soon” is not one number");
  });
}
