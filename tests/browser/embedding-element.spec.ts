import type { Page } from "@playwright/test";
import type { State } from "../../web/js/embed/types";
import { hostPage, test } from "../support/hosting";
import type { Site } from "../support/server";
import { drawn, expect, field, position, press } from "./fixtures";

const visit = (page: Page, site: Site, html: string) =>
  page.goto(hostPage(site, `<script src="${site.url}embed.js"></script>${html}`));
const inside = (page: Page, index = 0) => page.locator("lockstep-lab").nth(index).frameLocator("iframe");
const shownPanels = (page: Page) =>
  inside(page)
    .locator(".panel:visible")
    .evaluateAll((panels) => panels.map((panel) => panel.getAttribute("data-panel")));

for (const [name, attributes, cors] of [
  ["another origin", "", false],
  ["a sandbox", "sandbox", true],
  ["a sandbox with the single file", 'sandbox site="SITElockstep.html"', false],
] as const) {
  test(`a page drives a lab in ${name}`, async ({ page, publish }) => {
    const site = await publish({ cors });
    await visit(
      page,
      site,
      `<lockstep-lab link="#/routing" ${attributes.replace("SITE", site.url)}></lockstep-lab>`,
    );
    const entries = await page.evaluate(() => history.length);
    const lab = page.locator("lockstep-lab");
    const seen = await lab.evaluate(async (element) => {
      const lab = element.closest("lockstep-lab");
      if (!lab) throw new Error("No lab.");
      // Nothing waits between these calls.
      const states = await Promise.all([
        lab.set({ topology: "hypercube", beside: "none", from: 5, to: 58 }),
        lab.step(),
        lab.step(2),
        lab.step(-4),
        lab.seek(Number.POSITIVE_INFINITY),
        lab.step(-99),
      ]);
      const playing = [(await lab.play()).playing, (await lab.play()).playing, (await lab.pause()).playing];
      const { distance } = await lab.results();
      const { valid } = await lab.set({ to: 64 });
      const { diagnostics } = await lab.report();
      const refusal = await lab.step(0.5).catch(String);
      await lab.set({ to: 4 });
      return { steps: states.map(({ step }) => step), playing, distance, valid, diagnostics, refusal };
    });
    // 5 and 58 differ in all six bits, and the lab opens halfway.
    expect(seen).toMatchObject({
      steps: [3, 4, 6, 2, 6, 0],
      playing: [true, true, false],
      distance: 6,
      valid: false,
      diagnostics: [{ code: "out-of-range", parameter: "to" }],
      refusal: expect.stringContaining("whole number"),
    });
    await expect(field(inside(page), "to")).toHaveValue("4");
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });
}

test("each lab reports what its own reader does, and obeys only its parent", async ({ page, publish }) => {
  const events: string[] = [];
  await page.exposeFunction("note", (id: string, type: string, { link, step }: State) =>
    events.push(`${id} ${type} ${link.match(/&to=(\d+)/)?.[1]} ${step}`),
  );
  const listen = `<script>for (const type of ["ready", "change", "step"])
    addEventListener(type, (event) => note(event.target.id, type, event.detail))</script>`;
  const lab = (id: string, to: number) =>
    `<lockstep-lab id="${id}" link="routing?to=${to}" panels=""></lockstep-lab>`;
  await visit(page, await publish(), listen + lab("a", 27) + lab("b", 9));
  await expect.poll(() => events.toSorted()).toEqual(["a ready 27 3", "b ready 9 1"]);
  const second = await inside(page, 1).locator("body").elementHandle();
  await second?.evaluate(() => {
    postMessage({ lockstep: "set", value: { to: 1 } }, "*");
  });
  await page.evaluate(() => postMessage({ lockstep: "change", value: { link: "", step: 7 } }, "*"));
  await field(inside(page), "to").fill("36");
  await expect.poll(() => events.length).toBe(4);
  await press(inside(page, 1), "Step forward");
  await expect.poll(() => events.slice(2)).toEqual(["a change 36 4", "a step 36 4", "b step 9 2"]);
});

test("the element shows what is chosen, and takes its content's height", async ({ page, publish }) => {
  const lab =
    '<lockstep-lab link="#/routing?to=27&amp;panels=reached" panels="Network，figures" fields="to cuts">';
  await visit(page, await publish(), lab);
  const [element, frame] = [page.locator("lockstep-lab"), inside(page)];
  const spare = () => frame.locator("body").evaluate((body) => Math.round(innerHeight - body.scrollHeight));
  await expect.poll(() => shownPanels(page)).toEqual(["network", "figures"]);
  await expect(frame.locator(".field:visible [name]")).toHaveCount(2);
  await expect(field(frame, "cuts")).toBeVisible();
  for (const width of [1366, 390, 800]) {
    await page.setViewportSize({ width, height: 768 });
    await expect.poll(async () => Math.abs(await spare())).toBeLessThanOrEqual(1);
  }
  const tall = (await element.boundingBox())?.height ?? 0;
  await field(frame, "to").fill("9");
  await expect(position(frame)).toHaveText("1 / 2");
  await element.evaluate((lab) => {
    lab.setAttribute("panels", "");
    lab.setAttribute("hide", "narration controls");
  });
  await expect.poll(async () => (await element.boundingBox())?.height).toBeLessThan(tall / 3);
  await expect(field(frame, "to")).toHaveValue("9");
  await expect(frame.locator(".transport")).toBeHidden();
});

test("ten labs load as they come into sight, and fetch each file once", async ({ page, publish }) => {
  const site = await publish({ cached: true });
  const labs = Array.from(
    { length: 10 },
    (_, index) => `<lockstep-lab link="#/routing?to=${index + 1}"></lockstep-lab>`,
  );
  await visit(page, site, `<p style="height: 2000px"></p>${labs.join('<p style="height: 1000px"></p>')}`);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  expect(site.requests).toEqual(["embed.js"]);
  for (const index of labs.keys()) {
    await page.locator("lockstep-lab").nth(index).scrollIntoViewIfNeeded();
    await drawn(inside(page, index));
    await expect(page.locator("iframe")).toHaveCount(index + 1);
  }
  const assets = site.requests.flatMap((path) => path.match(/(?<=^assets-\w+\/).*/) ?? []);
  expect(assets.sort()).toEqual([
    "framed.js",
    "page.js",
    "page.wasm",
    "starter/en.json",
    "starter/engine.wasm",
  ]);
});

test("a worksheet opens in the element, which grows to hold it", async ({ page, publish }) => {
  await visit(
    page,
    await publish(),
    '<lockstep-lab link="#/exercises?q=amdahl+amdahl+amdahl+amdahl&seed=1"></lockstep-lab>',
  );
  await field(inside(page), "a1").fill("-1");
  await field(inside(page), "a1").press("Enter");
  await expect(inside(page).getByRole("status").first()).toContainText("Wrong");
  const hiddenHeight = (root: Element) => root.scrollHeight - root.clientHeight;
  await expect.poll(() => inside(page).locator("html").evaluate(hiddenHeight)).toBe(0);
});
