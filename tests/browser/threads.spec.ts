import { expect, field, findPanel, panel, test } from "./fixtures";

test("the lab opens on a reduction, with its owners, its output and its speedup", async ({ page, open }) => {
  await open("#/threads");
  await expect(panel(page, "loops")).toContainText("schedule(static): 400 iterations");
  await expect(panel(page, "team")).toContainText("width");
  await expect(panel(page, "output")).toContainText("pi is about 3.141593");
  await field(page, "threads").fill("8");
  await expect(await findPanel(page, "working")).toContainText("400 ÷ 8 = 50");
  await expect(await findPanel(page, "speedup")).toContainText("on 8");
});

test("a thread's button takes the next step, and the link keeps the choice", async ({ page, open }) => {
  await open("#/threads?example=lost-update-bug&order=2:0&step=2");
  await panel(page, "team").getByRole("button", { name: "Go next" }).last().click();
  await expect(page).toHaveURL(/order=2(:|%3A)0(\+|%20)3(:|%3A)2/);
  await expect(panel(page, "team")).toContainText("You have chosen who takes 2 steps");
});

test("a deadlock is drawn as who waits for whom", async ({ page, open }) => {
  await open("#/threads?example=deadlock-bug");
  await expect(panel(page, "waits")).toContainText("chopstick[2]");
  await expect(page.getByText("Deadlock: no thread can go on").first()).toBeVisible();
});
