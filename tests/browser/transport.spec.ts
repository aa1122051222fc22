import { drawn, expect, field, position, press, test } from "./fixtures";

test("buttons and keys move through the run", async ({ page, open }) => {
  await open("#/routing?step=0");
  for (const [key, step] of [
    ["ArrowRight", 1],
    ["End", 8],
    ["ArrowLeft", 7],
    ["Home", 0],
  ]) {
    await page.keyboard.press(String(key));
    await expect(position(page)).toHaveText(`${step} / 8`);
  }
  for (const [name, step] of [
    ["Run to the end", 8],
    ["Step back", 7],
    ["Back to the start", 0],
    ["Step forward", 1],
  ]) {
    await press(page, String(name));
    await expect(position(page)).toHaveText(`${step} / 8`);
  }
  await page.getByRole("slider", { name: "Step" }).fill("4");
  await expect(page.locator(".narration")).toContainText(
    "Step 4. Closed spiral: the word moves from PU61 to PU60 (−1)",
  );
});

test("space plays at the chosen speed, and the address keeps up", async ({ page, open }) => {
  await open("#/speedup?n=600&processors=1&step=0");
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await field(page, "speed").selectOption({ label: "600/s" });
  await expect(position(page)).toHaveText("599 / 599");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await expect(page).toHaveURL(/step=599/);
});

test("a long run shows progress, stops and resumes", async ({ page, site }) => {
  // Slowing each request makes the run long on any machine.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message: unknown) {
      setTimeout(() => post.call(this, message), "hurry" in window ? 0 : 1500);
    };
  });
  await page.goto(`${site}#/routing?topology=ring&nodes=4096&beside=mesh&cuts=0-1&from=0&to=1`);
  await expect(page.locator(".transport").getByRole("progressbar")).toBeVisible();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await page.keyboard.press("Escape");
  await expect(page.locator(".narration")).toContainText("Stopped at");
  await page.evaluate(() => Object.assign(window, { hurry: true }));
  await press(page, "Resume");
  await drawn(page);
  await expect(page.locator(".headline").first()).toHaveText("4095 steps");
});

test("an engine that dies is restarted with nothing lost", async ({ page, open }) => {
  await open("#/routing");
  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => postMessage(undefined);
  });
  await field(page, "to").fill("9");
  await expect(page.getByRole("alert")).toContainText("The simulator stopped");
  await press(page, "Start it again");
  await expect(page.locator(".headline").first()).toHaveText("2 steps");
  await expect(field(page, "to")).toHaveValue("9");
});
