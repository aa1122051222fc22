// Packs assets in JavaScript modules, for the package. web/js/packed.ts reads them, and says why.

import { deflateRawSync } from "node:zlib";
import type { BuildOptions, Plugin } from "esbuild";
import { type Assets, bundle } from "./bundle";

/** A module for each asset, by its path in `folder`. Once a server has compressed it, it is no larger than the asset. */
export function modules(assets: Assets, folder: string): Assets {
  const files: Assets = new Map();
  for (const [path, content] of assets) {
    const packed = deflateRawSync(content, { level: 9 }).toString("base64");
    files.set(`${folder}/${path}.js`, `export default "${packed}";\n`);
  }
  return files;
}

/** Supplies "lockstep:modules". Its imports are left for the user's bundler, browser or Node to follow. */
function importers(folder: string, paths: string[]): Plugin {
  const entries = paths.map((path) => `"${path}": () => import("./${folder}/${path}.js")`);
  const contents = `export const folder = "./${folder}"; export const importers = { ${entries.join(", ")} };`;
  return {
    name: "importers",
    setup(build): void {
      build.onResolve({ filter: /^lockstep:modules$/ }, ({ path }) => ({ path, namespace: "importers" }));
      build.onResolve({ filter: /./, namespace: "importers" }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace: "importers" }, () => ({ contents }));
    },
  };
}

interface Entry {
  source: string;
  /** The folder of modules, which lies beside the entry. */
  folder: string;
  /** The assets that the entry may read. A user's bundler copies them all. */
  paths: string[];
  define?: BuildOptions["define"];
}

export function bundleWithModules({ source, folder, paths, define }: Entry): Promise<string> {
  return bundle(source, {
    format: "esm",
    define,
    plugins: [importers(folder, paths)],
    // Any more minifying would take out the comments that are meant for other bundlers.
    minify: false,
    minifyIdentifiers: true,
  });
}
