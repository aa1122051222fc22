import type { Browser } from "@playwright/test";
import { newScreen } from "./screen";

const SECONDS = 4;

/** Counts the display's frames, and those of them that show a new step. */
const PROBE = `new Promise((done) => {
  const position = () => document.querySelector(".position").textContent;
  let [start, shown, frames, fresh] = [0, position(), 0, 0];
  const frame = (now) => {
    start ||= now;
    if (now - start >= ${SECONDS * 1000}) return done([frames, fresh]);
    frames += 1;
    fresh += position() !== shown;
    shown = position();
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
})`;

/** Runs in which data moves at most steps, from the smallest picture to those at the limit of what moves. */
const RUNS = [
  ["Laplace on 64 PEs", "array?example=laplace", ["5/s", "20/s", "60/s"]],
  ["Laplace on 256 PEs", "array?example=laplace&pes=256", ["5/s"]],
  ["A word across 4,096 nodes", "routing?nodes=4096&to=2080", ["5/s"]],
  ["BSP's alignment", "bsp?modules=17", ["5/s"]],
  ["A Beneš network of 64", "multistage?network=benes&nodes=64", ["2/s"]],
  ["Adding 16 bytes at a time", "x86?example=textbook", ["5/s"]],
  ["Warp shuffles", "gpu?example=shuffle", ["5/s"]],
  ["Sorting a mesh of 64", "sort?example=mesh-sort", ["5/s"]],
  ["A systolic product of 6 × 6", "systolic?design=output-stationary&data=random&m=6&k=6&n=6", ["2/s"]],
] as const;

export async function* frameRates(browser: Browser, site: string): AsyncIterable<string[]> {
  yield ["Playing", "Steps a second", "Frames a second", "Of them, with a new step"];
  for (const [name, link, speeds] of RUNS) {
    for (const speed of speeds) {
      const page = await newScreen(browser);
      await page.goto(`${site}#/${link}&step=0&lang=en`);
      await page.locator('main[aria-busy="false"]').waitFor();
      if (await page.locator(".editor").count()) await page.locator(".cm-content").waitFor();
      await page.locator('[name="speed"]').selectOption({ label: speed });
      await page.locator("button.play").click();
      const counts = await page.evaluate<number[]>(PROBE);
      yield [name, speed.replace("/s", ""), ...counts.map((count) => (count / SECONDS).toFixed(1))];
      await page.close();
    }
  }
}
