// learn/glossary.js: the glossary's own search. Its index holds only the terms, in the glossary's order.

import { finder } from "./matching";

const { entries, simplified } = SEARCH_INDEX;
const find = finder(entries, simplified);

/** The places of the terms that are found. A blank query finds them all. */
export function findTerms(query: string): number[] {
  if (!query.trim()) return [...entries.keys()];
  return find(query).map(({ entry }) => entries.indexOf(entry));
}
