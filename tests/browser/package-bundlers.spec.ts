// Each bundler runs as it comes, with no configuration file and no plugin.

import { renameSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "@playwright/test";
import { expectTour, PRINT_TOUR, type Project, ROUTE, TOUR, test } from "../support/project";
import { expect, field, inMenu, position, press } from "./fixtures";

const ESBUILD = resolve("node_modules/.bin/esbuild");
const LOCAL = ["--host", "127.0.0.1"];

const APP = `import "lockstep-simulator/embed";
  import { run } from "lockstep-simulator";
  import { tour } from "./tour.js";
  Object.assign(window, { tour, route: () => run(${ROUTE}) });`;

const pageWith = (script: string): string => `<!doctype html><link rel="icon" href="data:,">${script}`;

test.beforeEach(({ project, tarball }) => {
  project.install(tarball);
  project.write({
    "tour.js": TOUR,
    "app.js": APP,
    "index.html": pageWith('<script type="module" src="/app.js"></script>'),
  });
});

/** What was built must not lean on the package that it came from. */
function removePackage({ folder }: Project): void {
  renameSync(join(folder, "node_modules"), join(folder, "removed"));
}

async function embed(page: Page, attributes = ""): Promise<void> {
  const link = "#/routing?topology=hypercube&beside=none&from=5&to=58&lang=zh-Hans";
  const lab = `<lockstep-lab link="${link}" ${attributes}></lockstep-lab>`;
  await page.evaluate((html) => {
    document.body.innerHTML = html;
  }, lab);
  const frame = page.frameLocator("iframe");
  await press(frame, "前进一步");
  await expect(position(frame)).toHaveText("4 / 6");
  expect(await page.evaluate('document.querySelector("lockstep-lab").results()')).toMatchObject({
    distance: 6,
  });
}

/** An app that is split fetches each wasm module when it first needs it. Otherwise all are in its one script. */
async function expectWorkingApp(page: Page, url: string, { isSplit = true } = {}): Promise<void> {
  const paths = new Set<string>();
  page.on("request", (request) => paths.add(new URL(request.url()).pathname));
  const modules = (): string[] => [...paths].flatMap((path) => path.match(/\w+(?=\.wasm)/) ?? []).sort();
  await page.goto(url);
  await page.waitForFunction("window.route");
  expect(modules()).toEqual([]);

  expect(await page.evaluate("route()")).toMatchObject({ results: { distance: 6 } });
  expect(modules()).toEqual(isSplit ? ["engine"] : []);

  // The lab in the frame shares the engine that the API has loaded.
  await embed(page);
  expect(modules()).toEqual(isSplit ? ["engine", "page"] : []);

  expectTour(await page.evaluate("tour()"));
  expect(modules()).toEqual(isSplit ? ["engine", "engine", "marker", "page"] : []);
}

for (const version of [6, 7, 8]) {
  const vite = resolve(`node_modules/vite${version}/bin/vite.js`);

  test(`Vite ${version} serves the package`, async ({ page, project }) => {
    const server = await project.serve([vite, ...LOCAL]);
    const prebundled = page.waitForRequest(/\.vite\/deps\/lockstep-simulator\.js/);
    await expectWorkingApp(page, server.url);
    await prebundled;
    expect(server.printed()).not.toMatch(/warning|error/i);
  });

  test(`Vite ${version} builds the package`, async ({ page, project }) => {
    project.run("node", [vite, "build"]);
    removePackage(project);
    await expectWorkingApp(page, (await project.serve([vite, "preview", ...LOCAL])).url);
  });
}

function esbuild(project: Project, ...words: string[]): void {
  expect(project.run(ESBUILD, ["--bundle", "--log-level=warning", ...words])).toBe("");
}

test("esbuild makes one plain script of the package", async ({ page, project, publish }) => {
  esbuild(project, "app.js", "--outfile=out.js");
  removePackage(project);
  project.write({ "index.html": pageWith('<script src="out.js"></script>') });
  await expectWorkingApp(page, (await publish({ root: project.folder })).url, { isSplit: false });
});

test("esbuild splits the package, whose element works in a sandbox and opens a tab", async ({
  page,
  context,
  project,
  publish,
}) => {
  esbuild(project, "app.js", "--splitting", "--format=esm", "--minify", "--outdir=out");
  removePackage(project);
  project.write({ "index.html": pageWith('<script type="module" src="out/app.js"></script>') });
  await expectWorkingApp(page, (await publish({ root: project.folder })).url);

  const opening = context.waitForEvent("page");
  await page.frameLocator("iframe").locator(".heading a").click();
  const tab = await opening;
  await expect(field(tab, "to")).toHaveValue("58");
  await (await inMenu(tab.locator('.labs a[href^="#/gpu?"], .labs a[href="#/gpu"]'))).click();
  await expect(tab.locator(".cm-content")).toContainText("__global__");

  await page.bringToFront();
  await embed(page, "sandbox");
});

test("esbuild bundles the package for Node, in both formats", ({ project }) => {
  project.write({ "main.js": PRINT_TOUR });
  esbuild(project, "main.js", "--platform=node", "--outfile=out.cjs");
  esbuild(project, "main.js", "--platform=node", "--format=esm", "--outfile=out.mjs");
  removePackage(project);
  for (const program of ["out.cjs", "out.mjs"]) expectTour(JSON.parse(project.run("node", [program])));
});
