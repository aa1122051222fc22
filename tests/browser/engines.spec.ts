// One document serves every route. Changing lab swaps the worker, and nothing reloads.

import type { Page } from "@playwright/test";
import { retype } from "../support/as-user";
import { saveData } from "../support/data-saver";
import {
  back,
  chooseLanguage,
  drawn,
  expect,
  field,
  follow,
  go,
  LABS,
  output,
  panel,
  position,
  press,
  settled,
  test,
} from "./fixtures";

const title = (page: Page) => page.getByRole("heading", { level: 1 });
const standby = (page: Page) => page.locator(".standby:visible");

/** The name of each engine that the page fetches from now on. */
function engines(page: Page): string[] {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/\w+(?=\/engine\.wasm)/) ?? [])));
  return fetched;
}

/** Counts the documents and the workers that the page starts from now on. */
function watchStarts(page: Page): { documents: number; workers: number } {
  const starts = { documents: 0, workers: 0 };
  page.on("domcontentloaded", () => starts.documents++);
  page.on("worker", () => starts.workers++);
  return starts;
}

/** Holds back a file until the returned function is called. */
async function hold(page: Page, path: string): Promise<() => void> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route(`**/${path}`, (route) => released.then(() => route.continue()));
  return release;
}

test("the worker is swapped only for a lab that its engine lacks", async ({ page, open }) => {
  const fetched = engines(page);
  await open("#/routing");
  const starts = watchStarts(page);
  for (const [name, workers] of [
    ["SM occupancy", 0],
    ["Thread indexing", 1],
    ["Memory banks", 1],
    ["CUDA kernels", 2],
    ["Speedup", 3],
  ] as const) {
    await follow(page, name);
    await expect(title(page)).toHaveText(name);
    await expect(page.locator(".panel .picture").first()).toBeVisible();
    await expect(page.locator("body")).not.toContainText("⁇");
    await expect.poll(() => starts).toEqual({ documents: 0, workers });
  }
  expect(fetched).toEqual(["starter", "machines", "lanes"]);
});

test("no route, language or layout reloads the document, forwards or back", async ({ page, site }) => {
  const fetched = engines(page);
  await saveData(page);
  await page.goto(site);
  await field(page, "lang").waitFor({ state: "attached" });
  const starts = watchStarts(page);
  const pages = [
    ["#/learn", "Course map"],
    ["#/exercises", /exercises/i],
    ["#/Learn?page=errata", "Errors in common teaching texts"],
    ["#/EXERCISES?q=amdahl&title=Week+3", "Week 3"],
    ["#/learn?page=glossary&lang=zh-Hans", "术语表"],
    ["#/?lang=en", "See how parallel machines work"],
    ["#/routing?panels=network", "Illiac IV routing"],
    ["#/banks", "Memory banks"],
    ["#/nowhere", "This link cannot be opened"],
  ] as const;
  for (const [link, name] of pages) {
    await go(page, link);
    await expect(title(page)).toHaveText(name);
    if (link.startsWith("#/?")) expect(fetched).toEqual([]);
    if (link.includes("panels")) await expect(page.locator(".panel:visible")).toHaveCount(1);
  }
  for (const [, name] of pages.toReversed().slice(1)) {
    await back(page);
    await expect(title(page)).toHaveText(name);
  }
  for (const lab of LABS) {
    await go(page, `#/${lab}`);
    await expect(page).toHaveURL(new RegExp(`#/${lab}\\?v=1`));
    await expect(page.locator("body")).not.toContainText("⁇");
  }
  expect(starts.documents).toBe(0);
});

test("a first visit shows the lab's card and its progress before any wasm has come", async ({
  page,
  site,
}) => {
  const release = await hold(page, "*.wasm");
  await page.goto(`${site}#/gpu?lang=zh-Hans`);
  await expect(standby(page).getByRole("heading")).toHaveText(/CUDA/);
  await expect(standby(page).locator("svg > *").first()).toBeAttached();
  await expect(standby(page).getByRole("progressbar")).toBeVisible();
  // The user changes their mind while the page is still on its way.
  await go(page, "#/routing?to=27&lang=en");
  await expect(standby(page).getByRole("heading")).toHaveText("Illiac IV routing");
  release();
  await expect(position(page)).toHaveText("3 / 6");
});

test("the progress is counted in bytes", async ({ page, context, open }) => {
  await open("#/routing");
  const network = await context.newCDPSession(page);
  await network.send("Network.enable");
  const slow = { offline: false, latency: 0, downloadThroughput: 100_000, uploadThroughput: -1 };
  await network.send("Network.emulateNetworkConditions", slow);
  await follow(page, "CUDA kernels");
  const amount = standby(page).locator(".amount");
  await expect(amount).toHaveText(/^[\d,]+ \/ [\d,]+ KB$/);
  const share = () => standby(page).evaluate((element) => element.querySelector("progress")?.value ?? 0);
  const earlier = await share();
  await expect.poll(share).toBeGreaterThan(earlier);
  expect(earlier).toBeLessThan(1);
});

test("an engine that arrives after the user has left changes nothing", async ({ page, open }) => {
  await open("#/array");
  await settled(page);
  await retype(page, "PRINT 6 * 7");
  const release = await hold(page, "lanes/engine.wasm");
  const starts = watchStarts(page);
  await follow(page, "CUDA kernels");
  await expect(standby(page).getByRole("heading")).toHaveText("CUDA kernels");
  await expect(page.locator(".labs [aria-current]")).toHaveText("CUDA kernels");
  await back(page);
  await expect(await output(page)).toContainText("42");
  release();
  await retype(page, "PRINT 7 * 8");
  await expect(await output(page)).toContainText("56");
  await expect(title(page)).toHaveText("Array machine");
  expect(starts.documents).toBe(0);
});

