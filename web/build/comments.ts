// The translations of the examples' comments. static/comments/<lab>.json has each comment in
// English, as the example spells it, and then in the other languages, with as many lines.

import { existsSync, readFileSync } from "node:fs";
import type { Catalog } from "./catalogs";

/** This is `Catalog::COMMENT`. */
const KEY_PREFIX = "comment:";

/** An entry for each line of each comment. English needs none. */
export function commentsOf(labs: string[], language: string): Catalog {
  const catalog: Catalog = {};
  for (const file of labs.map((lab) => `static/comments/${lab}.json`).filter(existsSync)) {
    const comments: Record<string, Catalog> = JSON.parse(readFileSync(file, "utf8"));
    for (const [english, texts] of Object.entries(comments)) {
      const translated = texts[language]?.split("\n") ?? [];
      for (const [index, line] of english.split("\n").entries()) {
        const translation = translated[index];
        if (translation) catalog[KEY_PREFIX + line] = translation;
      }
    }
  }
  return catalog;
}
