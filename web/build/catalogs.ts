// The messages that a visitor downloads. The files in static/locales keep the three languages of a
// message together, and a visitor loads only one.
//
//   *.json                  what every page needs
//   shared/*.json           what several labs need, but none of the starter engine's
//   labs/<lab>[.part].json  one lab's own
//   learn/*.json, exercises/*.json, search/*.json

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { STARTER } from "../js/engines";
import { commentsOf } from "./comments";
import { LABS, labsOf } from "./labs";

/** Templates, by their keys. */
export type Catalog = Record<string, string>;

function filesIn(folder: string): string[] {
  const names = readdirSync(join("static/locales", folder));
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

function read(files: string[], language: string): Catalog {
  const catalog: Catalog = {};
  for (const file of files) {
    const messages: Record<string, Catalog> = JSON.parse(readFileSync(join("static/locales", file), "utf8"));
    for (const [key, texts] of Object.entries(messages)) {
      const text = texts[language];
      if (text === undefined) throw new Error(`static/locales/${file}: ${key} has no ${language}.`);
      catalog[key] = text;
    }
  }
  return catalog;
}

/** Every message in one folder of static/locales. */
export const folderCatalog = (folder: string, language: string): Catalog => read(filesIn(folder), language);

function where(catalog: Catalog, isWanted: (key: string) => boolean): Catalog {
  return Object.fromEntries(Object.entries(catalog).filter(([key]) => isWanted(key)));
}

function ofLabs(labs: string[], language: string): Catalog {
  const isTheirs = (file: string): boolean => labs.some((lab) => file.startsWith(join("labs", `${lab}.`)));
  return read(filesIn("labs").filter(isTheirs), language);
}

/** What every page needs, with the title and the card of every lab. */
export function homeCatalog(language: string): Catalog {
  const introductions = LABS.flatMap(({ name }) => [`${name}.title`, `${name}.card`]);
  const labs = where(folderCatalog("labs", language), (key) => introductions.includes(key));
  return { ...folderCatalog("", language), ...labs };
}

/** The home page's own words are already in index.html, so no download repeats them. */
function download(language: string, own: Catalog): Catalog {
  return where({ ...homeCatalog(language), ...own }, (key) => !/^home\.|^[\w-]+\.card$/.test(key));
}

/** For the controls around the home page. */
export const commonCatalog = (language: string): Catalog => download(language, {});

/** These labs run threads too, in an engine that may lack the threads lab. */
const HOSTS_OF_THREADS = ["gpu", "intrinsics", "compare"];

function checksOfThreads(language: string): Catalog {
  const isOfChecks = (key: string): boolean =>
    /^threads\.((fault|limit|wait)\.|(thread|both|and-so-on|in-memory)$)/.test(key);
  return where(ofLabs(["threads"], language), isOfChecks);
}

/** The larger labs reuse the starter labs' pictures, so they get those labs' words too. */
export function engineCatalog(engine: string, language: string): Catalog {
  const own = ofLabs([...labsOf(STARTER), ...labsOf(engine)], language);
  const shared = engine === STARTER ? {} : folderCatalog("shared", language);
  const threads = labsOf(engine).some((lab) => HOSTS_OF_THREADS.includes(lab))
    ? checksOfThreads(language)
    : {};
  return download(language, { ...shared, ...threads, ...own, ...commentsOf(labsOf(engine), language) });
}

/** For a page that is no lab, and keeps its messages in a folder of its name. */
export function routeCatalog(route: string, language: string): Catalog {
  return download(language, folderCatalog(route, language));
}
