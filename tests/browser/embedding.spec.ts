import { drawn, expect, field, position, press, test } from "./fixtures";

for (const [name, sandbox] of [
  ["cross-origin", ""],
  ["sandboxed", ' sandbox="allow-scripts"'],
]) {
  test(`the embed code works in a ${name} frame`, async ({ page, open, host }) => {
    await open("#/routing?to=27&step=3&lang=zh-Hans");
    await press(page, "嵌入");
    const code = await page.getByRole("dialog").getByRole("textbox").inputValue();
    await page.goto(host + encodeURIComponent(code.replace("<iframe", `<iframe${sandbox}`)));
    const frame = page.frameLocator("iframe");
    await drawn(frame);
    await expect(position(frame)).toHaveText("3 / 6");
    await expect(frame.locator("nav, header")).toHaveCount(0);
    const entries = await page.evaluate(() => history.length);
    await field(frame, "to").fill("36");
    await expect(frame.locator(".headline")).toHaveText(["7 步", "8 步"]);
    await press(frame, "前进一步");
    await expect(position(frame)).toHaveText("5 / 8");
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });
}

test("the site works on a server that gives wasm the wrong type", async ({ page, context, open }) => {
  await context.route("**/*.wasm", async (route) =>
    route.fulfill({ response: await route.fetch(), contentType: "text/plain" }),
  );
  await open("#/occupancy");
  await expect(page.locator(".headline")).toHaveText("83.33% occupancy");
});
