// The value of the name under the pointer or the cursor, at the step in view.
// The values belong to a run of the text as it was, so any change of the text removes them.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { hoverTooltip, type Tooltip, type TooltipView } from "@codemirror/view";

export interface Reading {
  /** As it is written in the program. */
  name: string;
  /** The name with its value. */
  text: string;
  /** Where it starts. Line 0 stands for a register, which is the same word anywhere, in either case. */
  line: number;
  column: number;
}

const HOVER_MS = 200;
/** For the `i` of `a[i].x`, say, they are `i`, `a[i]` and `a[i].x`. */
const MOST_SHOWN = 3;
const WORD = /[$%]?[\p{L}\p{N}_]+/gu;

export const setReadings = StateEffect.define<Reading[]>();

const readings = StateField.define<Reading[]>({
  create: () => [],
  update: (old, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setReadings))?.value ?? (docChanged ? [] : old),
});

/** AT&T writes `%eax` for `eax`. */
const bare = (register: string): string => register.replace(/^%/, "").toLowerCase();

/** The values of what takes in the character at `position`, shortest first. */
function valuesAt(state: EditorState, position: number): string[] {
  const line = state.doc.lineAt(position);
  const offset = position - line.from;
  const covers = (start: number, text: string): boolean => start <= offset && offset < start + text.length;
  const word = [...line.text.matchAll(WORD)].find((match) => covers(match.index, match[0]))?.[0];
  const isThere = ({ name, line: number, column }: Reading): boolean => {
    if (number === 0) return word !== undefined && bare(word) === bare(name);
    if (number !== line.number) return false;
    // The engine counts characters; CodeMirror counts UTF-16 units.
    const start = [...line.text].slice(0, column - 1).join("").length;
    return covers(start, name) && line.text.startsWith(name, start);
  };
  const found = state.field(readings).filter(isThere);
  found.sort((a, b) => a.name.length - b.name.length);
  return found.slice(0, MOST_SHOWN).map(({ text }) => text);
}

/** For the line of help, which serves the keyboard and touch. The cursor may be just after a name. */
export function valuesAtCursor(state: EditorState): string {
  const { head } = state.selection.main;
  const isAfterWord = /^[\p{L}\p{N}_][^\p{L}\p{N}_]?$/u.test(state.sliceDoc(Math.max(head - 1, 0), head + 1));
  const candidates = isAfterWord ? [head - 1, head] : [head, head - 1];
  const found = candidates.filter((position) => position >= 0).map((position) => valuesAt(state, position));
  return found.find((values) => values.length > 0)?.join(";  ") ?? "";
}

/** It stays up while the run is stepped, so it reads its values anew at each update. */
function tooltipView(first: EditorState, position: number): TooltipView {
  const dom = Object.assign(document.createElement("div"), { className: "code-values" });
  const show = (state: EditorState): void => {
    dom.textContent = position > state.doc.length ? "" : valuesAt(state, position).join("\n");
  };
  show(first);
  return { dom, update: ({ state }) => show(state) };
}

const tooltip = hoverTooltip(
  ({ state }, between, side): Tooltip | null => {
    const pos = side < 0 ? between - 1 : between;
    if (pos < 0 || valuesAt(state, pos).length === 0) return null;
    const word = state.wordAt(pos);
    const isInWord = word !== null && pos < word.to;
    return {
      pos: isInWord ? word.from : pos,
      end: isInWord ? word.to : pos + 1,
      above: true,
      create: (view) => tooltipView(view.state, pos),
    };
  },
  { hoverTime: HOVER_MS, hideOnChange: true },
);

export const hover: Extension = [readings, tooltip];
