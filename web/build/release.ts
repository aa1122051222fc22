// Every file of dist/, which is both the site and the npm package:
//
//   index.html       styles, start-up script and the home page in each language, all inline
//   assets-<hash>/   the page, the scripts that load on demand, and a folder for each engine and each
//                    page that is no lab, with one catalog a language
//   embed.js         the <lockstep-lab> element, as a plain script
//   lockstep.html    index.html and the assets in one file
//   service-worker.js
//   lockstep.js      the API, with lockstep.d.ts and package.json
//   embed-module.js  the element as a module that needs no site, with embed.d.ts
//   modules-<hash>/  each asset again, as a module that those two import

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Assets, bundle } from "./bundle";
import { packageFiles } from "./package";
import { singleFile } from "./single-file";
import { fingerprint, type Site } from "./site";

/** What a browser needs to show the page and to embed it. */
export async function siteFiles({ html, assets, folder }: Site): Promise<Assets> {
  const files: Assets = new Map([
    ["index.html", html],
    ["embed.js", await bundle("web/js/embed/script.ts")],
  ]);
  for (const [path, content] of assets) files.set(`${folder}/${path}`, content);
  return files;
}

function serviceWorker({ html, assets, folder }: Site): Promise<string> {
  const define = {
    ASSETS: JSON.stringify(folder),
    RELEASE: JSON.stringify(`${folder} ${fingerprint([html])}`),
    ASSET_PATHS: JSON.stringify([...assets.keys()]),
  };
  return bundle("web/js/offline/service-worker.ts", { define });
}

export async function releaseFiles(site: Site): Promise<Assets> {
  return new Map([
    ...(await siteFiles(site)),
    ["lockstep.html", await singleFile(site.html, site.assets)],
    ["service-worker.js", await serviceWorker(site)],
    ...(await packageFiles(site.html, site.assets, `modules-${site.hash}`)),
  ]);
}

/** Makes `folder` hold these files and no others. */
export function writeFolder(folder: string, files: Assets): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
