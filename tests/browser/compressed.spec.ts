import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

const files = () =>
  readdirSync("dist", { recursive: true, encoding: "utf8" }).map((path) => join("dist", path));

test("every file that is worth it has a brotli copy and a gzip copy", () => {
  const served = files().filter(
    (path) => /\.(css|html|js|json|wasm)$/.test(path) && statSync(path).size >= 1000,
  );
  expect(served).toContain(join("dist", "index.html"));
  for (const path of served) {
    const content = readFileSync(path);
    expect(brotliDecompressSync(readFileSync(`${path}.br`)).equals(content), path).toBe(true);
    expect(gunzipSync(readFileSync(`${path}.gz`)).equals(content), path).toBe(true);
  }
});

test("the site has one page module, at most five engines, and at most eight modules in all", () => {
  const modules = files().filter((path) => path.endsWith(".wasm"));
  expect(modules.filter((path) => path.endsWith("page.wasm"))).toHaveLength(1);
  expect(modules.filter((path) => path.endsWith("engine.wasm")).length).toBeLessThanOrEqual(5);
  expect(modules.length).toBeLessThanOrEqual(8);
});
