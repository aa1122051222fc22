import type { Page } from "@playwright/test";
import {
  data,
  drawn,
  expect,
  field,
  findField,
  findPanel,
  output,
  panel,
  position,
  press,
  test,
} from "./fixtures";

const node = (page: Page, number: number) => panel(page, "network").locator("circle.node").nth(number);
const clickNode = (page: Page, number: number) => node(page, number).click({ force: true });
const headline = (page: Page, id: string) => panel(page, id).locator(".headline");

test("routing: two clicks send a word", async ({ page, open }) => {
  await open("#/routing");
  await expect(page.locator(".headline")).toHaveText(["7 steps", "8 steps"]);
  await clickNode(page, 7);
  await expect(page.getByText("Now click the destination")).toHaveCount(2);
  await clickNode(page, 16);
  await expect(page.locator(".headline")).toHaveText(["2 steps", "9 steps"]);
  await expect(position(page)).toHaveText("9 / 9");
  await expect(page).toHaveURL(/from=7&to=16.*step=9/);
});

test("routing: paths can be paged through, and a hover shows in both networks", async ({ page, open }) => {
  await open("#/routing");
  await press(page, "Previous");
  await expect(panel(page, "network")).toContainText("0 → 56 → 48 → 40 → 39 → 38 → 37 → 36");
  await expect(panel(page, "network")).toContainText("Shortest path 35 of 35");
  await node(page, 63).hover({ force: true });
  await expect(panel(page, "network")).toContainText("PU63: 1 step from PU0");
  await expect(panel(page, "network-beside")).toContainText("PU63: 14 steps from PU0");
});

test("routing: a clicked route is judged in each network", async ({ page, open }) => {
  await open("#/routing?tool=trace");
  for (const number of [63, 55, 47, 39, 38, 37, 36]) {
    await clickNode(page, number);
    await expect(field(page, "trace")).toHaveValue(new RegExp(` ${number}$`));
    await drawn(page);
  }
  await expect(panel(page, "network")).toContainText("valid and shortest");
  await expect(panel(page, "network-beside")).toContainText("no link leads from PU0 to PU63");
});

test("routing: a click cuts a link, and another mends it", async ({ page, open }) => {
  await open("#/routing?from=9&to=10&tool=cut");
  const [a, b] = [await node(page, 9).boundingBox(), await node(page, 10).boundingBox()];
  if (!a || !b) throw new Error("nodes are not drawn");
  for (const steps of ["3 steps", "1 step"]) {
    await page.mouse.click((a.x + b.x + b.width) / 2, a.y + a.height / 2);
    await expect(headline(page, "network")).toHaveText(steps);
  }
});

test("routing: every topology is drawn at its smallest and largest", async ({ page, open }) => {
  await open("#/routing");
  const diameters = {
    illiac: 63,
    mesh: 126,
    torus: 64,
    line: 4095,
    ring: 2048,
    hypercube: 12,
    pm2i: 6,
    "shuffle-exchange": 23,
  };
  for (const [topology, diameter] of Object.entries(diameters)) {
    await field(page, "topology").selectOption(topology);
    await field(page, "nodes").fill("4");
    await field(page, "nodes").blur();
    await expect(panel(page, "network").locator("circle.node")).toHaveCount(4);
    await field(page, "nodes").fill("4096");
    await expect(page.getByRole("row", { name: "Diameter" }).locator("td").first()).toHaveText(
      String(diameter),
    );
  }
});

test("occupancy: advice can be tried, and a chart sets its parameter", async ({ page, open }) => {
  await open("#/occupancy");
  await expect(panel(page, "answer")).toContainText("Limited by registers");
  await page.locator(".note", { hasText: "40 registers" }).getByRole("button").click();
  await expect(headline(page, "sm")).toHaveText("100% occupancy");
  await panel(page, "registers")
    .locator(".picture")
    .click({ position: { x: 320, y: 100 } });
  await expect(field(page, "registers")).toHaveValue("255");
  await page.getByRole("slider", { name: "Threads per block", exact: true }).press("End");
  await expect(headline(page, "sm")).toHaveText("Cannot launch");
});

test("occupancy: pasted ptxas output fills the form", async ({ page, open }) => {
  await open("#/occupancy");
  await press(page, "ptxas");
  await field(page, "ptxas").fill(data("ptxas/5-three-archs.txt"));
  await expect(field(page, "shared")).toHaveValue("49152");
  await expect(field(page, "ptxas")).toBeFocused();
  await field(page, "kernel").selectOption({ label: "matmul sm_90a" });
  await expect(field(page, "cc")).toHaveValue("9.0");
  await expect(field(page, "registers")).toHaveValue("162");
});

