// Prerenders the home page, so that it can be read before any wasm arrives. The page's own module draws it.

import type * as Page from "lockstep:page";
import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createContext, runInContext } from "node:vm";
import { parseHTML } from "linkedom";
import { bundle, LANGUAGES, staged } from "./bundle";
import { homeCatalog } from "./catalogs";

/** Stands in for web/js/host.ts, which needs a browser. Drawing the home page calls none of it. */
function absentServices(): object {
  const refuse = (_: object, name: string) => (): never => {
    throw new Error(`The home page called ${name}, which only a browser has.`);
  };
  // The bundler keeps a module's prototype, and copies only the names that it can list.
  return Object.create(new Proxy({}, { get: refuse }));
}

async function loadPage(window: Window): Promise<typeof Page> {
  const options = { format: "iife" as const, globalName: "page", alias: {}, external: ["lockstep:*"] };
  const glue = await bundle(staged("page.js"), options);
  const { document, Element, HTMLElement, ShadowRoot } = window as Window & typeof globalThis;
  const dom = { document, Element, HTMLElement, ShadowRoot };
  const wasm = readFileSync(staged("page_bg.wasm"));
  const scope = createContext({
    ...dom,
    console,
    queueMicrotask,
    setTimeout,
    TextDecoder,
    TextEncoder,
    wasm,
    require: absentServices,
  });
  // Yew finds the document through the global object, which it takes only if that is a Window.
  runInContext("var Window = Object;", scope);
  return runInContext(`${glue}; page.default({ module_or_path: wasm }).then(() => page)`, scope);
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
    // Yew draws when its scheduler next has a turn.
    while (!root.querySelector("main")) await nextTurn();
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
