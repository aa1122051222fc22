// What the editor needs to know of a programming language.

import type { Extension } from "@codemirror/state";

export interface Keyword {
  word: string;
  operand: boolean;
  help: string;
}

export interface Dialect {
  word: RegExp;
  /** One that runs to the end of its line. */
  comment: RegExp;
  /** Every comment and string of a program. */
  prose: RegExp;
  /** The words of the language itself, besides the lab's keywords. */
  reserved: string[];
  /** How to write a built-in name for someone who has typed this much of it. */
  spell(name: string, typed: string): string;
  find(keywords: Keyword[], word: string): Keyword | undefined;
  support(keywords: Keyword[]): Extension;
}
