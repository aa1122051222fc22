import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expectWorkingPackage, ROUTE, test } from "../support/project";
import { expect, position } from "./fixtures";

const PAGE = `<!doctype html><script src="node_modules/lockstep-simulator/embed.js"></script>
  <lockstep-lab></lockstep-lab><output></output>
  <script type="module">
    import { link, run } from "./node_modules/lockstep-simulator/lockstep.js";
    document.querySelector("output").value = (await run(${ROUTE})).results.distance;
    document.querySelector("lockstep-lab").setAttribute("link", await link(${ROUTE}));
  </script>`;

test("the tarball runs a lab in Node and in a page with no bundler, and has types", async ({
  page,
  project,
  tarball,
  publish,
}) => {
  project.install(tarball);
  expectWorkingPackage(project);
  project.write({ "index.html": PAGE });
  await page.goto((await publish({ root: project.folder })).url);
  await expect(page.locator("output")).toHaveText("6");
  await expect(position(page.frameLocator("iframe"))).toHaveText("3 / 6");
});

test("the folder dist/ installs", ({ project }) => {
  project.install(resolve("dist"));
  expectWorkingPackage(project);
});

test("the package has the version of the crates", () => {
  const { version } = JSON.parse(readFileSync("dist/package.json", "utf8"));
  expect(readFileSync("Cargo.toml", "utf8")).toContain(`\nversion = "${version}"\n`);
});
