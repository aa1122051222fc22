// Puts the site together in memory, from the sources and the modules in the staging folder.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { type Assets, bundle, LANGUAGES, staged } from "./bundle";
import { commonCatalog, engineCatalog } from "./catalogs";
import * as exercises from "./exercises";
import { homePages } from "./home";
import { ENGINES } from "./labs";
import * as learn from "./learn";
import { searchScript } from "./search";

export interface Site {
  /** index.html, with its styles, its start-up script and the home page all inline. */
  html: string;
  /** What loads on demand, by its path in `folder`. */
  assets: Assets;
  /** The hash of the assets. It names their folder, so a cached file never meets one from another release. */
  hash: string;
  folder: string;
}

export function fingerprint(contents: Iterable<string | Buffer>): string {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 10);
}

const script = (path: string, define: Record<string, string> = {}): Promise<string> =>
  bundle(`web/js/${path}.ts`, { format: "esm", define });
const styles = (name: string): Promise<string> => bundle(`static/styles/${name}.css`);
const wasm = (name: string): Buffer => readFileSync(staged(`${name}_bg.wasm`));

/** The engines export the same things, so the scripts hold one copy of the glue for them all. */
function checkEnginesShareGlue(): void {
  const glueOf = (engine: string): string => readFileSync(staged(`engine-${engine}.js`), "utf8");
  if (new Set(ENGINES.map(glueOf)).size > 1) throw new Error("The engines no longer have the same glue.");
}

async function assembleAssets(): Promise<Assets> {
  const forPage = {
    STYLES: JSON.stringify(await styles("labs")),
    WORKER_SOURCE: JSON.stringify(await bundle("web/js/worker.ts")),
  };
  const assets: Assets = new Map<string, string | Buffer>([
    ["page.js", await script("launch", forPage)],
    ["page.wasm", wasm("page")],
    ["editor.js", await script("editor/editor")],
    ["framed.js", await script("embed/framed", { STYLES: JSON.stringify(await styles("showcase-inside")) })],
    ["showcase.js", await script("showcase/element")],
    ["search.js", await searchScript()],
    ["composer.js", await script("embed/composer", { STYLES: JSON.stringify(await styles("composer")) })],
    ["api.js", await script("embed/api")],
    ["copy.js", await script("offline/copy")],
    ["offline.js", await script("offline/register")],
    ["files.js", await script("files")],
    ["files.wasm", wasm("lockstep_files")],
  ]);
  for (const language of LANGUAGES)
    assets.set(`home/${language}.json`, JSON.stringify(commonCatalog(language)));
  for (const engine of ENGINES) {
    assets.set(`${engine}/engine.wasm`, wasm(`engine-${engine}`));
    for (const language of LANGUAGES)
      assets.set(`${engine}/${language}.json`, JSON.stringify(engineCatalog(engine, language)));
  }
  for (const [name, route] of Object.entries({ learn, exercises }))
    for (const [path, content] of await route.assets()) assets.set(`${name}/${path}`, content);
  return assets;
}

/** The length of each asset that a route may wait for. The page checks its downloads against these. */
function partSizes(assets: Assets): Record<string, number> {
  const isPart = (path: string): boolean => /^page\.wasm$|\/engine\.wasm$|\.(json|css)$/.test(path);
  const parts = [...assets].filter(([path]) => isPart(path));
  return Object.fromEntries(parts.map(([path, content]) => [path, Buffer.byteLength(content)]));
}

export async function assembleSite(): Promise<Site> {
  checkEnginesShareGlue();
  const [assets, home] = await Promise.all([assembleAssets(), homePages()]);
  const hash = fingerprint([...assets].flat());
  const folder = `assets-${hash}`;
  const define = { ASSETS: JSON.stringify(folder), PART_SIZES: JSON.stringify(partSizes(assets)) };
  const boot = await bundle("web/js/boot.ts", { define });
  const head = `<style>${await styles("main")}</style><script>${boot}</script>`;
  const html = readFileSync("index.html", "utf8")
    .replace(/\s*(<!--.*?-->|<link data-trunk[^>]*>)/gs, "")
    .replace('<meta name="slot:head">', () => head)
    .replace('<meta name="slot:welcome">', () => home);
  return { html, assets, hash, folder };
}
