// `make screenshots`: the pictures in the README and docs/.

import { chromium } from "@playwright/test";
import { retype } from "./as-user";
import { launchOptions } from "./chromium";
import { serve } from "./server";

const PICTURES = {
  routing: "#/routing?step=4&lang=en",
  "routing-zh": "#/routing?step=4&lang=zh-Hans",
  array: "#/array?step=17&lang=en",
  bsp: "#/bsp?step=14&lang=en",
  banks: "#/banks?stride=2&n=16&lang=en",
  network: "#/network?lang=en",
  multistage: "#/multistage?example=omega-blocks&step=2&lang=en",
  vector: "#/vector?step=55&lang=en",
  pipeline: "#/pipeline?lang=en",
  x86: "#/x86?lang=en",
  intrinsics: "#/intrinsics?lang=en",
  indexing: "#/indexing?lang=en",
  occupancy: "#/occupancy?example=rounding&lang=en",
  gpu: "#/gpu?lang=en",
  "gpu-chip": "#/gpu-chip?step=7&lang=en",
  threads: "#/threads?example=critical&lang=en",
  mpi: "#/mpi?example=collectives&lang=en",
  mapreduce: "#/mapreduce?lang=en",
  cluster: "#/cluster?lang=en",
  sort: "#/sort?example=mesh-merge&lang=en",
  systolic: "#/systolic?design=output-stationary&data=symbols&step=3&lang=en",
  speedup: "#/speedup?lang=en",
  compare: "#/compare?lang=en",
  lessons: "#/learn?lesson=routing&stop=3&lang=en",
  exercises: "#/exercises?q=omega-switches+amdahl&title=Week+3&seed=2024002&lang=en",
};

const site = await serve();
const browser = await chromium.launch(launchOptions);
for (const [name, link] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(site.url + link);
  await page.locator('main[aria-busy="false"]').waitFor();
  if (name === "lessons") await page.frameLocator("iframe").locator(".picture").first().waitFor();
  if (await page.locator(".editor").count()) await page.locator(".cm-content").waitFor();
  await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
  await page.screenshot({ path: `docs/images/${name}.png` });
}
const page = await browser.newPage({ viewport: { width: 1366, height: 1400 } });
await page.goto(`${site.url}#/gpu?example=reduce-3&tab=scheduler&lang=en`);
await page
  .locator('[data-panel="schedule"]:has(.picture)')
  .screenshot({ path: "docs/images/gpu-timing.png" });
await page.setViewportSize({ width: 1366, height: 768 });
await page.goto(`${site.url}#/gpu?example=daxpy&device=a100&lang=en`);
await page.locator(".cm-line", { hasText: "__global__" }).click();
await page.keyboard.press("End");
await page.keyboard.insertText(" // one thread for each element");
for (const block of [128, 256]) {
  await retype(
    page,
    `#define BLOCK ${block}\n__global__ void fill(int* a) {\n  a[blockIdx.x * BLOCK + threadIdx.x] = 1;\n}`,
  );
}
await page.getByRole("button", { name: "History" }).click();
await page.locator("dialog").screenshot({ path: "docs/images/history.png" });
await browser.close();
site.close();
