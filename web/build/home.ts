// Prerenders the home page, so that it can be read before any wasm arrives. The page's own module draws it.

import type * as Page from "lockstep:page";
import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createContext, runInContext } from "node:vm";
import { parseHTML } from "linkedom";
import { bundle, LANGUAGES, staged } from "./bundle";
import { homeCatalog } from "./catalogs";

/** Drawing the home page calls none of the browser's services, so the page is given none. */
async function loadPage(window: Window): Promise<typeof Page> {
  const glue = await bundle(staged("page.js"), {
    format: "iife",
    globalName: "page",
    plugins: [
      {
        name: "no services",
        setup(build): void {
          build.onResolve({ filter: /^lockstep:/ }, ({ path }) => ({ path, namespace: "empty" }));
          build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "module.exports = {};" }));
        },
      },
    ],
  });
  const { document, Element, HTMLElement, ShadowRoot } = window as Window & typeof globalThis;
  const dom = { document, Element, HTMLElement, ShadowRoot, Window: Object };
  const scope = createContext({ ...dom, console, queueMicrotask, TextDecoder, TextEncoder });
  const page: typeof Page = runInContext(`${glue}; page`, scope);
  await page.default({ module_or_path: readFileSync(staged("page_bg.wasm")) });
  return page;
}

/** The shapes of a lab's card, without the file's own root element and comments. */
function cardShapes(lab: string): string {
  const file = readFileSync(`static/cards/${lab}.svg`, "utf8");
  return file.replace(/<\/?svg[^>]*>|<!--.*?-->|\n\s*/gs, "");
}

/** The home page once in each language, as markup. */
export async function homePages(): Promise<string> {
  const window = parseHTML("<!doctype html><html><body></body></html>");
  const page = await loadPage(window);
  const pages: string[] = [];
  for (const language of LANGUAGES) {
    const root = window.document.createElement("div");
    page.prerender(root, homeCatalog(language));
    await nextTurn();
    // The cards are too long for gzip to see them repeat, so only the first page has them. The browser moves them.
    const shapesOf = pages.length === 0 ? cardShapes : (): string => "";
    const markup = root.innerHTML.replace(
      /(<svg[^>]* data-card="([^"]+)"[^>]*?) ?(?:\/>|><\/svg>)/g,
      (_, start: string, lab: string) => `${start}>${shapesOf(lab)}</svg>`,
    );
    pages.push(`<div class="welcome" lang="${language}">${markup}</div>`);
  }
  return pages.join("");
}
