// The files that make dist/ an npm package.

import { readFileSync } from "node:fs";
import { type Assets, bundle } from "./bundle";
import { ENGINES } from "./labs";
import { bundleWithModules, modules } from "./modules";

/** The repository's manifest describes the same package from one folder up, for those who install from git. */
function manifest(): string {
  const { name, version, description, license, type, exports, engines } = JSON.parse(
    readFileSync("package.json", "utf8"),
  );
  const fields = {
    name,
    version,
    description,
    license,
    type,
    exports,
    engines,
    files: ["*", "!**/*.br", "!**/*.gz"],
  };
  return JSON.stringify(fields, null, 2).replaceAll('"./dist/', '"./');
}

/** The API reads the engines, the marker and their messages, and nothing that draws. */
function isForApi(path: string): boolean {
  const [folder = "", name = ""] = path.split("/");
  if (![...ENGINES, "exercises"].includes(folder)) return false;
  return !name.endsWith(".js");
}

/** index.html, made to ask the page that frames it for its assets. */
async function guestPage(index: string): Promise<string> {
  const guest = await bundle("web/js/embed/guest.ts");
  return index.replace("<style>", () => `<script>${guest}</script><style>`);
}

/** `folder` is where the assets go as modules. */
export async function packageFiles(index: string, assets: Assets, folder: string): Promise<Assets> {
  const paths = [...assets.keys()];
  const api = await bundleWithModules({
    source: "web/js/lockstep.ts",
    folder,
    paths: paths.filter(isForApi),
  });
  const define = { GUEST_PAGE: JSON.stringify(await guestPage(index)) };
  const element = await bundleWithModules({ source: "web/js/embed/module.ts", folder, paths, define });
  return new Map([
    ...modules(assets, folder),
    ["lockstep.js", api],
    ["lockstep.d.ts", readFileSync("web/js/types.ts")],
    ["embed-module.js", element],
    ["embed.d.ts", readFileSync("web/js/embed/types.ts", "utf8").replace("../types", "./lockstep.js")],
    ["package.json", manifest()],
    ...["LICENSE-MIT", "LICENSE-APACHE"].map((name) => [name, readFileSync(name)] as const),
  ]);
}
