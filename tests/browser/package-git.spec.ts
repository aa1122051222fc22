import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { onPath } from "../support/on-path";
import { expectWorkingPackage, type Project, test } from "../support/project";
import { expect } from "./fixtures";

/** What installing needs, short of Rust and the programs that can fetch it. */
const WITHOUT_RUST = ["bash", "dirname", "env", "git", "grep", "make", "node", "npm", "sed", "sh"];

/** Commits the working tree to a new repository, and gives its URL. */
function repository(project: Project): string {
  const folder = join(project.folder, "repository");
  project.run(resolve("scripts/snapshot.sh"), [folder]);
  return pathToFileURL(folder).href;
}

/** Makes a folder that can stand for the whole PATH of a computer that has no Rust. */
function pathWithoutRust(project: Project): string {
  const folder = join(project.folder, "bin");
  mkdirSync(folder);
  for (const program of WITHOUT_RUST) symlinkSync(onPath(program) as string, join(folder, program));
  return folder;
}

test("the repository installs from git, with the files and exports of dist/", ({ project }) => {
  // Building afresh takes many minutes, so the prepare step is given the checkout's own build.
  project.install(`git+${repository(project)}`, { LOCKSTEP_DIST: resolve("dist") });
  expectWorkingPackage(project);

  const installed = join(project.folder, "node_modules/lockstep-simulator");
  const filesIn = (folder: string): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  // The compressed copies are for hosts, and would only make the package larger.
  expect(filesIn(join(installed, "dist"))).toEqual(
    filesIn("dist").filter((path) => !/\.(br|gz)$/.test(path)),
  );
  expect(existsSync(join(installed, "core"))).toBe(false);
  const found = project.run("node", ["--print", 'require.resolve("lockstep-simulator/lockstep.html")']);
  expect(found).toMatch(/dist\/lockstep\.html$/);
});

test("installing from git starts the build, which says when there is no Rust", ({ project }) => {
  const url = `git+${repository(project)}`;
  expect(() => project.install(url, { PATH: pathWithoutRust(project), LOCKSTEP_DIST: "" })).toThrow(
    /there is no Rust on your PATH.*rustup\.rs/s,
  );
  expect(existsSync(join(project.folder, "node_modules/lockstep-simulator"))).toBe(false);
});

test("a checkout builds nothing for its own npm ci, and says when Rust is too old", ({ project }) => {
  project.run("git", ["clone", "--quiet", repository(project), "checkout"]);
  const PATH = pathWithoutRust(project);
  writeFileSync(join(PATH, "rustc"), '#!/bin/sh\necho "rustc 1.88.0 (6b00bc388 2025-06-23)"', {
    mode: 0o755,
  });

  // Any build would fail with this Rust. The dependencies are left out to save time, but the step still runs.
  const words = ["ci", "--prefix", "checkout", "--omit=dev", "--no-audit"];
  expect(project.run("npm", words, { PATH, LOCKSTEP_DIST: "" })).toContain("scripts/prepare.sh");
  expect(existsSync(join(project.folder, "checkout/dist"))).toBe(false);

  const oldest = readFileSync("Cargo.toml", "utf8").match(/^rust-version = "(.*)"/m)?.[1];
  expect(() => project.run("checkout/scripts/toolchain.sh", [], { PATH })).toThrow(
    `Lockstep needs Rust ${oldest} or later, but yours is 1.88.0.`,
  );
});

test("a checkout installs as a folder, unless LOCKSTEP_DIST names no build", ({ project }) => {
  project.run("git", ["clone", "--quiet", repository(project), "checkout"]);
  expect(() => project.install("./checkout", { LOCKSTEP_DIST: "nowhere" })).toThrow("no nowhere/lockstep.js");
  project.install("./checkout", { LOCKSTEP_DIST: resolve("dist") });
  expectWorkingPackage(project);
});
