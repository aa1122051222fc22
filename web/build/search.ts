// The index of the search, from the table of labs, the catalogs and the lessons. It lies inside the script that
// searches it, so there is one download that can fail.

import { Converter } from "opencc-js/t2cn";
import type { Entry, Index } from "../js/search/index";
import type { Simplified } from "../js/search/matching";
import { bundle, LANGUAGES } from "./bundle";
import { type Catalog, folderCatalog } from "./catalogs";
import { LABS, type LabRow } from "./labs";
import { glossary, type LessonSource, lessons, type Text } from "./lessons";

/** A menu of examples to compare with starts with this entry, which is no example. */
const NO_EXAMPLE = "none";

function inEach<Value>(valueIn: (language: string) => Value): Record<string, Value> {
  return Object.fromEntries(LANGUAGES.map((language) => [language, valueIn(language)]));
}

const catalogs = inEach(
  (language): Catalog => ({
    ...folderCatalog("", language),
    ...folderCatalog("labs", language),
  }),
);

const plain = (text: Text): Text => inEach((language) => (text[language] ?? "").replace(/[*`]/g, ""));
const everywhere = (text: string): Text => inEach(() => text);
const all = (...texts: Text[]): string[] => [...new Set(texts.flatMap(Object.values))];

export function message(key: string): Text {
  if (!catalogs.en?.[key]) throw new Error(`The search needs the message ${key}.`);
  return plain(inEach((language) => catalogs[language]?.[key] ?? ""));
}

/** The items of a list, or the names in "streaming multiprocessor (SM)", in every language. */
export function piecesOf(list: Text): string[] {
  const pieces = all(list).flatMap((text) => text.split(/[,，、()（）]/));
  return [...new Set(pieces.map((piece) => piece.trim()))].filter(Boolean);
}

export function examplesOf(lab: string): string[] {
  const prefix = `${lab}.example.`;
  const keys = Object.keys(catalogs.en ?? {}).filter((key) => key.startsWith(prefix));
  return keys.map((key) => key.slice(prefix.length)).filter((name) => name !== NO_EXAMPLE);
}

const lessonOf = (lab: string): LessonSource => lessons.get(lab) as LessonSource;

function labEntry({ name, group }: LabRow): Entry {
  const title = message(`${name}.title`);
  const detail = message(`${name}.card`);
  const { topics, terms } = lessonOf(name);
  const titleWords = all(title).flatMap((text) => text.split(" "));
  const termNames = terms.flatMap(({ term, aliases = [] }) => [...all(term), ...aliases]);
  return {
    kind: "lab",
    title,
    detail,
    link: everywhere(`#/${name}`),
    names: [name, ...all(title)],
    keywords: [...titleWords, ...piecesOf(plain(topics)), ...termNames],
    prose: all(detail, message(`group.${group}`)),
  };
}

function exampleEntries({ name: lab }: LabRow): Entry[] {
  const detail = message(`${lab}.title`);
  return examplesOf(lab).map((name) => {
    const title = message(`${lab}.example.${name}`);
    const link = everywhere(`#/${lab}?example=${name}`);
    const prose = [lab, ...all(detail)];
    return { kind: "example", title, detail, link, names: all(title), keywords: [name], prose };
  });
}

/** The lesson as a whole, and then each of its stops. */
function lessonEntries({ name: lab }: LabRow): Entry[] {
  const labTitle = message(`${lab}.title`);
  const { topics, stops } = lessonOf(lab);
  const link = `#/learn?lesson=${lab}`;
  const entries: Entry[] = [
    {
      kind: "lesson",
      title: labTitle,
      detail: plain(topics),
      link: everywhere(link),
      names: [],
      keywords: [lab, ...all(labTitle), ...piecesOf(plain(topics))],
      prose: [],
    },
  ];
  for (const [index, stop] of stops.entries()) {
    const title = plain(stop.title);
    entries.push({
      kind: "lesson",
      title,
      detail: labTitle,
      link: everywhere(`${link}&stop=${index + 1}`),
      names: [],
      keywords: all(title),
      prose: [lab, ...all(labTitle)],
    });
  }
  return entries;
}

function termEntries(): Entry[] {
  return glossary.map(({ term, meaning, aliases = [], lab }) => ({
    kind: "term",
    title: term,
    detail: plain(meaning),
    link: inEach((language) => `#/learn?page=glossary&q=${encodeURIComponent(term[language] ?? "")}`),
    names: all(term),
    keywords: [...piecesOf(term), ...aliases],
    prose: all(plain(meaning), message(`${lab}.title`)),
  }));
}

/** Unicode's block of the common Chinese characters. */
const FIRST_CHARACTER = 0x4e00;
const LAST_CHARACTER = 0x9fff;

const simplify = Converter({ from: "tw", to: "cn" });

/** Only a character that the entries have, in one script or the other, can make a difference to a match. */
function simplifiedFor(entries: Entry[]): Simplified {
  const used = new Set(Array.from(new Set(JSON.stringify(entries)), simplify));
  const simplified: Simplified = {};
  for (let code = FIRST_CHARACTER; code <= LAST_CHARACTER; code++) {
    const character = String.fromCodePoint(code);
    const simple = simplify(character);
    if (simple !== character && used.has(simple)) simplified[character] = simple;
  }
  return simplified;
}

function indexOf(entries: Entry[]): Index {
  const messages = inEach((language) => folderCatalog("search", language));
  return { entries, simplified: simplifiedFor(entries), messages };
}

/** Of two equal matches, the one that is earlier here comes first. */
export function wholeIndex(): Index {
  const labs = LABS.map(labEntry);
  return indexOf([
    ...labs,
    ...termEntries(),
    ...LABS.flatMap(exampleEntries),
    ...LABS.flatMap(lessonEntries),
  ]);
}

export const glossaryIndex = (): Index => indexOf(termEntries());

export async function searchScript(): Promise<string> {
  const define = {
    SEARCH_INDEX: JSON.stringify(wholeIndex()),
    STYLES: JSON.stringify(await bundle("static/styles/search-list.css")),
  };
  return bundle("web/js/search/box.ts", { format: "esm", define });
}

export function glossaryScript(): Promise<string> {
  const define = { SEARCH_INDEX: JSON.stringify(glossaryIndex()) };
  return bundle("web/js/search/glossary.ts", { format: "esm", define });
}
