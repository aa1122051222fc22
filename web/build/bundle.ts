// What the parts of the build share.

import { resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { STARTER } from "../js/engines";
import { LABS } from "./labs";
import { restartable } from "./restartable";

/** Files, by their paths. */
export type Assets = Map<string, string | Buffer>;

export { LANGUAGES } from "../js/languages";

/** The folder that holds the modules and their glue while the site is put together. */
export const staging = process.env.TRUNK_STAGING_DIR ?? "target/staging";
export const staged = (name: string): string => resolve(staging, name);

const ENGINE_OF_LAB = JSON.stringify(Object.fromEntries(LABS.map((lab) => [lab.name, lab.engine])));

/** The modules that the API starts again after a trap. */
const FRESH = {
  "lockstep:fresh-engine": staged(`engine-${STARTER}.js`),
  "lockstep:marker": staged("lockstep_marker.js"),
};

export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome96", "firefox100", "safari15.4"],
    alias: {
      "lockstep:page": staged("page.js"),
      "lockstep:engine": staged(`engine-${STARTER}.js`),
      "lockstep:files": staged("lockstep_files.js"),
      "lockstep:host": resolve("web/js/host.ts"),
      "lockstep:exercises-host": resolve("web/js/exercises/host.ts"),
    },
    // wasm-bindgen falls back on import.meta only when it is given no address, and names a module once for each import.
    logOverride: { "empty-import-meta": "silent", "duplicate-object-key": "silent" },
    ...options,
    define: { ENGINE_OF_LAB, ...options.define },
    plugins: [restartable(FRESH), ...(options.plugins ?? [])],
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}
