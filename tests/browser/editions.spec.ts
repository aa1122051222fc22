import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";

/** The edition of each engine that the page fetches from now on. */
function engines(page: Page): string[] {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/\w+(?=\/engine\.wasm)/) ?? [])));
  return fetched;
}

test("the page changes edition only for a lab that its own lacks", async ({ page, open }) => {
  const fetched = engines(page);
  await open("#/routing");
  for (const name of ["Thread indexing", "SM occupancy", "Memory banks", "Speedup", "CUDA kernels"]) {
    await page.getByRole("link", { name }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(page.locator(".picture").first()).toBeVisible();
    await expect(page.locator("body")).not.toContainText("⁇");
  }
  expect(fetched).toEqual(["light", "schematics", "full", "c"]);
});

test("the API loads only the engine that a lab needs", async ({ page, site, host }) => {
  await page.goto(host);
  const fetched = engines(page);
  for (const [input, status, loaded] of [
    [{ lab: " GPU" }, "finished", ["c"]],
    [`${site}#/gpu/?device=g80`, "finished", ["c"]],
    [{ lab: "nowhere" }, "invalid", ["c", "light"]],
    ["routing?to=9", "finished", ["c", "light"]],
    ["#/banks", "finished", ["c", "light", "full"]],
  ] as const) {
    const report = await page.evaluate(async ({ api, input }) => (await import(api)).run(input), {
      api: `${site}lockstep.js`,
      input,
    });
    expect([report.status, fetched]).toEqual([status, loaded]);
  }
});

test("a browser that cannot compile the C engine is told why", async ({ page, context, site }) => {
  await context.route("**/lanes/engine.wasm", (route) =>
    route.fulfill({ body: Buffer.from("\0asm\x01\0\0\0\x7f") }),
  );
  await page.goto(`${site}#/gpu`);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
});