test("speedup: typed values are summed, and charts show values on hover", async ({ page, open }) => {
  await open("#/speedup");
  await field(page, "values").pressSequentially("12，30 -7 5");
  await expect(headline(page, "tree")).toHaveText("sum = 40");
  await field(page, "model").selectOption("amdahl");
  const chart = panel(page, "processors").locator(".picture");
  await chart.scrollIntoViewIfNeeded();
  await chart.locator("circle.mark").hover({ force: true });
  await expect(chart).toContainText("s = 5%: 15.42");
  await expect(chart).toContainText("Gustafson’s law: 60.85");
});

test("array: a click on a PE moves the memory table and keeps the step", async ({ page, open }) => {
  await open("#/array?step=13");
  await panel(page, "machine").getByText("250", { exact: true }).click({ force: true });
  await expect(panel(page, "memory")).toContainText("PE63");
  await expect(position(page)).toHaveText("13 / 43");
  await (await findField(page, "values")).fill("5, 3, 12");
  await expect((await output(page)).locator("pre")).toHaveText("5 8 20");
});

test("array: every machine is drawn", async ({ page, open }) => {
  await open("#/array?example=if-else");
  for (const [machine, title] of [
    ["illiac-256", "256 PEs"],
    ["mpp", "16,384 PEs"],
    ["dap", "4096 PEs"],
    ["cm2", "65,536 PEs: Hypercube"],
    ["mp1", "16,384 PEs"],
  ]) {
    await field(page, "machine").selectOption(machine as string);
    await expect(panel(page, "machine")).toContainText(title as string);
    await press(page, "Run to the end");
    await expect(page.locator(".narration")).toContainText("The run ends");
  }
});

test("bsp: a seventeenth module ends the conflicts", async ({ page, open }) => {
  await open("#/bsp?example=sixteen&step=6");
  await expect(panel(page, "machine").locator("circle.is-conflict")).toHaveCount(13);
  await field(page, "modules").fill("17");
  await expect(await findPanel(page, "working")).toContainText(
    "No access asked any of the 17 modules for two words",
  );
});

test("banks: a click picks a line of the matrix, and the search's layout can be tried", async ({
  page,
  open,
}) => {
  await open("#/banks?example=skewed");
  await panel(page, "matrix").getByText("7", { exact: true }).first().click({ force: true });
  await expect(field(page, "line")).toHaveValue("antidiagonal");
  await expect(headline(page, "schedule")).toHaveText("8 cycles");
  await press(page, "Try it");
  await expect(field(page, "banks")).toHaveValue("11");
  await expect(panel(page, "working")).toContainText("serves every row, column and diagonal");
});

test("vector: the textbook's three counts, with each wait explained", async ({ page, open }) => {
  await open("#/vector");
  await expect(headline(page, "space-time")).toHaveText("80 cycles");
  await field(page, "chaining").uncheck();
  await expect(headline(page, "space-time")).toHaveText("143 cycles");
  await expect(panel(page, "space-time")).toContainText("V4 ← V2 * V3 waits until 71");
  await field(page, "overlap").uncheck();
  await expect(headline(page, "space-time")).toHaveText("214 cycles");
  await expect(await findPanel(page, "working")).toContainText("3N + 22");
});

test("vector: a MIPS file saved in GBK with CRLF prints what SPIM prints", async ({ page, open }) => {
  await open(`#/vector?stdin=${encodeURIComponent(data("mips/gcd_input.stdin"))}`);
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open");
  await (await chooser).setFiles("tests/conformance/data/mips/gcd_input.gbk");
  await expect(page.locator(".cm-content")).toContainText("# 读入两个整数");
  await drawn(page);
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(await findPanel(page, "console")).toContainText(data("mips/gcd_input.expected"));
});

test("pipeline: a click on the reservation table changes the collision vector", async ({ page, open }) => {
  await open("#/pipeline?mode=reservation&table=X.X.X");
  await expect(headline(page, "table")).toHaveText("C = 1010");
  await panel(page, "table").getByText("×").nth(1).click({ force: true });
  await expect(field(page, "table")).toHaveValue("X...X");
  await expect(headline(page, "table")).toHaveText("C = 1000");
});
