import { readFileSync } from "node:fs";
import { type Assets, bundle, LANGUAGES, staged } from "./bundle";
import { routeCatalog } from "./catalogs";

/** The files of the folder `exercises`. */
export async function assets(): Promise<Assets> {
  const define = {
    WORKER_SOURCE: JSON.stringify(await bundle("web/js/exercises/worker.ts")),
    STYLES: JSON.stringify(await bundle("static/styles/exercises.css")),
  };
  const files: Assets = new Map<string, string | Buffer>([
    ["services.js", await bundle("web/js/exercises/services.ts", { define, format: "esm" })],
    ["marker.wasm", readFileSync(staged("lockstep_marker_bg.wasm"))],
  ]);
  for (const language of LANGUAGES)
    files.set(`${language}.json`, JSON.stringify(routeCatalog("exercises", language)));
  return files;
}
