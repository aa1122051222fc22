// Highlighting, and the word under the cursor.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { assembly } from "./assembly";
import { c } from "./c";
import type { Keyword } from "./dialect";

export const DIALECTS = { assembly, c };

export interface Language {
  syntax: keyof typeof DIALECTS;
  keywords: Keyword[];
}

const style = HighlightStyle.define([
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.atom, tags.typeName], class: "code-operand" },
  { tag: [tags.number, tags.string], class: "code-number" },
  { tag: tags.labelName, class: "code-label" },
  { tag: tags.meta, class: "code-directive" },
]);

export function highlighting({ syntax, keywords }: Language): Extension {
  return [DIALECTS[syntax].support(keywords), syntaxHighlighting(style)];
}

/** The keyword under the cursor, and the first instruction of its line. */
export function keywordsAt(state: EditorState, { syntax, keywords }: Language): (Keyword | undefined)[] {
  const { word, comment, find } = DIALECTS[syntax];
  const cursor = state.selection.main.head;
  const line = state.doc.lineAt(cursor);
  const words = [...line.text.replace(comment, "").matchAll(new RegExp(word, "gu"))];
  const under = words.find(
    ({ index, 0: word }) => cursor - line.from >= index && cursor - line.from <= index + word.length,
  );
  const instruction = words
    .map(([word]) => find(keywords, word))
    .find((keyword) => keyword && !keyword.operand);
  return [find(keywords, under?.[0] ?? ""), instruction];
}
