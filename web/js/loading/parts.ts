// What a route must have before it can be shown. Its folder of assets holds a catalog in each language, and
// either an engine or styles of its own, or neither.

import { loadScript, MissingAsset } from "../assets";
import { needsSimd } from "../engines";
import type * as Glossary from "../search/glossary";
import { abandonAllBut, download } from "./downloads";
import { showFailure, showProgress } from "./standby";

export interface Parts {
  templates: unknown;
  engine: ArrayBuffer | undefined;
}

/** The page's own two files, which only the first route waits for. */
interface Page {
  path: string;
  script: Promise<unknown>;
}

/** The least module that needs WebAssembly SIMD: it declares one type, a function that returns a v128. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

const styled = new Set<string>();
let loads = 0;
let glossary: typeof Glossary;

/** The glossary's search, which is among the parts of the course. */
export const findTerms = (query: string): number[] => glossary.findTerms(query);

async function loadGlossary(): Promise<void> {
  glossary = await loadScript("learn/glossary.js");
}

const textOf = async (path: string): Promise<string> => new TextDecoder().decode(await download(path).bytes);

async function addStyles(path: string): Promise<void> {
  const textContent = await textOf(path);
  if (styled.has(path)) return;
  styled.add(path);
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
}

/** Shows the progress meanwhile, and says so if it fails. A later call takes this one's place. */
export async function loadParts(folder: string, language: string, page?: Page): Promise<Parts> {
  const turn = ++loads;
  if (needsSimd(folder) && !WebAssembly.validate(SIMD_PROBE)) {
    showFailure("unsupported");
    throw new Error("This browser lacks WebAssembly SIMD.");
  }

  const catalog = `${folder}/${language}.json`;
  const engine = `${folder}/engine.wasm`;
  const styles = `${folder}/styles.css`;
  const paths = [page?.path ?? "", catalog, engine, styles].filter((path) => path in PART_SIZES);
  abandonAllBut(paths);
  const downloads = paths.map(download);
  showProgress(downloads);
  try {
    const ownScript = folder === "learn" ? loadGlossary() : undefined;
    await Promise.all([page?.script, ownScript, ...downloads.map(({ bytes }) => bytes)]);
    if (paths.includes(styles)) await addStyles(styles);
    return {
      templates: JSON.parse(await textOf(catalog)),
      engine: paths.includes(engine) ? await download(engine).bytes : undefined,
    };
  } catch (error) {
    if (turn === loads) showFailure("failed", { needsReload: error instanceof MissingAsset });
    throw error;
  }
}
