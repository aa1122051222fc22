import { expect, field, findField, openTab, panel, press, test } from "./fixtures";

test("a pasted text is counted, and its words are in the picture", async ({ page, open }) => {
  await open("#/mapreduce");
  await expect(panel(page, "flow")).toContainText("176 B shuffled");
  await openTab(page, "input");
  await field(page, "text").fill("To be, or not to be.\n\n并行，并发");
  await openTab(page, "output");
  await expect(panel(page, "answer").getByRole("row", { name: "并 2" })).toBeVisible();
  await expect(panel(page, "flow").locator("svg.picture")).toContainText("not");
});

test("a killed node's tasks run again, with the same answer", async ({ page, open }) => {
  await open("#/mapreduce");
  await press(page, "Kill node 1");
  await expect(await findField(page, "kill")).toHaveValue(/^1@\d+$/);
  await expect(panel(page, "flow")).toContainText("The same answer");
  await expect(panel(page, "flow")).toContainText("lost");
  await press(page, "Run to the end");
  await expect(panel(page, "flow")).toContainText("rerun");
});

test("a click on a task lists its pairs", async ({ page, open }) => {
  await open("#/mapreduce");
  await panel(page, "flow").getByText("hill", { exact: true }).first().click();
  await expect(panel(page, "task")).toContainText("The pairs of M0");
  await expect(panel(page, "task")).toContainText("(rain, 2)");
});
