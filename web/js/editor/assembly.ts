// The assembly languages. Their words come from the lab, and letter case means nothing.

import { StreamLanguage } from "@codemirror/language";
import type { Dialect, Keyword } from "./dialect";

const WORD = /[.$]?[\p{L}_][\p{L}\p{N}_.]*|\$\d+/u;

// Full-width marks start comments too. Between two arrow instructions, a semicolon only separates them.
const COMMENT = /[;#；＃].*/;
const SEPARATOR = /[;；](?=[^;#；＃]*(←|<-))/;
const ARROW = /←|<-/;

const find = (keywords: Keyword[], word: string): Keyword | undefined =>
  keywords.find((keyword) => keyword.word === word.normalize("NFKC").toUpperCase());

export const assembly: Dialect = {
  word: WORD,
  comment: COMMENT,
  prose: /"(\\.|[^"\\\n])*"|[;#；＃].*/g,
  reserved: [],
  spell: (name, typed) => (/[A-Z]/.test(typed) ? name.toUpperCase() : name.toLowerCase()),
  find,
  support: (keywords) =>
    StreamLanguage.define({
      languageData: { commentTokens: { line: ";" } },
      token(stream): string | null {
        if (stream.match(/[,，]\s*[#＃](?=-?\d)/)) return null;
        if (stream.match(SEPARATOR, false) && ARROW.test(stream.string.slice(0, stream.pos))) {
          stream.next();
          return null;
        }
        if (stream.match(COMMENT)) return "comment";
        if (stream.match(/"(\\.|[^"])*"|'(\\.|[^'])'/)) return "number";
        if (stream.match(/0x[\da-f]+|\d*\.?\d+(e[+-]?\d+)?/i)) return "number";
        const startsLine = stream.string.slice(0, stream.pos).trim() === "";
        if (!stream.match(WORD)) {
          stream.next();
          return null;
        }
        if (startsLine && stream.peek() === ":") return "labelName";
        if (stream.current().startsWith("$")) return "atom";
        const keyword = find(keywords, stream.current());
        return keyword ? (keyword.operand ? "atom" : "keyword") : null;
      },
    }),
};
