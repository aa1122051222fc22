// The index that web/build/search.ts writes into the scripts that search it.

import type { Findable, Simplified } from "./matching";

export type Kind = "lab" | "example" | "lesson" | "term";

/** By language. */
type Text = Record<string, string>;

export interface Entry extends Findable {
  kind: Kind;
  title: Text;
  /** The line under the title. */
  detail: Text;
  /** By language, since a term's link spells its name. */
  link: Text;
}

export interface Index {
  entries: Entry[];
  simplified: Simplified;
  /** The messages of static/locales/search, by language and then by key. */
  messages: Record<string, Text>;
}