test("a language and a theme may be chosen while a lab is loading", async ({ page, open }) => {
  await open("#/routing");
  const release = await hold(page, "machines/engine.wasm");
  await go(page, "#/banks?stride=9&theme=light");
  await expect(standby(page)).toBeVisible();
  await press(page, "Switch between light and dark");
  await chooseLanguage(page, "zh-Hant");
  await expect(standby(page).getByRole("heading")).toHaveText("交錯式記憶體");
  release();
  await expect(title(page)).toHaveText("交錯式記憶體");
  await expect(field(page, "stride")).toHaveValue("9");
  await expect(page).toHaveURL(/stride=9.*&lang=zh-Hant&theme=dark$/);
});

test("an engine that is cut short is reported, and a click or the network tries again", async ({
  page,
  context,
  open,
}) => {
  await open("#/routing");
  const starts = watchStarts(page);
  for (const [name, tryAgain] of [
    ["Memory banks", () => press(page, "Try again")],
    ["CUDA kernels", () => page.evaluate(() => dispatchEvent(new Event("online")))],
  ] as const) {
    await context.route("**/engine.wasm", async (route) => {
      const whole = await (await route.fetch()).body();
      await route.fulfill({ body: whole.subarray(0, 1000) });
    });
    await follow(page, name);
    await expect(standby(page).getByRole("alert")).toContainText("could not be loaded");
    await context.unrouteAll();
    await tryAgain();
    await expect(title(page)).toHaveText(name);
    await drawn(page);
  }
  expect(starts.documents).toBe(0);
});

test("after the host has published another release, trying again opens that one", async ({
  page,
  context,
  open,
}) => {
  await open("#/routing");
  const starts = watchStarts(page);
  await context.route("**/parallel/engine.wasm", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await go(page, "#/mpi?ranks=3");
  await press(page, "Try again");
  await expect(field(page, "ranks")).toHaveValue("3");
  expect(starts.documents).toBe(1);
});

test("an editor that failed to arrive is fetched again for the next lab", async ({ page, context, open }) => {
  await context.route("**/editor.js", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await open("#/array");
  await expect(panel(page, "program").locator("textarea")).toBeVisible();
  await go(page, "#/mpi");
  await expect(page.locator(".cm-content")).toBeVisible();
});

test("the exercises say that they are loading", async ({ page, site }) => {
  const release = await hold(page, "marker.wasm");
  await page.goto(`${site}#/exercises`);
  await expect(page.getByText("Loading the exercises…")).toBeVisible();
  release();
  await expect(title(page)).toHaveText(/exercises/i);
});

test("keys typed just before leaving a lab are there after Back", async ({ page, open }) => {
  await open("#/array");
  await settled(page);
  for (let round = 0; round < 6; round++) {
    await retype(page, "; ");
    const typed = `round ${round} of typing quickly`;
    await page.keyboard.type(typed);
    await page.locator(".brand").click();
    await expect(title(page)).toHaveText("See how parallel machines work");
    await back(page);
    await expect(page.locator(".cm-content")).toContainText(typed);
  }
});

test("a browser without SIMD is told why, and can still use the other labs", async ({ page, site }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  const fetched = engines(page);
  await page.goto(`${site}#/gpu`);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
  await go(page, "#/routing");
  await drawn(page);
  await follow(page, "CUDA kernels");
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly SIMD");
  expect(fetched).toEqual(["starter"]);
});

for (const sandbox of ["", "sandbox"]) {
  test(`<lockstep-lab ${sandbox}> changes its lab within one document`, async ({ page, site, host }) => {
    const markup = `<script src="${site}embed.js"></script><lockstep-lab link="routing" ${sandbox}>`;
    await page.goto(host + encodeURIComponent(markup));
    await drawn(page.frameLocator("iframe"));
    const body = page.frameLocator("iframe").locator("body");
    await body.evaluate((body) => body.setAttribute("data-first", ""));
    const entries = await page.evaluate(() => history.length);
    const states = await page.evaluate(() => {
      const lab = document.querySelector("lockstep-lab") as HTMLElementTagNameMap["lockstep-lab"];
      const ready = new Promise<string>((done) =>
        lab.addEventListener("ready", (it) => done(it.detail.link)),
      );
      lab.setAttribute("link", "banks?stride=9");
      return Promise.all([ready, lab.state().then((state) => state.link)]);
    });
    for (const link of states) expect(link).toMatch(/^#\/banks\?.*stride=9/);
    await expect(body).toHaveAttribute("data-first");
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });
}

test("the API loads only the engine that a lab needs", async ({ page, site, host }) => {
  await page.goto(host);
  const fetched = engines(page);
  for (const [input, status, loaded] of [
    [{ lab: " GPU" }, "finished", ["lanes"]],
    [`${site}#/gpu/?device=g80`, "finished", ["lanes"]],
    [{ lab: "nowhere" }, "invalid", ["lanes", "starter"]],
    ["routing?to=9", "finished", ["lanes", "starter"]],
    ["#/banks", "finished", ["lanes", "starter", "machines"]],
  ] as const) {
    const report = await page.evaluate(async ({ api, input }) => (await import(api)).run(input), {
      api: `${site}lockstep.js`,
      input,
    });
    expect([report.status, fetched]).toEqual([status, loaded]);
  }
});
