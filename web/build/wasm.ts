// Makes the wasm modules: Cargo compiles them, wasm-bindgen writes their glue, and wasm-opt shrinks them.

import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { needsSimd } from "../js/engines";
import { staged, staging } from "./bundle";
import { ENGINES } from "./labs";

const run = promisify(execFile);

export type Profile = "release" | "quick";

const PACKAGES = ["lockstep-web", "engine-*", "lockstep-marker", "lockstep-files"];
const TARGET = "wasm32-unknown-unknown";

/** Every module but the page, by the name that Cargo gives its file. */
export const WORKERS = [...ENGINES.map((engine) => `engine-${engine}`), "lockstep_marker", "lockstep_files"];

/**
 * Compiles all the modules in one call of Cargo, which then keeps every core busy. Trunk would call it once
 * for each module, and linking a module uses one core.
 */
export function compile(profile: Profile): void {
  const packages = PACKAGES.flatMap((name) => ["--package", name]);
  const words = ["build", "--locked", "--target", TARGET, "--profile", profile, ...packages];
  execFileSync("cargo", words, { stdio: "inherit" });
}

/** Gives a folder that `make` has filled. It is made again only when `inputs` change. */
async function cached(
  name: string,
  inputs: (Buffer | string)[],
  make: (folder: string) => Promise<unknown>,
): Promise<string> {
  const hash = createHash("sha1");
  for (const input of inputs) hash.update(input);
  const home = join("target/modules", name);
  const folder = join(home, hash.digest("hex"));
  if (!existsSync(folder)) {
    const unfinished = join(home, "unfinished");
    rmSync(home, { recursive: true, force: true });
    mkdirSync(unfinished, { recursive: true });
    await make(unfinished);
    renameSync(unfinished, folder);
  }
  return folder;
}

/** Puts a compiled module and its JavaScript glue in the staging folder, as Trunk does for the page. */
export async function bind(name: string, profile: Profile): Promise<void> {
  const compiled = join(process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, `${name}.wasm`);
  // A module imports from its glue by name, so the engines can share one script only under one name.
  const glue = name.startsWith("engine-") ? "engine" : name;
  const options = ["--target=web", "--no-typescript", `--out-name=${glue}`];
  const bound = await cached(`${profile}/${name}`, [readFileSync(compiled), ...options], (folder) =>
    run("wasm-bindgen", [...options, `--out-dir=${folder}`, compiled]),
  );
  cpSync(join(bound, `${glue}.js`), staged(`${name}.js`));
  cpSync(join(bound, `${glue}_bg.wasm`), staged(`${name}_bg.wasm`));
}

const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types"];
/** In order of name, functions that are alike lie together and compress better. */
const PASSES = ["--zero-filled-memory", "--low-memory-unused", "--reorder-functions-by-name"];
/** The limit keeps an interpreter's loops out of their callers, where they would run short of registers. */
const FOR_ENGINES = ["-Os", "--one-caller-inline-max-function-size=40"];
/** Functions that are left apart repeat each other, and so cost less once they are compressed. */
const FOR_PAGE = ["-Oz", "--one-caller-inline-max-function-size=10", "--skip-pass=merge-similar-functions"];
/** This takes a third of the time, and its result is within 1% once it is compressed. */
const FOR_THE_REST = ["-O1"];

function optimiserOptions(name: string): string[] {
  const engine = ENGINES.find((engine) => name === `engine-${engine}`);
  const features = engine && needsSimd(engine) ? [...FEATURES, "simd"] : FEATURES;
  let level = FOR_THE_REST;
  if (engine) level = FOR_ENGINES;
  if (name === "page") level = FOR_PAGE;
  return [...level, ...PASSES, ...features.map((feature) => `--enable-${feature}`)];
}

/** Replaces a module in the staging folder with what wasm-opt makes of it. */
export async function optimise(name: string): Promise<void> {
  const file = `${name}_bg.wasm`;
  const options = optimiserOptions(name);
  const optimised = await cached(`optimised/${name}`, [readFileSync(staged(file)), ...options], (folder) =>
    run("wasm-opt", [staged(file), ...options, "-o", join(folder, file)]),
  );
  cpSync(optimised, staging, { recursive: true });
}
