// Reads static/lessons, whose format is in docs/lessons.md.

import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { LABS } from "./labs";

/** By language. */
export type Text = Record<string, string>;
export type Figure = string | number | boolean | (string | number)[];

export interface Run {
  link: string;
  /** Added to the link, where it would be unreadable. */
  program?: string;
  /** What the run must give, by its path in the report. `why` quotes these as `{path}`. */
  results: Record<string, Figure>;
  why: Text;
}

export interface LessonSource {
  topics: Text;
  stops: (Run & { title: Text; predict: Text })[];
  /** The lab's part of the glossary. A search also finds a term by its `aliases`, which are in any language. */
  terms: { term: Text; meaning: Text; aliases?: string[] }[];
}

const read = <Content>(name: string): Content => parse(readFileSync(`static/lessons/${name}.yaml`, "utf8"));

export const lessons = new Map(LABS.map(({ name }) => [name, read<LessonSource>(`labs/${name}`)] as const));
export const glossary = [...lessons].flatMap(([lab, { terms }]) => terms.map((term) => ({ ...term, lab })));
export const texts = read<{ title: Text; errata: (Run & { claim: Text })[] }[]>("errata");

export function linkOf({ link, program }: Run): string {
  return program ? `${link}${link.includes("?") ? "&" : "?"}program=${encodeURIComponent(program)}` : link;
}

export const QUOTED = /\{([^{}]+)\}/g;

/** The explanation, with the figures that it quotes in bold. */
export function explanation({ link, results, why }: Run, language: string): string {
  return inLanguage(why, language).replace(QUOTED, (_, path: string) => {
    const figure = results[path];
    if (figure === undefined) throw new Error(`${link} quotes {${path}}, which is not among its results`);
    const values = [figure].flat().map((value) => value.toLocaleString("en", { maximumFractionDigits: 9 }));
    return `*${values.join(", ")}*`;
  });
}

export function inLanguage(text: Text, language: string): string {
  const wording = text[language];
  if (!wording) throw new Error(`No ${language} in ${JSON.stringify(text)}`);
  return wording;
}
