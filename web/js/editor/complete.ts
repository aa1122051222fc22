// Completes the program's own names and the built-in ones.
//
// Nothing in the list is chosen until an arrow key chooses it, so Enter at the end of an ordinary line always
// begins the next. Tab takes the first name.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { ensureSyntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Dialect } from "./dialect";
import { DIALECTS, type Language } from "./syntax";

export interface Vocabulary extends Language {
  /** A line for each name, on which a tab and its declaration may follow. */
  builtins: string;
}

/** The list opens by itself only once this much has been typed. */
const SHORTEST_START = 2;
/** Names are looked for this many characters before and after the cursor. */
const REACH = 100_000;
const MOST_PARSING_MS = 20;

function isInCode({ state, pos }: CompletionContext): boolean {
  const token = ensureSyntaxTree(state, pos, MOST_PARSING_MS)?.resolveInner(pos, -1);
  return token !== undefined && !/comment|string|number|meta/.test(token.name);
}

/** The names in the program's code, but for the one that is being typed. */
function ownNames({ state, pos }: CompletionContext, from: number, { word, prose }: Dialect): string[] {
  const around = `${state.sliceDoc(Math.max(0, from - REACH), from)} ${state.sliceDoc(pos, pos + REACH)}`;
  const names = around.replace(prose, " ").match(new RegExp(`(?<![\\p{L}\\p{N}_])(?:${word.source})`, "gu"));
  return [...new Set(names)];
}

function builtIn(
  { builtins, keywords }: Vocabulary,
  dialect: Dialect,
  typed: string,
): Map<string, Completion> {
  const options = new Map<string, Completion>();
  const add = (name: string, detail?: string, info?: string): void => {
    const label = dialect.spell(name, typed);
    const known = options.get(label);
    options.set(label, { label, detail: detail || known?.detail, info: info || known?.info });
  };
  for (const name of dialect.reserved) add(name);
  for (const line of builtins.split("\n")) {
    const [name, declaration] = line.split("\t");
    if (name) add(name, declaration?.match(/\(.*/)?.[0], declaration);
  }
  for (const { word, help } of keywords) add(word, undefined, help);
  return options;
}

function complete(context: CompletionContext, vocabulary: Vocabulary): CompletionResult | null {
  const dialect = DIALECTS[vocabulary.syntax];
  const start = context.matchBefore(/[.$]?[\w.]*/);
  const typed = start?.text.match(new RegExp(`(?:${dialect.word.source}|\\$)$`, "u"))?.[0] ?? "";
  const isWanted = context.explicit || typed.length >= SHORTEST_START;
  if (!isWanted || context.view?.composing || !isInCode(context)) return null;

  const from = context.pos - typed.length;
  const options = builtIn(vocabulary, dialect, typed);
  for (const name of ownNames(context, from, dialect)) {
    const known = options.get(dialect.spell(name, typed));
    // What the program uses already is the likelier.
    if (known) known.boost = 1;
    else options.set(name, { label: name, boost: 2 });
  }
  // A name that is complete needs no list, unless a longer one begins with it.
  const isLonger = (label: string): boolean =>
    label.length > typed.length && label.toLowerCase().startsWith(typed.toLowerCase());
  if (![...options.keys()].some(isLonger)) return null;
  return { from, options: [...options.values()] };
}

function acceptFirst(view: EditorView): boolean {
  if (currentCompletions(view.state).length === 0) return false;
  if (selectedCompletionIndex(view.state) === null) view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

export function completion(vocabulary: () => Vocabulary): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, vocabulary())],
      selectOnOpen: false,
      interactionDelay: 0,
      filterStrict: true,
      icons: false,
    }),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
  ];
}
