// lockstep.html: index.html with every asset inside it.

import { gzipSync } from "node:zlib";
import { PART, START } from "../js/offline/single-file";
import { type Assets, bundle } from "./bundle";

function parts(assets: Assets): string[] {
  return [...assets].map(([path, content]) => {
    const packed = gzipSync(content, { level: 9 }).toString("base64");
    return `<script type="${PART}" data-path="${path}">${packed}</script>`;
  });
}

export async function singleFile(index: string, assets: Assets): Promise<string> {
  const unpack = await bundle("web/js/offline/unpack.ts");
  return index
    .replace("<style>", () => `<meta name="${START}" content=""><script>${unpack}</script><style>`)
    .replace("</body>", () => `${parts(assets).join("\n")}</body>`);
}
