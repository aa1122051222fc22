// wasm-bindgen's module keeps one instance for good. This wraps it in a function, so that each call gives a new one.

import { readFile } from "node:fs/promises";
import { type Plugin, transform } from "esbuild";

/** `glue` has the path of wasm-bindgen's script for each name that may be imported. */
export const restartable = (glue: Record<string, string>): Plugin => ({
  name: "restartable",
  setup(build): void {
    build.onResolve({ filter: /^lockstep:/ }, ({ path }) =>
      path in glue ? { path: glue[path], namespace: "restartable" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "restartable" }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { format: "iife", globalName: "glue" });
      return { contents: `export default () => { ${code}; return glue; };` };
    });
  },
});
