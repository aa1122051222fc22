// What the route #/learn downloads: its styles, the glossary's search, and in each language one catalog that holds
// the whole course. web/src/learn/course.rs reads the course by the keys that are given here.

import { type Assets, bundle, LANGUAGES } from "./bundle";
import { type Catalog, homeCatalog, routeCatalog } from "./catalogs";
import type { Run, Text } from "./lessons";
import { explanation, glossary, inLanguage, lessons, linkOf, texts } from "./lessons";
import { glossaryScript } from "./search";

function course(language: string): Catalog {
  const catalog: Catalog = {};
  const ours = (text: Text): string => inLanguage(text, language);
  const demonstration = (run: Run): Catalog => ({ link: linkOf(run), why: explanation(run, language) });
  function add(entry: string, parts: Catalog): void {
    for (const [name, text] of Object.entries(parts)) catalog[`${entry}.${name}`] = text;
  }

  for (const [lab, { topics, stops }] of lessons) {
    add(`lesson.${lab}`, { topics: ours(topics) });
    for (const [index, stop] of stops.entries()) {
      const question = { title: ours(stop.title), predict: ours(stop.predict) };
      add(`lesson.${lab}.${index}`, { ...question, ...demonstration(stop) });
    }
  }
  for (const [index, { term, meaning, lab }] of glossary.entries())
    add(`term.${index}`, { ...term, meaning: ours(meaning), lab });
  for (const [book, { title, errata }] of texts.entries()) {
    add(`book.${book}`, { title: ours(title) });
    for (const [index, erratum] of errata.entries())
      add(`book.${book}.${index}`, { claim: ours(erratum.claim), ...demonstration(erratum) });
  }
  return catalog;
}

/** The course map repeats the topics that the home page gives each unit. */
function unitTopics(language: string): Catalog {
  const messages = Object.entries(homeCatalog(language));
  return Object.fromEntries(messages.filter(([key]) => key.startsWith("home.group.")));
}

/** The files of the folder `learn`. */
export async function assets(): Promise<Assets> {
  const files: Assets = new Map([
    ["styles.css", await bundle("static/styles/learn.css")],
    ["glossary.js", await glossaryScript()],
  ]);
  for (const language of LANGUAGES) {
    const catalog = { ...routeCatalog("learn", language), ...unitTopics(language), ...course(language) };
    files.set(`${language}.json`, JSON.stringify(catalog));
  }
  return files;
}
