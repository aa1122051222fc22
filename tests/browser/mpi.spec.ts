import { expect, field, findPanel, output, panel, press, test } from "./fixtures";

test("the lab opens on a broadcast and a reduction, with the speedup of real reruns", async ({
  page,
  open,
}) => {
  await open("#/mpi");
  await expect(panel(page, "messages")).toContainText("6 messages");
  await expect(panel(page, "output")).toContainText("pi is about 3.14159266");
  await expect(await findPanel(page, "working")).toContainText("Speedup = T(1) ÷ T(4)");
  await field(page, "ranks").fill("8");
  await expect(await findPanel(page, "messages")).toContainText("14 messages");
});

test("a message shows its contents, and leads to its send", async ({ page, open }) => {
  await open("#/mpi?example=collectives&message=1");
  await expect(panel(page, "message")).toContainText("{5, 6, 7, 8}");
  await press(page, "Go to its send");
  await expect(page.getByText("as one of the messages that MPI_Scatter is made of").first()).toBeVisible();
});

test("an exchange that needs buffering is reported, and hangs without it", async ({ page, open }) => {
  await open("#/mpi?example=buffered-bug");
  await expect(panel(page, "checks")).toContainText("Hidden deadlock");
  await expect(await output(page)).toContainText("rank 0 got 11");
  await open("#/mpi?example=buffered-bug&eager=0");
  await expect(panel(page, "checks")).toContainText("The run stops at line 13.");
  await expect(panel(page, "waits")).toContainText("MPI_Send");
});
