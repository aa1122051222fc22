// The companion page #/learn: its script with its styles, and the whole course in each language.

import type { Course, Demonstration, Lesson } from "../js/learn/course";
import { type Assets, bundle, LANGUAGES } from "./bundle";
import { homeCatalog } from "./catalogs";
import type { LessonSource, Run, Text } from "./lessons";
import { explanation, glossary, inLanguage, lessons, linkOf, texts, units, words } from "./lessons";

function course(language: string): Course {
  const catalog = homeCatalog(language);
  const message = (key: string): string => catalog[key] ?? key;
  const ours = (text: Text): string => inLanguage(text, language);
  const demonstration = (run: Run): Demonstration => ({ link: linkOf(run), why: explanation(run, language) });
  const lesson = (lab: string): Lesson => {
    const { topics, stops } = lessons.get(lab) as LessonSource;
    return {
      lab,
      number: [...lessons.keys()].indexOf(lab) + 1,
      title: message(`${lab}.title`),
      topics: ours(topics),
      stops: stops.map((stop) => ({
        title: ours(stop.title),
        predict: ours(stop.predict),
        ...demonstration(stop),
      })),
    };
  };
  return {
    words: {
      language: message("view.field.lang"),
      theme: message("shell.theme"),
      "no-language": message("shell.no-language"),
      ...Object.fromEntries(Object.entries(words).map(([key, text]) => [key, ours(text)])),
    },
    units: Object.entries(units).map(([group, labs]) => ({
      title: message(`group.${group}`),
      topics: message(`home.group.${group}`),
      lessons: labs.map(lesson),
    })),
    glossary: glossary.map(({ term, meaning, lab }) => ({ names: term, meaning: ours(meaning), lab })),
    texts: texts.map(({ title, errata }) => ({
      title: ours(title),
      errata: errata.map((erratum) => ({ claim: ours(erratum.claim), ...demonstration(erratum) })),
    })),
  };
}

/** The files of the folder `learn`. */
export async function assets(): Promise<Assets> {
  const define = { LEARN_STYLES: JSON.stringify(await bundle("static/styles/learn.css")) };
  return new Map([
    ["page.js", await bundle("web/js/learn/page.ts", { define, format: "esm" })],
    ...LANGUAGES.map((language) => [`${language}.json`, JSON.stringify(course(language))] as const),
  ]);
}
